//! The names of the game's pictures and sounds. A wrong one is only a warning: the level plays all the same, with a
//! stand-in or in silence.

use crate::content::diagnostics::{Report, Span, quote};
use crate::content::recipe::Tone;
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

static SPRITES: LazyLock<BTreeSet<String>> =
    LazyLock::new(|| sprites_of(include_str!(concat!(env!("OUT_DIR"), "/sprite_names.txt")).lines()));

#[derive(Deserialize)]
struct Recipes {
    instruments: BTreeMap<String, Vec<Tone>>,
    effects: BTreeMap<String, IgnoredAny>,
}

static RECIPES: LazyLock<Recipes> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../assets/sounds.json")).expect("a test reads the recipes")
});

static SOUNDS: LazyLock<BTreeSet<String>> = LazyLock::new(|| RECIPES.effects.keys().cloned().collect());

pub fn built_in_instruments() -> &'static BTreeMap<String, Vec<Tone>> {
    &RECIPES.instruments
}

/// The game's own, for the nouns `sprite` and `sound`.
pub fn asset_names(noun: &str) -> impl Iterator<Item = &'static String> {
    let names = [("sprite", &SPRITES), ("sound", &SOUNDS)].into_iter().find(|(its, _)| *its == noun);
    names.into_iter().flat_map(|(_, names)| names.iter())
}

/// A picture answers to its whole name, and to that name without its pose, its part or its prefix.
fn sprites_of<'a>(pictures: impl Iterator<Item = &'a str>) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for picture in pictures {
        names.insert(picture.to_owned());
        if let Some((walker, _)) = picture.split_once(".walk") {
            names.insert(walker.to_owned());
        }
        if let Some((tower, tier)) = picture.split_once("_base.") {
            names.extend([tower.to_owned(), format!("{tower}.{tier}")]);
        }
        let prefixes = ["gun_", "pickup_", "boon_", "round_", "icon_"];
        names.extend(prefixes.iter().find_map(|prefix| picture.strip_prefix(prefix)).map(str::to_owned));
    }
    names
}

/// Those that a level's pack adds.
#[derive(Default)]
pub struct Assets {
    sprites: BTreeSet<String>,
    sounds: BTreeSet<String>,
}

impl Assets {
    pub fn new(pictures: &BTreeSet<String>, sounds: &BTreeSet<String>) -> Self {
        Self { sprites: sprites_of(pictures.iter().map(String::as_str)), sounds: sounds.clone() }
    }

    pub fn warn_if_unknown(&self, noun: &str, name: &str, span: Span, report: &mut Report) {
        let (own, built_in, so) = match noun {
            "sprite" => (&self.sprites, &*SPRITES, "a stand-in is drawn"),
            "sound" => (&self.sounds, &*SOUNDS, "nothing is heard"),
            _ => return,
        };
        if !own.contains(name) && !built_in.contains(name) {
            let message = format!("the game has no {noun} called {}, so {so}", quote(name));
            report.warning(span, message).suggest(name, own.iter().chain(built_in).map(String::as_str));
        }
    }
}
