//! Notices that a file was saved. It follows the path, not the file, so saving by rename is no different.
//! A web page has no paths, so there nothing ever changes.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::now;

const POLL_INTERVAL: Duration = Duration::from_millis(100);

pub struct Watcher {
    path: PathBuf,
    reported: Option<Stamp>,
    last_seen: Option<Stamp>,
    next_poll: Duration,
}

#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    /// Tells a replaced file from the old one when a tool has kept the time of modification.
    created: Option<SystemTime>,
}

impl Watcher {
    /// Make it before reading the file, so that a save in between is not missed.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        let stamp = stamp_of(&path);
        Self { path, reported: stamp, last_seen: stamp, next_poll: now() }
    }

    /// True once for each save. Cheap enough to call every frame.
    pub fn changed(&mut self) -> bool {
        if now() < self.next_poll {
            return false;
        }
        self.next_poll = now() + POLL_INTERVAL;
        self.poll()
    }

    /// A change counts when two polls agree, which passes over a half-written file and the gap within a rename.
    fn poll(&mut self) -> bool {
        let stamp = stamp_of(&self.path);
        let saved = stamp == self.last_seen && stamp != self.reported && stamp.is_some();
        if saved {
            self.reported = stamp;
        }
        self.last_seen = stamp;
        saved
    }
}

fn stamp_of(path: &Path) -> Option<Stamp> {
    let metadata = fs::metadata(path).ok()?;
    Some(Stamp { length: metadata.len(), modified: metadata.modified().ok(), created: metadata.created().ok() })
}

#[cfg(test)]
mod tests {
    use super::Watcher;
    use std::fs;

    fn saves_seen(watcher: &mut Watcher) -> usize {
        (0..4).filter(|_| watcher.poll()).count()
    }

    #[test]
    fn every_save_by_rename_is_seen_once() {
        let folder = temp_dir::TempDir::new().unwrap();
        let (level, draft) = (folder.path().join("level.json"), folder.path().join("draft"));
        fs::write(&level, "1").unwrap();
        let mut watcher = Watcher::new(&level);
        assert_eq!(saves_seen(&mut watcher), 0);
        for text in ["22", "333"] {
            fs::write(&draft, text).unwrap();
            fs::remove_file(&level).unwrap();
            assert_eq!(saves_seen(&mut watcher), 0);
            fs::rename(&draft, &level).unwrap();
            assert_eq!(saves_seen(&mut watcher), 1);
        }
    }

    #[test]
    fn a_file_that_is_still_growing_is_not_yet_saved() {
        let folder = temp_dir::TempDir::new().unwrap();
        let level = folder.path().join("level.json");
        let mut watcher = Watcher::new(&level);
        for text in ["", "{", "{}"] {
            fs::write(&level, text).unwrap();
            assert!(!watcher.poll());
        }
        assert!(watcher.poll());
    }
}
