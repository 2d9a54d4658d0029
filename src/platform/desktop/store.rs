//! Storage as files in one folder, which a crash, a full disk or a second copy of the game cannot damage.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::replacement::replace_file;
use crate::content::limits::FILE_BYTES;
use crate::platform::StorageError;
use crate::platform::files::LARGEST_FILE;

const LOCK_NAME: &str = "lock";
/// Together two seconds: a copy of the game that is frozen in the middle of a save must not freeze this one.
const LOCK_TRIES: u32 = 400;
const RETRY_INTERVAL: Duration = Duration::from_millis(5);

#[derive(Clone)]
pub struct Store {
    /// `None` for a user with no home.
    folder: Option<PathBuf>,
    /// The most bytes of one file that can be used.
    largest: usize,
}

impl Store {
    pub fn for_this_user() -> Self {
        let folders = directories::ProjectDirs::from("", "", "graveyard-shift");
        Self { folder: folders.map(|folders| folders.data_dir().to_owned()), largest: FILE_BYTES }
    }

    #[cfg(test)]
    pub fn in_folder(folder: &Path) -> Self {
        Self { folder: Some(folder.to_owned()), largest: FILE_BYTES }
    }

    pub fn roomy(&self) -> Self {
        Self { folder: self.folder.as_ref().map(|folder| folder.join("packs")), largest: LARGEST_FILE }
    }

    pub fn place(&self, name: &str) -> String {
        self.folder.clone().unwrap_or_default().join(name).display().to_string()
    }

    /// Stops one byte past the largest file that can be decoded, which is enough to have it refused.
    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>, StorageError> {
        let mut bytes = Vec::new();
        self.attempt(name, |folder| match File::open(folder.join(name)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            file => file?.take(self.largest as u64 + 1).read_to_end(&mut bytes).map(|_| Some(bytes)),
        })
    }

    /// Call it only within [`Self::exclusively`].
    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<(), StorageError> {
        self.attempt(name, |folder| {
            remove_temporary_files(folder);
            replace_file(&folder.join(name), bytes)
        })
    }

    pub fn names(&self) -> Vec<String> {
        let files = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        files.filter_map(|file| file.file_name().into_string().ok()).collect()
    }

    pub fn remove(&self, name: &str) -> Result<(), StorageError> {
        self.attempt(name, |folder| match fs::remove_file(folder.join(name)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            removed => removed,
        })
    }

    pub fn rename(&self, from: &str, to: &str) -> Result<(), StorageError> {
        self.attempt(from, |folder| fs::rename(folder.join(from), folder.join(to)))
    }

    /// The system lets go of the lock when its holder dies, however it dies.
    pub fn exclusively<T>(&self, work: impl FnOnce() -> Result<T, StorageError>) -> Result<T, StorageError> {
        let _lock = self.attempt("", lock)?;
        work()
    }

    fn attempt<T>(&self, name: &str, work: impl FnOnce(&Path) -> io::Result<T>) -> Result<T, StorageError> {
        let folder = self.folder.as_deref().ok_or_else(|| io::Error::other("this user has no home folder"));
        folder.and_then(work).map_err(|error| StorageError { place: self.place(name), cause: error.to_string() })
    }
}

fn lock(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let file = File::create(folder.join(LOCK_NAME))?;
    for _ in 0..LOCK_TRIES {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(RETRY_INTERVAL),
            // Some network file systems have no locks. Writes are still atomic there.
            Ok(()) | Err(TryLockError::Error(_)) => return Ok(file),
        }
    }
    Err(io::Error::other("another copy of the game is saving"))
}

/// Removes what a killed game left half written: a dot, the file's name with its extension, a dot and six letters.
fn remove_temporary_files(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let parts = name.strip_prefix('.').and_then(|name| name.rsplit_once('.'));
        if parts.is_some_and(|(target, letters)| target.contains('.') && letters.len() == 6) {
            let _ = fs::remove_file(entry.path());
        }
    }
}
