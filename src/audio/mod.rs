//! Effects and music, synthesised while the game runs from the recipes in `assets/sounds.json`.

mod music;
mod recipe;
mod rendering;
mod room;
mod score;
mod tone;
mod voices;

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use crate::platform::{self, Clip, SAMPLE_RATE, Speaker, Voice};
use music::Music;
use recipe::{Book, Effect};
use rendering::Rendering;
use voices::Voices;

/// Synthesis takes this share of each frame, within these bounds, until it is done.
const SYNTHESIS_SHARE: f32 = 0.35;
const SYNTHESIS_SECONDS: (f32, f32) = (0.002, 0.1);
/// Below this a sound would use up a voice and not be heard.
const FAINTEST: f32 = 0.02;

pub struct Sound {
    speaker: Speaker,
    unrendered: VecDeque<(Purpose, Rendering)>,
    effects: BTreeMap<&'static str, ReadyEffect>,
    voices: Voices,
    music: Music,
    effects_volume: f32,
    music_volume: f32,
    /// For show only, so it is not the sim's.
    random: fastrand::Rng,
}

enum Purpose {
    Effect(&'static str, &'static Effect),
    MusicLayer,
}

struct ReadyEffect {
    effect: &'static Effect,
    clip: Clip,
    seconds: f32,
}

impl Sound {
    /// Returns at once. Each sound is silent until [`Self::update`] has made it, the shortest first.
    pub fn new() -> Self {
        let book = Book::built_in();
        let mut unrendered: Vec<_> = (book.effects.iter())
            .map(|(name, effect)| (Purpose::Effect(name, effect), Rendering::of_effect(effect, book)))
            .chain(book.music.layers.iter().map(|layer| (Purpose::MusicLayer, Rendering::of_layer(layer, book))))
            .collect();
        unrendered.sort_by_key(|(_, rendering)| rendering.length());
        Self {
            speaker: Speaker::open(),
            unrendered: unrendered.into(),
            effects: BTreeMap::new(),
            voices: Voices::default(),
            music: Music::new(&book.music),
            effects_volume: 1.0,
            music_volume: 1.0,
            random: fastrand::Rng::with_seed(1),
        }
    }

    #[cfg(test)]
    pub fn has(name: &str) -> bool {
        Book::built_in().effects.contains_key(name)
    }

    /// Call it every frame, paused or not, with the real seconds since the last.
    pub fn update(&mut self, dt: f32) {
        let (least, most) = SYNTHESIS_SECONDS;
        self.synthesise_for(Duration::from_secs_f32((dt * SYNTHESIS_SHARE).max(least).min(most)));
        self.voices.advance(dt);
        self.music.advance(dt);
        for (clip, gain) in self.music.gains() {
            self.speaker.set_loop_gain(clip, gain * self.music_volume);
        }
    }

    pub fn play(&mut self, name: &str, loudness: f32) {
        self.play_at(name, loudness, 0.0);
    }

    /// `pan` runs from -1, left, to 1, right. It may be called for every event: what would be one too many is dropped.
    pub fn play_at(&mut self, name: &str, loudness: f32, pan: f32) {
        let Some((&name, ready)) = self.effects.get_key_value(name) else { return };
        let (effect, loudness) = (ready.effect, loudness.min(1.0));
        if loudness >= FAINTEST && pan.is_finite() && self.voices.admit(name, effect, ready.seconds, loudness) {
            let pitch = tone::interval(effect.vary * (2.0 * self.random.f32() - 1.0));
            let gain = effect.gain * loudness * self.effects_volume;
            self.speaker.play(Voice { clip: ready.clip, gain, pitch, pan: pan.clamp(-1.0, 1.0) });
        }
    }

    /// From 0, a quiet night, to 1, the worst of a wave. The music follows over a few seconds.
    pub fn set_intensity(&mut self, intensity: f32) {
        self.music.aim_for(share(intensity));
    }

    /// Each from 0 to 1, as on a slider.
    pub fn set_volumes(&mut self, effects: f32, music: f32) {
        // Squared, because the ear hears ratios, and a straight slider does everything in its lowest tenth.
        [self.effects_volume, self.music_volume] = [effects, music].map(|slider| share(slider) * share(slider));
    }

    fn synthesise_for(&mut self, budget: Duration) {
        let deadline = platform::now() + budget;
        while let Some((purpose, rendering)) = self.unrendered.front_mut() {
            if let Some(samples) = rendering.advance() {
                let seconds = samples.len() as f32 / SAMPLE_RATE as f32;
                let clip = self.speaker.load(samples);
                match *purpose {
                    Purpose::Effect(name, effect) => {
                        self.effects.insert(name, ReadyEffect { effect, clip, seconds });
                    }
                    Purpose::MusicLayer => self.music.add_layer(clip, &mut self.speaker),
                }
                self.unrendered.pop_front();
            }
            if platform::now() >= deadline {
                return;
            }
        }
    }
}

/// Within 0 and 1, and 0 for what is no number.
fn share(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}
