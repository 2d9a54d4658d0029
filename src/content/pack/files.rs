//! A pack's files in memory, wherever they came from, and the rules on which are read.

use super::limits::{BYTES, ENTRIES, PATH_BYTES};
use crate::content::diagnostics::Diagnostics;
use crate::content::limits::FILE_BYTES;
use crate::content::source::{DEFINITIONS, Document, decode_up_to, refuse_if_too_large};
use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::sync::Arc;

pub const MANIFEST: &str = "pack.json";
pub const RECIPES: &str = "sounds.json";
pub const LEVELS: &str = "levels/";
pub const SPRITES: &str = "sprites/";
pub const SOUNDS: &str = "sounds/";

/// Paths are from the pack's top, with forward slashes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PackFiles {
    /// What messages call it: the path of its folder or its zip.
    pub name: String,
    files: BTreeMap<String, Arc<[u8]>>,
    /// Pictures and sounds in formats that the game does not read.
    pub(super) unread: BTreeSet<String>,
    bytes: usize,
}

impl PackFiles {
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn get(&self, path: &str) -> Option<&[u8]> {
        self.files.get(&usual_case(path)).map(|bytes| &**bytes)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> + Clone {
        self.files.iter().map(|(path, bytes)| (path.as_str(), &**bytes))
    }

    pub fn insert(&mut self, path: &str, bytes: Vec<u8>) {
        self.remove(path);
        self.bytes += bytes.len();
        self.files.insert(usual_case(path), bytes.into());
    }

    pub fn remove(&mut self, path: &str) {
        self.bytes -= self.files.remove(&usual_case(path)).map_or(0, |bytes| bytes.len());
    }

    /// The path and the bytes of each file in a folder, with its name: `crab.walk0` for `sprites/sea/crab.walk0.png`.
    pub(super) fn named(&self, folder: &str, extension: &str) -> impl Iterator<Item = (&str, &str, &[u8])> + Clone {
        self.iter().filter_map(move |(path, bytes)| {
            Some((path.strip_prefix(folder)?.strip_suffix(extension)?.rsplit('/').next()?, path, bytes))
        })
    }

    pub(super) fn document(&self, path: &str, limit: usize) -> Result<Option<Document>, Diagnostics> {
        let name = self.name_of(path);
        self.get(path).map(|bytes| Ok(Document { text: decode_up_to(limit, &name, bytes)?, name })).transpose()
    }

    /// What messages call one of its files.
    pub(super) fn name_of(&self, path: &str) -> String {
        let end = path.floor_char_boundary(PATH_BYTES);
        format!("{}/{}", self.name.trim_end_matches(['/', '\\']), &path[..end])
    }

    pub(super) fn error(&self, path: &str, cause: impl Into<String>) -> Diagnostics {
        Diagnostics::about(&self.name_of(path), cause, None)
    }

    pub(super) fn refuse_too_many(&self, entries: usize) -> Result<(), Diagnostics> {
        let cause = format!("the pack has more files than the limit of {ENTRIES}");
        if entries > ENTRIES { Err(Diagnostics::about(&self.name, cause, None)) } else { Ok(()) }
    }

    /// Whether a file at this path is read. Notes are, so that they stay with a pack that is exported.
    pub(super) fn wants(&mut self, path: &str) -> bool {
        let path = usual_case(path);
        match path.rsplit_once('.').map_or("", |(_, extension)| extension) {
            "json" | "jsonc" | "txt" | "md" => true,
            "png" if path.starts_with(SPRITES) => true,
            "wav" if path.starts_with(SOUNDS) => true,
            "jpg" | "jpeg" | "gif" | "bmp" | "webp" | "ogg" | "mp3" | "flac" | "m4a" | "aiff" | "png" | "wav" => {
                self.unread
                    .extend(Some(path.clone()).filter(|path| path.starts_with(SPRITES) || path.starts_with(SOUNDS)));
                false
            }
            _ => path == "LICENSE",
        }
    }

    /// Adds a file that claims to have `size` bytes, and reads no more than that.
    pub(super) fn read(&mut self, path: &str, size: u64, from: impl Read) -> Result<(), Diagnostics> {
        let size = usize::try_from(size).unwrap_or(usize::MAX);
        if path.len() > PATH_BYTES {
            return Err(self.error(path, format!("its path is longer than the limit of {PATH_BYTES} bytes")));
        }
        refuse_if_too_large(&self.name_of(path), size, FILE_BYTES)?;
        if self.bytes + size > BYTES {
            return Err(
                self.error(path, format!("with this, the pack is larger than the limit of {} MiB", BYTES >> 20))
            );
        }
        let mut bytes = Vec::with_capacity(size);
        let read = from.take(size as u64 + 1).read_to_end(&mut bytes);
        if read.map_err(|cause| self.error(path, format!("cannot read the file: {cause}")))? != size {
            return Err(self.error(path, "the file is not of the size that is stated for it"));
        }
        if self.get(path).is_some_and(|earlier| earlier != bytes) {
            return Err(self.error(path, "the pack has two different files of this name; keep one of them"));
        }
        // A copy counts too, or a zip could have one file unpacked without end.
        self.bytes += size;
        self.files.insert(usual_case(path), bytes.into());
        Ok(())
    }
}

/// What systems and tools leave in a folder.
pub fn is_litter(name: &str) -> bool {
    name.starts_with('.') && name != ".." || name == "__MACOSX"
}

/// Extensions and the names that the game looks for may be in any case, as on the systems where most packs are made.
fn usual_case(path: &str) -> String {
    let top = path.split_inclusive('/').next().unwrap_or_default();
    let mut known = [MANIFEST, RECIPES, LEVELS, SPRITES, SOUNDS].into_iter().chain(DEFINITIONS.map(|(file, _)| file));
    let mut usual = [known.find(|known| known.eq_ignore_ascii_case(top)).unwrap_or(top), &path[top.len()..]].concat();
    if let Some(dot) = usual.rfind('.').filter(|&dot| !usual[dot..].contains('/')) {
        usual[dot..].make_ascii_lowercase();
    }
    usual
}
