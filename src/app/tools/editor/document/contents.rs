//! What the editor saves: one level's text, or all the files of a pack.

use crate::content::PackFiles;

#[derive(Clone, Debug)]
pub enum Contents {
    Level(String),
    Pack(PackFiles),
}

impl PartialEq for Contents {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Level(one), Self::Level(other)) => one == other,
            (Self::Pack(one), Self::Pack(other)) => differences(one, other).next().is_none(),
            _ => false,
        }
    }
}

impl Contents {
    /// What keeping a copy of it costs. A pack's copies share their pictures and sounds.
    pub fn weight(&self) -> usize {
        match self {
            Self::Level(text) => text.len(),
            Self::Pack(files) => files.iter().filter(|(path, _)| path.ends_with(".json")).map(|(_, it)| it.len()).sum(),
        }
    }
}

/// Each path at which `new` differs from `old`, with what it holds there, if anything.
pub fn differences<'a>(old: &'a PackFiles, new: &'a PackFiles) -> impl Iterator<Item = (&'a str, Option<&'a [u8]>)> {
    // This is asked in every frame, and copies share most of their bytes.
    let is_same = |path, bytes: &[u8]| old.get(path).is_some_and(|old| std::ptr::eq(old, bytes) || old == bytes);
    let changed =
        new.iter().filter(move |&(path, bytes)| !is_same(path, bytes)).map(|(path, bytes)| (path, Some(bytes)));
    changed.chain(old.iter().filter(|(path, _)| new.get(path).is_none()).map(|(path, _)| (path, None)))
}
