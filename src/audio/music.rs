//! Fades the layers of the music in and out as the fight rises and falls.

use super::recipe::{Layer, Piece};
use crate::platform::{Clip, Speaker};

pub struct Music {
    piece: &'static Piece,
    /// In the order of the piece's layers.
    clips: Vec<Clip>,
    intensity: f32,
    wanted_intensity: f32,
}

impl Music {
    pub fn new(piece: &'static Piece) -> Self {
        Self { piece, clips: Vec::new(), intensity: 0.0, wanted_intensity: 0.0 }
    }

    /// The layers begin together, once the last is there, and so stay in time for ever.
    pub fn add_layer(&mut self, clip: Clip, speaker: &mut Speaker) {
        self.clips.push(clip);
        if self.clips.len() == self.piece.layers.len() {
            speaker.start_loops(&self.clips);
        }
    }

    pub fn aim_for(&mut self, intensity: f32) {
        self.wanted_intensity = intensity;
    }

    pub fn advance(&mut self, dt: f32) {
        let (lowest, highest) = (self.intensity - dt / self.piece.fall, self.intensity + dt / self.piece.rise);
        self.intensity = self.wanted_intensity.max(lowest).min(highest);
    }

    pub fn gains(&self) -> impl Iterator<Item = (Clip, f32)> {
        self.clips.iter().zip(&self.piece.layers).map(|(&clip, layer)| (clip, gain_at(layer, self.intensity)))
    }
}

fn gain_at(layer: &Layer, intensity: f32) -> f32 {
    let across = |[from, to]: [f32; 2]| ((intensity - from) / (to - from)).clamp(0.0, 1.0);
    layer.gain * layer.enters.map_or(1.0, across) * (1.0 - layer.leaves.map_or(0.0, across))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::view::sound::recipe::Book;

    #[test]
    fn the_music_is_never_silent_and_is_fuller_the_harder_the_fight() {
        let layers = &Book::built_in().music.layers;
        let totals = [0.0, 0.35, 0.7, 1.0].map(|at| layers.iter().map(|layer| gain_at(layer, at)).sum::<f32>());
        assert!(totals[0] > 0.0 && totals.is_sorted_by(|calmer, fiercer| calmer < fiercer), "{totals:?}");
    }

    #[test]
    fn it_rises_quickly_and_calms_down_slowly() {
        let mut music = Music::new(&Book::built_in().music);
        music.aim_for(1.0);
        music.advance(music.piece.rise);
        assert_eq!(music.intensity, 1.0);
        music.aim_for(0.0);
        music.advance(music.piece.rise);
        assert!((0.5..1.0).contains(&music.intensity));
    }
}
