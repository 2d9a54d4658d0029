//! The one way in which a file is replaced: it is written under a hidden name beside the old one, and renamed over it
//! when it is whole. A link stays a link, permissions are kept, and a read-only file is respected.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::{Builder, TempPath};

use super::paths::{folder_of, follow_links};

/// The most letters of a name that its hidden name repeats, so that the longest name still has room for one.
const NAME_KEPT: usize = 48;

/// Each removes its file when it is dropped. They are kept here because an interrupt drops nothing on the stack.
static HIDDEN_FILES: Mutex<Vec<TempPath>> = Mutex::new(Vec::new());

/// Dropping it leaves the old file as it was, and nothing else.
pub struct Replacement {
    file: File,
    hidden: PathBuf,
    target: PathBuf,
}

/// Writes all of the bytes or leaves the file as it was.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    Replacement::holding(path, bytes)?.commit()
}

/// The same, but fails with `AlreadyExists` if there is a file to replace.
pub fn create_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.exists() {
        return Err(ErrorKind::AlreadyExists.into());
    }
    Replacement::holding(path, bytes)?.rename(|hidden, target| Ok(hidden.persist_noclobber(target)?))
}

/// Removes every hidden file. No other is made or renamed for as long as the result is kept.
pub(super) fn abandon_all() -> impl Drop {
    let mut files = hidden_files();
    files.clear();
    files
}

impl Replacement {
    pub fn begin(path: &Path) -> io::Result<Self> {
        let old = match fs::metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            found => Some(replaceable(path, found?)?),
        };
        let target = follow_links(path);
        // `file_name` overlooks a slash at the end.
        let name = target.file_name().map(|name| name.to_string_lossy());
        let name = name.filter(|name| target.to_string_lossy().ends_with(&**name)).ok_or(ErrorKind::IsADirectory)?;
        let prefix = format!(".{}.", name.chars().take(NAME_KEPT).collect::<String>());

        let mut files = hidden_files();
        let made = Builder::new().prefix(&prefix).make_in(folder_of(&target), |path| File::create_new(path))?;
        let (file, hidden) = made.into_parts();
        old.map_or(Ok(()), |old| copy_access(&old, &file))?;
        let replacement = Self { file, hidden: hidden.to_path_buf(), target };
        files.push(hidden);
        Ok(replacement)
    }

    fn holding(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        let mut replacement = Self::begin(path)?;
        replacement.write_all(bytes)?;
        Ok(replacement)
    }

    pub fn commit(self) -> io::Result<()> {
        self.rename(|hidden, target| Ok(hidden.persist(target)?))
    }

    fn rename(self, rename: impl FnOnce(TempPath, &Path) -> io::Result<()>) -> io::Result<()> {
        self.file.sync_all()?;
        let mut files = hidden_files();
        let hidden = files.extract_if(.., |hidden| **hidden == self.hidden).next();
        rename(hidden.ok_or(ErrorKind::NotFound)?, &self.target)?;
        drop(files);
        // It has the new name outlast a power cut. The file is in place either way, and Windows opens no folder.
        let _ = File::open(folder_of(&self.target)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    /// Reaches the disk, since some say only then that they are full.
    fn flush(&mut self) -> io::Result<()> {
        self.file.sync_all()
    }
}

impl Drop for Replacement {
    fn drop(&mut self) {
        hidden_files().retain(|hidden| **hidden != self.hidden);
    }
}

fn hidden_files() -> MutexGuard<'static, Vec<TempPath>> {
    HIDDEN_FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A rename asks only the folder's leave, so the file's own is asked for here.
fn replaceable(path: &Path, old: Metadata) -> io::Result<Metadata> {
    if !old.is_file() {
        return Err(io::Error::other("this is not an ordinary file"));
    }
    if old.permissions().readonly() {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
    }
    File::options().write(true).open(path).map(|_| old)
}

fn copy_access(old: &Metadata, new: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Each as far as it is allowed: only root may give a file away.
        let _ = fchown(new, None, Some(old.gid()));
        let _ = fchown(new, Some(old.uid()), None);
    }
    new.set_permissions(old.permissions())
}

#[cfg(all(test, unix))]
mod tests {
    use super::{Replacement, replace_file};
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};
    use temp_dir::TempDir;

    #[test]
    fn a_file_is_made_and_replaced_through_a_link_but_not_if_it_is_read_only() {
        let folder = TempDir::new().unwrap();
        let (file, link) = (folder.child("file"), folder.child("link"));
        symlink("file", &link).unwrap();
        replace_file(&link, b"first").unwrap();
        replace_file(&link, b"second").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o444)).unwrap();
        assert!(replace_file(&link, b"third").is_err());
        assert_eq!((link.is_symlink(), fs::read(file).unwrap()), (true, b"second".into()));
    }

    #[test]
    fn a_rename_that_fails_leaves_no_hidden_file() {
        let folder = TempDir::new().unwrap();
        let replacement = Replacement::begin(&folder.child("taken")).unwrap();
        fs::create_dir(folder.child("taken")).unwrap();
        assert!(replacement.commit().is_err());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
