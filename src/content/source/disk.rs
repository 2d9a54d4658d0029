//! Reads a level, and the definitions beside it, from files.

use super::built_in::{DEFINITIONS, campaign};
use super::document::{Document, Source};
use super::encoding::decode_up_to;
use super::foreign::Foreign;
use crate::content::diagnostics::{Diagnostics, suggestion};
use crate::content::limits::FILE_BYTES;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

impl Source {
    /// The file at `path` or, where there is none, the built-in level of that name.
    pub fn open(path: &Path) -> Result<Self, Diagnostics> {
        let name = path.to_string_lossy();
        if !path.is_file()
            && let Some(source) = Self::built_in(&name)
        {
            return Ok(source);
        }
        if name.contains("#level=") && !path.exists() {
            return Err(Diagnostics::about("the link", Foreign::LINK.cause, Some(Foreign::LINK.help.into())));
        }
        if path.extension().is_none() && path.try_exists().is_ok_and(|exists| !exists) {
            let help = suggestion(&name, campaign().levels());
            return Err(Diagnostics::about(&name, "there is no such file or built-in level", help));
        }
        let Document { name, text } = Document::read(path, FILE_BYTES)?;
        let mut source = Self::from_text(name, text);
        for (definitions, file) in source.definitions.iter_mut().zip(definition_files(path)) {
            if file.exists() {
                *definitions = Document::read(&file, FILE_BYTES)?;
            }
        }
        Ok(source)
    }

    /// Every file that [`Source::open`] may read for this path, for a watcher.
    pub fn files(path: &Path) -> Vec<PathBuf> {
        [path.to_owned()].into_iter().chain(definition_files(path)).collect()
    }
}

impl Document {
    pub fn read(path: &Path, limit: usize) -> Result<Self, Diagnostics> {
        let name = path.to_string_lossy().into_owned();
        if path.is_dir() {
            return Err(Diagnostics::about(&name, "this is a folder, not a file", Some("name a file in it".into())));
        }
        let mut bytes = Vec::new();
        // One byte past the limit is enough to refuse the file, even one that never ends.
        File::open(path)
            .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
            .map_err(|cause| Diagnostics::about(&name, format!("cannot read the file: {cause}"), None))?;
        Ok(Self { text: decode_up_to(limit, &name, &bytes)?, name })
    }
}

/// A level in `data/` or `data/levels/` uses the definitions of that `data/`, where it has them.
fn definition_files(level: &Path) -> Vec<PathBuf> {
    let absolute = std::path::absolute(level).unwrap_or_default();
    // The path as it was given comes first, since it reads better in messages.
    let mut folders = [level, &absolute].into_iter().flat_map(|path| path.ancestors().skip(1).take(2));
    let Some(data) = folders.find(|folder| folder.ends_with("data")) else { return Vec::new() };
    DEFINITIONS.iter().map(|(file, _)| data.join(file)).collect()
}
