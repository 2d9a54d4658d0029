//! The definitions and levels of `data/`, embedded so that the game runs from any folder.

use include_dir::{Dir, include_dir};
use serde::Deserialize;
use std::sync::LazyLock;

macro_rules! embed {
    ($($file:literal),*) => { [$(($file, include_str!(concat!("../../data/", $file)))),*] };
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
pub const STARTER: &str = include_str!("../../data/starter.json");

static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/data/levels");

pub fn level(name: &str) -> Option<&'static str> {
    LEVELS.get_file(format!("{name}.json"))?.contents_utf8()
}

/// The built-in levels by name, as `data/campaign.json` lists them.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Campaign {
    pub nights: Vec<String>,
    pub endless: String,
    pub extras: Vec<String>,
}

impl Campaign {
    pub fn levels(&self) -> impl Iterator<Item = &str> + Clone {
        self.nights.iter().chain([&self.endless]).chain(&self.extras).map(String::as_str)
    }
}

pub fn campaign() -> &'static Campaign {
    static CAMPAIGN: LazyLock<Campaign> = LazyLock::new(|| {
        jsonc_parser::parse_to_serde_value(include_str!("../../data/campaign.json"), &Default::default())
            .expect("a test reads the embedded campaign")
    });
    &CAMPAIGN
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::{Source, load};
    use std::collections::BTreeSet;

    #[test]
    fn the_campaign_lists_every_embedded_level() {
        let embedded: BTreeSet<_> = LEVELS.files().filter_map(|file| file.path().file_stem()?.to_str()).collect();
        assert_eq!(campaign().levels().collect::<BTreeSet<_>>(), embedded);
    }

    #[test]
    fn built_in_levels_load_without_a_warning() {
        let levels = campaign().levels().map(|name| Source::built_in(name).unwrap());
        for source in levels.chain([Source::from_text("starter.json", STARTER)]) {
            let warnings = load(&source).unwrap().warnings;
            assert!(warnings.is_empty(), "{warnings}");
        }
    }
}
