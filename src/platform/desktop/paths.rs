//! Which file a path means, however it is spelt and whether or not the file exists yet.

use std::ffi::OsStr;
use std::fs;
use std::iter::successors;
use std::path::{Path, PathBuf};

/// More than any system follows, so a circle of links is still the system's error to report.
const MOST_LINKS: usize = 64;

/// The path, and then where each link of a chain points. The last may not exist.
fn chain_of_links(path: &Path) -> impl Iterator<Item = PathBuf> {
    successors(Some(path.to_owned()), |link| Some(folder_of(link).join(fs::read_link(link).ok()?))).take(MOST_LINKS)
}

/// Unlike `canonicalize`, it follows a link to a file that is not there.
pub(super) fn follow_links(path: &Path) -> PathBuf {
    chain_of_links(path).last().unwrap_or_default()
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether it means something that the shell has opened, as `/dev/stdout` and `/dev/fd/3` do.
pub(super) fn is_descriptor(path: &Path) -> bool {
    let mut folders = chain_of_links(path).flat_map(|step| fs::canonicalize(folder_of(&step)));
    folders.any(|folder| folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd"))
}

/// Two paths with no file behind them are the same if writing to one would make the other.
pub fn is_same_file(first: &Path, second: &Path) -> bool {
    if first.exists() || second.exists() {
        return is_same_existing(first, second);
    }
    let [first, second] = [first, second].map(follow_links);
    first.file_name().zip(second.file_name()).is_some_and(|(first, second)| is_same_name(first, second))
        && is_same_existing(folder_of(&first), folder_of(&second))
}

/// The usual disks of Windows and macOS ignore case.
fn is_same_name(first: &OsStr, second: &OsStr) -> bool {
    let lower = |name: &OsStr| name.to_string_lossy().to_lowercase();
    if cfg!(any(windows, target_os = "macos")) { lower(first) == lower(second) } else { first == second }
}

/// `same_file` would open them, which waits for ever on a named pipe.
#[cfg(unix)]
fn is_same_existing(first: &Path, second: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let [first, second] = [first, second].map(|path| fs::metadata(path).ok().map(|found| (found.dev(), found.ino())));
    first.is_some() && first == second
}

#[cfg(windows)]
fn is_same_existing(first: &Path, second: &Path) -> bool {
    same_file::is_same_file(first, second).unwrap_or(false)
}

/// A terminal or the like, which keeps nothing that a second writer could spoil.
#[cfg(unix)]
pub fn is_device(path: &Path) -> bool {
    use std::os::unix::fs::FileTypeExt;
    fs::metadata(path).is_ok_and(|found| found.file_type().is_char_device())
}

#[cfg(windows)]
pub fn is_device(_path: &Path) -> bool {
    false
}
