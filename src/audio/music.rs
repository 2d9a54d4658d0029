//! Makes the layers of the theme in use, and fades them in and out as the fight rises and falls.

use super::synthesis::Synthesis;
use super::tune::{Layer, Tune};
use crate::content::Theme;
use crate::platform::{Clip, Speaker};

/// Seconds in which one theme gives way to another.
const FADE_OUT: f32 = 0.8;

pub struct Music {
    theme: Theme,
    wanted_theme: Theme,
    tune: Tune,
    /// Those that are made, in the order of the tune's layers.
    clips: Vec<Clip>,
    next_layer: Option<Synthesis>,
    /// Falls from 1 while another theme is wanted.
    presence: f32,
    intensity: f32,
    target_intensity: f32,
}

impl Music {
    pub fn new(theme: Theme) -> Self {
        Self {
            theme,
            wanted_theme: theme,
            tune: Tune::of(theme),
            clips: Vec::new(),
            next_layer: None,
            presence: 1.0,
            intensity: 0.0,
            target_intensity: 0.0,
        }
    }

    /// Returns whether there was one to do. The layers begin together, once the last is there, and so stay in time.
    pub fn synthesise_a_step(&mut self, speaker: &mut Speaker) -> bool {
        let layer = self.tune.layers.get(self.clips.len()).filter(|_| self.theme == self.wanted_theme);
        let Some(layer) = layer else { return false };
        let begin = || Synthesis::of_layer(layer, &self.tune);
        if let Some(samples) = self.next_layer.get_or_insert_with(begin).advance() {
            self.next_layer = None;
            self.clips.push(speaker.load(samples));
            if self.clips.len() == self.tune.layers.len() {
                speaker.start_loops(&self.clips);
            }
        }
        true
    }

    pub fn set_theme(&mut self, theme: Theme) {
        self.wanted_theme = theme;
    }

    pub fn set_target(&mut self, intensity: f32) {
        self.target_intensity = intensity;
    }

    pub fn advance(&mut self, dt: f32) {
        let (lowest, highest) = (self.intensity - dt / self.tune.fall, self.intensity + dt / self.tune.rise);
        self.intensity = self.target_intensity.max(lowest).min(highest);
        let step = if self.theme == self.wanted_theme { dt } else { -dt };
        self.presence = (self.presence + step / FADE_OUT).clamp(0.0, 1.0);
    }

    /// Lets go of a theme that has faded out, so that only one is ever held.
    pub fn change_over(&mut self, speaker: &mut Speaker) {
        if self.presence == 0.0 {
            self.clips.drain(..).for_each(|clip| speaker.unload(clip));
            *self = Self::new(self.wanted_theme);
        }
    }

    pub fn gains(&self) -> impl Iterator<Item = (Clip, f32)> {
        let gains = self.tune.layers.iter().map(|layer| gain_at(layer, self.intensity) * self.presence);
        self.clips.iter().copied().zip(gains)
    }
}

fn gain_at(layer: &Layer, intensity: f32) -> f32 {
    let across = |[from, to]: [f32; 2]| ((intensity - from) / (to - from)).clamp(0.0, 1.0);
    layer.gain * layer.enters.map_or(1.0, across) * (1.0 - layer.leaves.map_or(0.0, across))
}

#[cfg(test)]
mod tests {
    use super::{Music, gain_at};
    use crate::audio::tune::Tune;
    use crate::content::Theme;

    #[test]
    fn the_music_is_never_silent_and_is_fuller_the_harder_the_fight() {
        for Tune { layers, .. } in Tune::all() {
            let totals = [0.0, 0.35, 0.7, 1.0].map(|at| layers.iter().map(|layer| gain_at(layer, at)).sum::<f32>());
            assert!(totals[0] > 0.0 && totals.is_sorted_by(|calmer, fiercer| calmer < fiercer), "{totals:?}");
        }
    }

    #[test]
    fn it_rises_quickly_and_calms_down_slowly() {
        let mut music = Music::new(Theme::Cemetery);
        music.set_target(1.0);
        music.advance(music.tune.rise);
        assert_eq!(music.intensity, 1.0);
        music.set_target(0.0);
        music.advance(music.tune.rise);
        assert!((0.5..1.0).contains(&music.intensity));
    }
}
