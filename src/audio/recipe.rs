//! The format of `assets/sounds.json`. Its effects and tones are those of `content::recipe`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::content::recipe::{Effect, Tone, Track};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipes {
    /// The tones of one note, whose pitches are multiples of the note's.
    pub instruments: BTreeMap<String, Vec<Tone>>,
    pub effects: BTreeMap<String, Effect>,
    pub music: MusicRecipe,
}

impl Recipes {
    pub fn built_in() -> &'static Self {
        static RECIPES: LazyLock<Recipes> = LazyLock::new(|| {
            serde_json::from_str(include_str!("../../assets/sounds.json")).expect("assets/sounds.json is tested")
        });
        &RECIPES
    }
}

/// Layers of one length, which loop together and are faded in and out.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MusicRecipe {
    pub bar: f32,
    pub bars: usize,
    /// The time that intensity takes to rise from 0 to 1, and to fall back.
    pub rise: f32,
    pub fall: f32,
    pub layers: Vec<Layer>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    pub gain: f32,
    /// The intensities between which it fades in, and out again.
    pub enters: Option<[f32; 2]>,
    pub leaves: Option<[f32; 2]>,
    pub room: f32,
    /// A track with fewer bars than the piece repeats.
    pub tracks: Vec<Track>,
}
