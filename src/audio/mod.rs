//! Sound effects and music, synthesised while the game runs from the recipes in `assets`, or a pack's.
//! `event_sounds` picks the effects for a tick's events, and `platform::Speaker` mixes them.

mod bank;
mod event_sounds;
mod music;
mod recipe;
mod reverb;
mod synthesis;
mod tone;
mod tune;
mod voice_limiter;

pub use event_sounds::{EventSounds, music_intensity};

use std::sync::{Arc, Weak};
use std::time::Duration;

use crate::content::recipe::interval;
use crate::content::{Pack, Theme};
use crate::platform::{self, Speaker, Voice};
use bank::Bank;
use music::Music;
use recipe::Recipes;
use voice_limiter::VoiceLimiter;

/// Synthesis takes this share of each frame, within these bounds, until it is done.
const SYNTHESIS_SHARE: f32 = 0.35;
const SYNTHESIS_SECONDS: (f32, f32) = (0.002, 0.1);
/// Below this a sound would use up a voice and not be heard.
const MIN_LOUDNESS: f32 = 0.02;

/// Plays effects by name, and the music.
pub struct Audio {
    speaker: Speaker,
    built_in: Bank,
    /// Of the pack that was last in use.
    of_pack: Bank,
    pack: Weak<Pack>,
    is_pack_in_use: bool,
    voices: VoiceLimiter,
    music: Music,
    effects_volume: f32,
    music_volume: f32,
    /// Varies the pitch. It is not the simulation's generator, which sound must not disturb.
    random: fastrand::Rng,
}

impl Audio {
    /// Returns at once. Each sound is silent until [`Self::update`] has made it, the shortest first.
    pub fn new() -> Self {
        let recipes = Recipes::built_in();
        Self {
            speaker: Speaker::open(),
            built_in: Bank::of_recipes(&recipes.effects, &recipes.instruments),
            of_pack: Bank::default(),
            pack: Weak::new(),
            is_pack_in_use: false,
            voices: VoiceLimiter::default(),
            music: Music::new(Theme::Cemetery),
            effects_volume: 1.0,
            music_volume: 1.0,
            random: fastrand::Rng::with_seed(1),
        }
    }

    #[cfg(test)]
    pub fn has(name: &str) -> bool {
        Recipes::built_in().effects.contains_key(name)
    }

    /// Its sounds come before the game's own, until this is told otherwise.
    pub fn use_pack(&mut self, pack: Option<&Arc<Pack>>) {
        self.is_pack_in_use = pack.is_some();
        if let Some(pack) = pack.filter(|pack| self.pack.as_ptr() != Arc::as_ptr(pack)) {
            std::mem::replace(&mut self.of_pack, Bank::of_pack(pack, &mut self.speaker)).unload(&mut self.speaker);
            self.pack = Arc::downgrade(pack);
        }
    }

    /// Call it every frame, paused or not, with the real seconds since the last.
    pub fn update(&mut self, dt: f32) {
        let (least, most) = SYNTHESIS_SECONDS;
        self.synthesise_for(Duration::from_secs_f32((dt * SYNTHESIS_SHARE).max(least).min(most)));
        self.voices.advance(dt);
        self.music.advance(dt);
        self.music.change_over(&mut self.speaker);
        for (clip, gain) in self.music.gains() {
            self.speaker.set_loop_gain(clip, gain * self.music_volume);
        }
    }

    pub fn play(&mut self, name: &str, loudness: f32) {
        self.play_at(name, loudness, 0.0);
    }

    /// `pan` runs from -1, left, to 1, right. It may be called for every event: the voice limiter drops the excess.
    pub fn play_at(&mut self, name: &str, loudness: f32, pan: f32) {
        let own = self.of_pack.ready.get(name).filter(|_| self.is_pack_in_use);
        let Some(ready) = own.or(self.built_in.ready.get(name)) else { return };
        let (effect, loudness) = (&ready.effect, loudness.min(1.0));
        if loudness >= MIN_LOUDNESS && pan.is_finite() && self.voices.admit(name, effect, ready.seconds, loudness) {
            let pitch = ready.pitch * interval(effect.vary * (2.0 * self.random.f32() - 1.0));
            let gain = effect.gain * loudness * self.effects_volume;
            self.speaker.play(Voice { clip: ready.clip, gain, pitch, pan: pan.clamp(-1.0, 1.0) });
        }
    }

    /// The music fades out, and this theme's tune takes its place.
    pub fn set_theme(&mut self, theme: Theme) {
        self.music.set_theme(theme);
    }

    /// From 0, calm, to 1, the height of a wave. The music follows over a few seconds.
    pub fn set_intensity(&mut self, intensity: f32) {
        self.music.set_target(saturate(intensity));
    }

    /// Each from 0 to 1, as on a slider.
    pub fn set_volumes(&mut self, effects: f32, music: f32) {
        // Squared, because the ear hears ratios, and a straight slider does everything in its lowest tenth.
        [self.effects_volume, self.music_volume] = [effects, music].map(|slider| saturate(slider) * saturate(slider));
    }

    fn synthesise_for(&mut self, budget: Duration) {
        let deadline = platform::now() + budget;
        while self.synthesise_a_step() && platform::now() < deadline {}
    }

    /// Returns whether there was one to do.
    fn synthesise_a_step(&mut self) -> bool {
        let speaker = &mut self.speaker;
        self.built_in.advance(speaker) || self.of_pack.advance(speaker) || self.music.synthesise_a_step(speaker)
    }
}

/// Clamps to 0..=1, and turns NaN into 0.
fn saturate(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}
