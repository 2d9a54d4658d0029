//! The definitions and levels of `data/`, embedded so that the game runs from any folder.

use include_dir::{Dir, include_dir};

macro_rules! embed {
    ($($file:literal),*) => { [$(($file, include_str!(concat!("../../../data/", $file)))),*] };
}

/// Each file's name and text.
pub const DEFINITIONS: [(&str, &str); 8] = embed![
    "rules.json",
    "difficulties.json",
    "factions.json",
    "weapons.json",
    "actors.json",
    "towers.json",
    "pickups.json",
    "buffs.json"
];

/// A commented level for a newcomer to change.
pub const STARTER: &str = include_str!("../../../data/starter.json");

static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/data/levels");

pub fn level(name: &str) -> Option<&'static str> {
    LEVELS.get_file(format!("{name}.json"))?.contents_utf8()
}

/// The name and the bytes of each file of `data/levels`.
pub fn built_in_levels() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    LEVELS.files().filter_map(|file| Some((file.path().to_str()?, file.contents())))
}
