//! The names of the game's pictures and sounds. A wrong one is only a warning: the level plays all the same, with a
//! stand-in or in silence.

use crate::content::diagnostics::{Report, Span, quote};
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

/// A picture answers to its whole name, and to that name without its pose, its part or its prefix.
static SPRITES: LazyLock<BTreeSet<String>> = LazyLock::new(|| {
    let mut names = BTreeSet::new();
    for picture in include_str!(concat!(env!("OUT_DIR"), "/sprite_names.txt")).lines() {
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
});

static SOUNDS: LazyLock<BTreeSet<String>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct Recipes {
        effects: BTreeMap<String, IgnoredAny>,
    }
    let recipes: Recipes =
        serde_json::from_str(include_str!("../../../assets/sounds.json")).expect("a test reads the recipes");
    recipes.effects.into_keys().collect()
});

pub fn warn_if_unknown(noun: &str, name: &str, span: Span, report: &mut Report) {
    let (known, so) = match noun {
        "sprite" => (&*SPRITES, "a stand-in is drawn"),
        "sound" => (&*SOUNDS, "nothing is heard"),
        _ => return,
    };
    if !known.contains(name) {
        let message = format!("the game has no {noun} called {}, so {so}", quote(name));
        report.warning(span, message).suggest(name, known.iter().map(String::as_str));
    }
}
