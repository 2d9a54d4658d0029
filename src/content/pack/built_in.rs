//! The packs that are embedded in the game: the campaign, each folder of `data/packs`, and the starter.

use super::checked::Pack;
use super::files::{LEVELS, MANIFEST, PackFiles, is_litter};
use crate::content::source::{DEFINITIONS, built_in_levels};
use include_dir::{Dir, DirEntry, include_dir};
use std::path::Path;
use std::sync::{Arc, LazyLock, OnceLock};

static PACKS: Dir = include_dir!("$CARGO_MANIFEST_DIR/data/packs");
static STARTER: Dir = include_dir!("$CARGO_MANIFEST_DIR/data/starter_pack");

/// Filled when the pack is first asked for.
type Slot = OnceLock<Arc<Pack>>;

static READ: LazyLock<Vec<(&str, Slot)>> = LazyLock::new(|| {
    let folders = PACKS.dirs().filter(|folder| folder.contains(folder.path().join(MANIFEST)));
    let names = [Pack::CAMPAIGN].into_iter().chain(folders.filter_map(|folder| folder.path().to_str()));
    names.map(|name| (name, OnceLock::new())).collect()
});

impl Pack {
    pub const CAMPAIGN: &str = "campaign";
    /// One night at several sizes, which has a button on the title.
    pub const GREAT_RISING: &str = "great_rising";

    /// The campaign comes first.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        READ.iter().map(|&(name, _)| name)
    }

    pub fn built_in(name: &str) -> Option<Arc<Self>> {
        let (_, pack) = READ.iter().find(|&&(known, _)| known == name)?;
        let files = || PACKS.get_dir(name).map_or_else(PackFiles::campaign, |folder| PackFiles::embedded(name, folder));
        Some(pack.get_or_init(|| Arc::new(Self::read(files()).expect("a test loads every built-in pack"))).clone())
    }

    pub fn campaign() -> Arc<Self> {
        Self::built_in(Self::CAMPAIGN).expect("it is the first of them")
    }
}

impl PackFiles {
    /// A small commented pack for a newcomer to change.
    pub fn starter() -> Self {
        Self::embedded("my-pack", &STARTER)
    }

    fn campaign() -> Self {
        let mut files = Self::new(Pack::CAMPAIGN);
        files.insert(MANIFEST, include_bytes!("../../../data/campaign.json").into());
        DEFINITIONS.into_iter().for_each(|(file, text)| files.insert(file, text.into()));
        built_in_levels().for_each(|(file, bytes)| files.insert(&format!("{LEVELS}{file}"), bytes.into()));
        files
    }

    fn embedded(name: &str, folder: &Dir) -> Self {
        let mut files = Self::new(name);
        files.add_embedded(folder.path(), folder);
        files
    }

    fn add_embedded(&mut self, top: &Path, folder: &Dir) {
        for entry in folder.entries() {
            let path = entry.path().strip_prefix(top).unwrap_or(entry.path()).to_string_lossy().replace('\\', "/");
            match entry {
                _ if path.split('/').any(is_litter) => {}
                DirEntry::Dir(folder) => self.add_embedded(top, folder),
                DirEntry::File(file) => self.insert(&path, file.contents().into()),
            }
        }
    }
}
