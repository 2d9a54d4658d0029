//! A set of effects by name: the game's own, or a pack's. Each is silent until it has been made.

use std::collections::BTreeMap;

use super::recipe::Recipes;
use super::synthesis::{Instruments, Synthesis};
use crate::content::Pack;
use crate::content::recipe::Effect;
use crate::platform::{Clip, SAMPLE_RATE, Speaker};

#[derive(Default)]
pub struct Bank {
    pub ready: BTreeMap<String, ReadyEffect>,
    /// The shortest last.
    pending: Vec<(String, Effect, Synthesis)>,
}

pub struct ReadyEffect {
    pub effect: Effect,
    pub clip: Clip,
    /// At which it sounds as it was made. The mixer's own change of pitch is what resamples a WAV.
    pub pitch: f32,
    pub seconds: f32,
}

impl Bank {
    pub fn of_recipes(effects: &BTreeMap<String, Effect>, instruments: &Instruments) -> Self {
        let plan = |(name, effect): (&String, &Effect)| {
            (name.clone(), effect.clone(), Synthesis::of_effect(effect, instruments))
        };
        let mut pending: Vec<_> = effects.iter().map(plan).collect();
        pending.sort_by_key(|(.., synthesis)| std::cmp::Reverse(synthesis.length()));
        Self { ready: BTreeMap::new(), pending }
    }

    /// A WAV that takes the place of a built-in effect is as loud, and comes as often, as that one.
    pub fn of_pack(pack: &Pack, speaker: &mut Speaker) -> Self {
        let built_in = Recipes::built_in();
        let mut instruments = built_in.instruments.clone();
        instruments.extend(pack.recipes.instruments.clone());
        let mut bank = Self::of_recipes(&pack.recipes.effects, &instruments);
        bank.pending.retain(|(name, ..)| !pack.sounds.contains_key(name));
        for (name, sound) in &pack.sounds {
            let effect = built_in.effects.get(name).cloned().unwrap_or_default();
            bank.add(name.clone(), effect, sound.samples.clone(), sound.rate, speaker);
        }
        bank
    }

    /// Does one step of synthesis. Returns whether there was one to do.
    pub fn advance(&mut self, speaker: &mut Speaker) -> bool {
        let Some((.., synthesis)) = self.pending.last_mut() else { return false };
        if let Some(samples) = synthesis.advance()
            && let Some((name, effect, _)) = self.pending.pop()
        {
            self.add(name, effect, samples, SAMPLE_RATE, speaker);
        }
        true
    }

    pub fn unload(self, speaker: &mut Speaker) {
        self.ready.into_values().for_each(|ready| speaker.unload(ready.clip));
    }

    fn add(&mut self, name: String, effect: Effect, mut samples: Vec<f32>, rate: u32, speaker: &mut Speaker) {
        // A browser refuses a clip with no samples, which is what a silent recipe gives.
        samples.push(0.0);
        let (pitch, seconds) = (rate as f32 / SAMPLE_RATE as f32, samples.len() as f32 / rate as f32);
        self.ready.insert(name, ReadyEffect { effect, clip: speaker.load(samples), pitch, seconds });
    }
}
