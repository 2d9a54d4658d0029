//! A file that the player hands to the game, by dropping or picking it.

use std::path::PathBuf;

/// Nothing that the game reads comes near this, and the page refuses more before it copies a byte.
pub(super) const LARGEST_FILE: usize = 256 << 20;

pub struct ReceivedFile {
    pub name: String,
    /// Where it lies, so that it can be watched. A web page is never told.
    pub path: Option<PathBuf>,
    /// What it holds, or why it could not be read.
    pub bytes: Result<Vec<u8>, String>,
}

pub(super) fn too_large() -> String {
    format!("it is larger than {} MB", LARGEST_FILE >> 20)
}
