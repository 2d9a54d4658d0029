//! Each theme's tune, and the format of `assets/tunes`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::recipe::Recipes;
use crate::content::Theme;
use crate::content::recipe::{LEGATO, Tone, Track};

/// Layers of one length, which loop together and are faded in and out.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tune {
    /// In seconds.
    pub bar: f32,
    pub bars: usize,
    /// The time that intensity takes to rise from 0 to 1, and to fall back.
    pub rise: f32,
    pub fall: f32,
    /// Its own, beside those of `assets/sounds.json`.
    #[serde(default)]
    pub instruments: BTreeMap<String, Vec<Tone>>,
    pub layers: Vec<Layer>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    pub gain: f32,
    /// The intensities between which it fades in, and out again.
    pub enters: Option<[f32; 2]>,
    pub leaves: Option<[f32; 2]>,
    pub room: f32,
    /// How far a held note rings on into the next, in seconds. A quick melody needs little, or it blurs.
    #[serde(default = "usual_legato")]
    pub legato: f32,
    /// A track with fewer bars than the piece repeats.
    pub tracks: Vec<Track>,
}

fn usual_legato() -> f32 {
    LEGATO
}

impl Tune {
    pub fn of(theme: Theme) -> Self {
        let text = match theme {
            Theme::Cemetery => include_str!("../../assets/tunes/cemetery.json"),
            Theme::Marsh => include_str!("../../assets/tunes/marsh.json"),
            Theme::Abbey => include_str!("../../assets/tunes/abbey.json"),
            Theme::Winter => include_str!("../../assets/tunes/winter.json"),
            Theme::Ashes => include_str!("../../assets/tunes/ashes.json"),
        };
        let mut tune: Self = serde_json::from_str(text).expect("the tunes are tested");
        tune.instruments.extend(Recipes::built_in().instruments.clone());
        tune
    }

    #[cfg(test)]
    pub fn all() -> [Self; 5] {
        [Theme::Cemetery, Theme::Marsh, Theme::Abbey, Theme::Winter, Theme::Ashes].map(Self::of)
    }
}

#[cfg(test)]
mod tests {
    use super::Tune;

    #[test]
    fn no_melody_is_another_in_a_new_key_or_tempo() {
        // The steps between the notes of the melody that is heard between waves, in semitones.
        let steps = Tune::all().map(|tune| {
            let calm = tune.layers.iter().find(|layer| layer.leaves.is_some()).unwrap();
            let notes: Vec<_> = calm.tracks[0].bars.iter().flat_map(|bar| &bar.0).map(|note| note.hertz).collect();
            notes.windows(2).map(|pair| (12.0 * libm::log2f(pair[1] / pair[0])).round() as i32).collect::<Vec<_>>()
        });
        for (nth, melody) in steps.iter().enumerate() {
            let is_borrowed = |phrase| steps[..nth].iter().any(|other| other.windows(8).any(|its| its == phrase));
            assert!(melody.len() > 50 && !melody.windows(8).any(is_borrowed), "tune {nth}");
        }
    }
}
