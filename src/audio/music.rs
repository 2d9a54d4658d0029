//! Fades the layers of the music in and out as the fight rises and falls.

use super::recipe::{Layer, MusicRecipe};
use crate::platform::{Clip, Speaker};

pub struct Music {
    recipe: &'static MusicRecipe,
    /// In the order of the recipe's layers.
    clips: Vec<Clip>,
    intensity: f32,
    target_intensity: f32,
}

impl Music {
    pub fn new(recipe: &'static MusicRecipe) -> Self {
        Self { recipe, clips: Vec::new(), intensity: 0.0, target_intensity: 0.0 }
    }

    /// The layers begin together, once the last is there, and so stay in time for ever.
    pub fn add_layer(&mut self, clip: Clip, speaker: &mut Speaker) {
        self.clips.push(clip);
        if self.clips.len() == self.recipe.layers.len() {
            speaker.start_loops(&self.clips);
        }
    }

    pub fn set_target(&mut self, intensity: f32) {
        self.target_intensity = intensity;
    }

    pub fn advance(&mut self, dt: f32) {
        let (lowest, highest) = (self.intensity - dt / self.recipe.fall, self.intensity + dt / self.recipe.rise);
        self.intensity = self.target_intensity.max(lowest).min(highest);
    }

    pub fn gains(&self) -> impl Iterator<Item = (Clip, f32)> {
        self.clips.iter().zip(&self.recipe.layers).map(|(&clip, layer)| (clip, gain_at(layer, self.intensity)))
    }
}

fn gain_at(layer: &Layer, intensity: f32) -> f32 {
    let across = |[from, to]: [f32; 2]| ((intensity - from) / (to - from)).clamp(0.0, 1.0);
    layer.gain * layer.enters.map_or(1.0, across) * (1.0 - layer.leaves.map_or(0.0, across))
}

#[cfg(test)]
mod tests {
    use super::{Music, gain_at};
    use crate::audio::recipe::Recipes;

    #[test]
    fn the_music_is_never_silent_and_is_fuller_the_harder_the_fight() {
        let layers = &Recipes::built_in().music.layers;
        let totals = [0.0, 0.35, 0.7, 1.0].map(|at| layers.iter().map(|layer| gain_at(layer, at)).sum::<f32>());
        assert!(totals[0] > 0.0 && totals.is_sorted_by(|calmer, fiercer| calmer < fiercer), "{totals:?}");
    }

    #[test]
    fn it_rises_quickly_and_calms_down_slowly() {
        let mut music = Music::new(&Recipes::built_in().music);
        music.set_target(1.0);
        music.advance(music.recipe.rise);
        assert_eq!(music.intensity, 1.0);
        music.set_target(0.0);
        music.advance(music.recipe.rise);
        assert!((0.5..1.0).contains(&music.intensity));
    }
}
