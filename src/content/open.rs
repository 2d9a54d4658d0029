//! Reads a level from its file, with what it includes and the definitions beside it or in its pack.

use super::diagnostics::{Diagnostics, suggestion};
use super::left_out::leave_out_unmet;
use super::limits::FILE_BYTES;
use super::pack::{Pack, PackFiles};
use super::source::{DEFINITIONS, Document, Foreign, Source, gather};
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
            let campaign = Pack::campaign();
            let packs: Vec<_> = Pack::built_in_names().collect();
            let help = suggestion(&name, campaign.manifest.levels().chain(packs));
            return Err(Diagnostics::about(&name, "there is no such file or built-in level", help));
        }
        Self::at(path, Document::read(path, FILE_BYTES)?.text)
    }

    /// What [`Source::open`] would give if the file held this text.
    pub fn at(path: &Path, text: String) -> Result<Self, Diagnostics> {
        let level = Document { name: path.to_string_lossy().into_owned(), text };
        if let Some(folder) = PackFiles::folder_of(path) {
            let files = PackFiles::from_folder(&folder)?;
            return Ok(files.source_of(level, files.cast()?));
        }
        let included = gather(&level.text, |included| read_included(&path.with_file_name(included)));
        let mut source = Self { included, ..Self::from_text(level.name, level.text) };
        for (definitions, file) in source.definitions.iter_mut().zip(definition_files(path)) {
            if file.exists() {
                *definitions = Document::read(&file, FILE_BYTES)?;
            }
        }
        leave_out_unmet(&mut source.definitions, Document::is_built_in);
        Ok(source)
    }

    /// Every file that may be read for the level or the pack at this path, for a watcher. A save may change the list.
    pub fn files(path: &Path) -> Vec<PathBuf> {
        let beside = match PackFiles::folder_at(path).or_else(|| PackFiles::folder_of(path)) {
            Some(folder) => PackFiles::paths_in(&folder),
            None => {
                // A pipe can be read only once.
                let source = path.is_file().then(|| Self::open(path).ok()).flatten();
                let included = source.into_iter().flat_map(|source| source.included.into_keys());
                definition_files(path).into_iter().chain(included.map(|file| path.with_file_name(file))).collect()
            }
        };
        [path.to_owned()].into_iter().chain(beside).collect()
    }
}

fn read_included(path: &Path) -> Result<String, Diagnostics> {
    // A stranger's level could name a pipe, which would never open.
    if path.exists() && !path.is_file() {
        return Err(Diagnostics::about("", "it is not a file", None));
    }
    Ok(Document::read(path, FILE_BYTES)?.text)
}

/// A level in `data/` or `data/levels/` uses the definitions of that `data/`, where it has them.
fn definition_files(level: &Path) -> Vec<PathBuf> {
    let absolute = std::path::absolute(level).unwrap_or_default();
    // The path as it was given comes first, since it reads better in messages.
    let mut folders = [level, &absolute].into_iter().flat_map(|path| path.ancestors().skip(1).take(2));
    let Some(data) = folders.find(|folder| folder.ends_with("data")) else { return Vec::new() };
    DEFINITIONS.iter().map(|(file, _)| data.join(file)).collect()
}
