//! Files to and from the player.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::native_window::dropped_paths;
pub use super::replacement::replace_file;
use crate::platform::{ReceivedFile, StorageError};

/// Saves into the downloads folder, or failing that the working one, never over another file, and says where.
pub fn offer_file(name: &str, bytes: &[u8]) -> Result<String, StorageError> {
    let downloads = directories::UserDirs::new().and_then(|user| user.download_dir().map(Path::to_owned));
    let folder = downloads.filter(|folder| folder.is_dir()).or(std::env::current_dir().ok()).unwrap_or_default();
    match save_as_new(&folder, name, bytes) {
        Ok(path) => Ok(path.display().to_string()),
        Err(error) => Err(StorageError { place: folder.join(name).display().to_string(), cause: error.to_string() }),
    }
}

fn save_as_new(folder: &Path, name: &str, bytes: &[u8]) -> io::Result<PathBuf> {
    // The name may come from a stranger's level, and must not lead out of the folder.
    let name = name.replace(|c: char| !c.is_alphanumeric() && !"-_. ".contains(c), "-");
    let name = name.trim_start_matches('.');
    let (stem, extension) = name.split_at(name.find('.').unwrap_or(name.len()));
    let mut path = folder.join(name);
    let mut number = 1;
    let mut file = loop {
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            created => break created?,
        }
        path = folder.join(format!("{stem}-{number}{extension}"));
    };
    if let Err(error) = file.write_all(bytes) {
        drop(file);
        let _ = fs::remove_file(&path);
        return Err(error);
    }
    Ok(path)
}

/// Only a web page has a file dialog. Here the game shows a browser of its own.
pub fn pick_file() {}

/// Where a browser of files may start, each with its name.
pub fn usual_folders() -> Vec<(&'static str, PathBuf)> {
    let user = directories::UserDirs::new();
    let of_user =
        |folder: fn(&directories::UserDirs) -> Option<&Path>| user.as_ref().and_then(folder).map(Path::to_owned);
    let folders = [
        ("Downloads", of_user(|user| user.download_dir())),
        ("Here", std::env::current_dir().ok()),
        ("Home", of_user(|user| Some(user.home_dir()))),
    ];
    folders.into_iter().filter_map(|(name, folder)| Some((name, folder.filter(|folder| folder.is_dir())?))).collect()
}

/// The files dropped on the window since the last call.
pub fn received_files() -> Vec<ReceivedFile> {
    // miniquad still gets the drops from an X11 program that ignores `XdndProxy`.
    let from_miniquad = macroquad::input::get_dropped_files().into_iter().filter_map(|file| file.path);
    dropped_paths().into_iter().chain(from_miniquad).map(ReceivedFile::at).collect()
}

#[cfg(test)]
mod tests {
    use super::save_as_new;
    use crate::platform::ReceivedFile;
    use crate::platform::files::{LARGEST_FILE, too_large};
    use std::fs;

    #[test]
    fn whatever_is_dropped_is_read_or_gets_a_reason() {
        let folder = temp_dir::TempDir::new().unwrap();
        fs::write(folder.child("level.json"), "{}").unwrap();
        fs::File::create(folder.child("film.mkv")).unwrap().set_len(LARGEST_FILE as u64 + 1).unwrap();
        assert_eq!(ReceivedFile::at(folder.child("level.json")).bytes, Ok(b"{}".to_vec()));
        assert_eq!(ReceivedFile::at(folder.child("film.mkv")).bytes, Err(too_large()));
        assert!(ReceivedFile::at(folder.path().to_owned()).bytes.unwrap_err().contains("folder"));
        assert!(ReceivedFile::at(folder.child("gone.json")).bytes.is_err());
    }

    #[test]
    fn an_offered_file_never_replaces_another_or_leaves_its_folder() {
        let folder = temp_dir::TempDir::new().unwrap();
        let save = |name, bytes| save_as_new(folder.path(), name, bytes).unwrap();
        let first = save("night.trace.json", b"first");
        assert_eq!(save("night.trace.json", b"second"), folder.path().join("night-2.trace.json"));
        assert_eq!(fs::read(first).unwrap(), b"first");
        assert_eq!(save("../up.json", b""), folder.path().join("-up.json"));
    }
}
