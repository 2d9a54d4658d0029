//! Downloads, the file dialog, and files dropped on the page.

use super::reply;
use crate::platform::files::{LARGEST_FILE, too_large};
use crate::platform::{ReceivedFile, StorageError};

// SAFETY: the page only reads the bytes that it is pointed at, and only during the call.
unsafe extern "C" {
    safe fn files_download(name: *const u8, name_length: usize, bytes: *const u8, length: usize) -> i32;
    safe fn files_pick();
    safe fn files_next_name(largest: usize) -> i32;
    safe fn files_take_bytes() -> i32;
}

const TOO_LARGE: i32 = -2;
const BLOCKED: i32 = -3;
const PERHAPS_BLOCKED: i32 = -4;

pub fn offer_file(name: &str, bytes: &[u8]) -> Result<String, StorageError> {
    match files_download(name.as_ptr(), name.len(), bytes.as_ptr(), bytes.len()) {
        BLOCKED => Err(StorageError { place: name.into(), cause: "the site around the game blocks downloads".into() }),
        PERHAPS_BLOCKED => Ok(format!("{name} in your downloads, unless the site around the game blocks them")),
        _ => Ok(format!("{name} in your downloads")),
    }
}

pub fn replace_file(_path: &std::path::Path, _bytes: &[u8]) -> std::io::Result<()> {
    Err(std::io::ErrorKind::Unsupported.into())
}

/// Opens the browser's dialog. What is picked arrives later, through [`received_files`].
pub fn pick_file() {
    files_pick();
}

pub fn usual_folders() -> Vec<(&'static str, std::path::PathBuf)> {
    Vec::new()
}

pub fn received_files() -> Vec<ReceivedFile> {
    let next = || {
        let name = reply::text(files_next_name(LARGEST_FILE))?;
        let bytes = match files_take_bytes() {
            TOO_LARGE => Err(too_large()),
            length => reply::bytes(length).ok_or_else(|| "the browser could not read it".to_owned()),
        };
        Some(ReceivedFile { name, path: None, bytes })
    };
    std::iter::from_fn(next).collect()
}
