//! The definitions and levels of `data/`, embedded so that the game runs from any folder.

use crate::content::format::Campaign;
use include_dir::{Dir, include_dir};
use std::sync::LazyLock;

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

pub fn campaign() -> &'static Campaign {
    static CAMPAIGN: LazyLock<Campaign> = LazyLock::new(|| {
        jsonc_parser::parse_to_serde_value(include_str!("../../../data/campaign.json"), &Default::default())
            .expect("a test reads the embedded campaign")
    });
    &CAMPAIGN
}

#[cfg(test)]
mod tests {
    use super::{LEVELS, campaign};
    use std::collections::BTreeSet;

    #[test]
    fn the_campaign_lists_every_embedded_level() {
        let embedded: BTreeSet<_> = LEVELS.files().filter_map(|file| file.path().file_stem()?.to_str()).collect();
        assert_eq!(campaign().levels().collect::<BTreeSet<_>>(), embedded);
    }
}
