//! Writes a pack to disk: as a zip, or to a folder, where only the files that have changed are touched.

use super::contents::differences;
use crate::content::PackFiles;
use crate::platform::replace_file;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

pub fn is_zip(path: &Path) -> bool {
    path.is_file() || !path.is_dir() && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// Whether saving `files` would replace something other than what is `known` to be there.
pub fn would_bury(path: &Path, known: Option<&PackFiles>, files: &PackFiles) -> bool {
    let Some(known) = known else {
        return path.is_file() || fs::read_dir(path).is_ok_and(|mut it| it.next().is_some());
    };
    match PackFiles::open(path).filter(|_| path.exists()) {
        Some(Ok(there)) if is_zip(path) => differences(known, &there).next().is_some(),
        Some(Ok(there)) => {
            differences(known, files).any(|(file, new)| ![known.get(file), new].contains(&there.get(file)))
        }
        _ => path.exists(),
    }
}

pub fn write(path: &Path, known: Option<&PackFiles>, files: &PackFiles) -> io::Result<()> {
    if is_zip(path) {
        return replace_file(path, &files.to_zip());
    }
    let (nothing, there) = (PackFiles::default(), PackFiles::paths_in(path));
    let mut changes = Vec::from_iter(differences(known.filter(|_| path.exists()).unwrap_or(&nothing), files));
    // If it stops half way, the list of nights must name no file that is missing.
    changes.sort_by_key(|&(file, bytes)| (bytes.is_none(), file == super::pack::MANIFEST));
    for (file, bytes) in changes {
        let place = place_of(path, file, &there)?;
        match bytes {
            Some(bytes) => {
                fs::create_dir_all(place.parent().unwrap_or(path)).and_then(|()| replace_file(&place, bytes))?
            }
            None if place.exists() => fs::remove_file(place)?,
            None => {}
        }
    }
    Ok(())
}

/// A pack's files go by their usual case, which need not be the one on disk.
fn place_of(folder: &Path, file: &str, there: &[PathBuf]) -> io::Result<PathBuf> {
    if !Path::new(file).components().all(|part| matches!(part, Component::Normal(_))) {
        return Err(io::Error::new(ErrorKind::InvalidInput, format!("{file} would lie outside the folder")));
    }
    let usual = folder.join(file);
    let other_case = there.iter().find(|place| place.as_os_str().eq_ignore_ascii_case(&usual) && place.exists());
    Ok(other_case.filter(|_| !usual.exists()).cloned().unwrap_or(usual))
}
