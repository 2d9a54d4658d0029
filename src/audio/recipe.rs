//! The format of `assets/sounds.json`. Its effects and tones are those of `content::recipe`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::content::recipe::{Effect, Tone};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipes {
    /// The tones of one note, whose pitches are multiples of the note's.
    pub instruments: BTreeMap<String, Vec<Tone>>,
    pub effects: BTreeMap<String, Effect>,
}

impl Recipes {
    pub fn built_in() -> &'static Self {
        static RECIPES: LazyLock<Recipes> = LazyLock::new(|| {
            serde_json::from_str(include_str!("../../assets/sounds.json")).expect("assets/sounds.json is tested")
        });
        &RECIPES
    }
}
