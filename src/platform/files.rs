//! A file that the player hands to the game, by dropping or picking it.

use std::fs;
use std::path::{Path, PathBuf};

/// Nothing that the game reads comes near this, and the page refuses more before it copies a byte.
pub(super) const LARGEST_FILE: usize = 256 << 20;

pub struct ReceivedFile {
    pub name: String,
    /// Where it lies, so that it can be watched. A web page is never told.
    pub path: Option<PathBuf>,
    /// What it holds, or why it could not be read, as a folder cannot.
    pub bytes: Result<Vec<u8>, String>,
}

impl ReceivedFile {
    pub fn at(path: PathBuf) -> Self {
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        Self { name, bytes: read(&path), path: Some(path) }
    }
}

fn read(path: &Path) -> Result<Vec<u8>, String> {
    match fs::metadata(path).map_err(|error| error.to_string())? {
        found if found.is_dir() => Err("it is a folder with no pack.json in it".to_owned()),
        // Reading a pipe or a device may never end.
        found if !found.is_file() => Err("it is not a file".to_owned()),
        found if found.len() > LARGEST_FILE as u64 => Err(too_large()),
        _ => fs::read(path).map_err(|error| error.to_string()),
    }
}

pub(super) fn too_large() -> String {
    format!("it is larger than {} MB", LARGEST_FILE >> 20)
}
