//! A pack on disk: which paths are one, and the files of a folder.

use super::checked::Pack;
use super::files::{LEVELS, MANIFEST, PackFiles, RECIPES, is_litter};
use super::limits::{BYTES, DEPTH};
use crate::content::diagnostics::Diagnostics;
use crate::content::source::DEFINITIONS;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

impl PackFiles {
    /// A folder, its `pack.json`, a zip, or the name of a built-in pack. `None` if the path is not meant as a pack.
    pub fn open(path: &Path) -> Option<Result<Self, Diagnostics>> {
        let name = path.to_string_lossy();
        if let Some(folder) = Self::folder_at(path) {
            return Some(Self::from_folder(&folder));
        }
        if !path.is_file() {
            return Pack::built_in(&name).map(|pack| Ok(pack.files.clone()));
        }
        let start = |most: usize| {
            let mut bytes = Vec::new();
            File::open(path).and_then(|file| file.take(most as u64).read_to_end(&mut bytes)).map(|_| bytes)
        };
        let is_named_zip = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
        // One byte past the limit is enough to have it refused.
        (is_named_zip || Self::is_zip(&start(4).ok()?))
            .then(|| Self::from_zip(&name, &start(BYTES + 1).map_err(|cause| cannot_read(&name, cause))?))
    }

    /// The pack's folder that this path is, or is the `pack.json` of.
    pub fn folder_at(path: &Path) -> Option<PathBuf> {
        // A level may have been called that before there were packs.
        let is_manifest = path.ends_with(MANIFEST) && path.with_file_name(LEVELS).is_dir();
        let folder = if is_manifest { or_here(path.parent()?) } else { path };
        folder.join(MANIFEST).is_file().then(|| folder.to_owned())
    }

    /// The pack's folder whose `levels/` holds this file.
    pub fn folder_of(level: &Path) -> Option<PathBuf> {
        let absolute = std::path::absolute(level).unwrap_or_default();
        // The path as it was given comes first, since it reads better in messages.
        let levels = [level, &absolute].into_iter().filter_map(Path::parent).find(|folder| folder.ends_with(LEVELS))?;
        Self::folder_at(or_here(levels.parent()?))
    }

    pub fn from_folder(folder: &Path) -> Result<Self, Diagnostics> {
        let mut files = Self::new(folder.to_string_lossy());
        for (path, place) in files.list(folder)?.into_iter().filter(|(_, place)| !place.is_dir()) {
            if !files.wants(&path) {
                continue;
            }
            files.refuse_outside(folder, &path, &place)?;
            if !place.is_file() {
                return Err(files.error(&path, "this is not an ordinary file"));
            }
            let opened = File::open(&place).and_then(|file| Ok((file.metadata()?.len(), file)));
            let (size, file) = opened.map_err(|cause| cannot_read(&files.name_of(&path), cause))?;
            files.read(&path, size, file)?;
        }
        Ok(files)
    }

    /// All that a watcher should look at, and that an output should keep off: what is read or would be if it were
    /// there, and the folders, which change when a file is added.
    pub fn paths_in(folder: &Path) -> Vec<PathBuf> {
        let mut files = Self::default();
        let listed = files.list(folder).unwrap_or_default().into_iter();
        let there = listed.filter(|(path, place)| place.is_dir() || files.wants(path)).map(|(_, place)| place);
        let looked_for = DEFINITIONS.map(|(file, _)| file).into_iter().chain([MANIFEST, RECIPES]);
        there.chain(looked_for.map(|file| folder.join(file))).chain([folder.to_owned()]).collect()
    }

    /// Each file and folder under `top`, in order, by its path in the pack and on disk.
    fn list(&self, top: &Path) -> Result<Vec<(String, PathBuf)>, Diagnostics> {
        let (mut found, mut waiting) = (Vec::new(), vec![(String::new(), top.to_owned())]);
        while let Some((prefix, folder)) = waiting.pop() {
            self.refuse_outside(top, &prefix, &folder)?;
            if prefix.matches('/').count() > DEPTH {
                return Err(self.error(&prefix, format!("folders lie deeper than the limit of {DEPTH}")));
            }
            let unlisted = |cause| cannot_read(&self.name_of(&prefix), cause);
            for entry in fs::read_dir(&folder).map_err(unlisted)? {
                let entry = entry.map_err(unlisted)?;
                let name = entry.file_name().to_string_lossy().into_owned();
                if is_litter(&name) {
                    continue;
                }
                if entry.path().is_dir() {
                    waiting.push((format!("{prefix}{name}/"), entry.path()));
                }
                found.push((format!("{prefix}{name}"), entry.path()));
                self.refuse_too_many(found.len())?;
            }
        }
        found.sort();
        Ok(found)
    }

    fn refuse_outside(&self, top: &Path, path: &str, place: &Path) -> Result<(), Diagnostics> {
        let real = |place: &Path| place.canonicalize().map_err(|cause| cannot_read(&self.name_of(path), cause));
        if real(place)?.starts_with(real(top)?) {
            return Ok(());
        }
        Err(self.error(path, "this is a link that leads outside the pack; put a copy here"))
    }
}

fn or_here(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

fn cannot_read(name: &str, cause: io::Error) -> Diagnostics {
    Diagnostics::about(name, format!("cannot read the file: {cause}"), None)
}
