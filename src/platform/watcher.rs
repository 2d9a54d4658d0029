//! Notices that a file or folder was saved. It follows the path, not the file, so saving by rename is no different.
//! A web page has no paths, so there nothing ever changes.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::now;

const BETWEEN_LOOKS: Duration = Duration::from_millis(100);
/// Ends the walk where links go round in a circle.
const DEEPEST_FOLDER: usize = 4;

pub struct Watcher {
    path: PathBuf,
    reported: Vec<Stamp>,
    last_seen: Vec<Stamp>,
    next_look: Duration,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Stamp {
    path: PathBuf,
    length: u64,
    modified: Option<SystemTime>,
    /// Tells a replaced file from the old one when a tool has kept the time of modification.
    created: Option<SystemTime>,
}

impl Watcher {
    /// Make it before reading the file, so that a save in between is not missed.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        let stamps = stamps_under(&path);
        Self { path, reported: stamps.clone(), last_seen: stamps, next_look: now() }
    }

    /// True once for each save. Cheap enough to call every frame.
    pub fn changed(&mut self) -> bool {
        if now() < self.next_look {
            return false;
        }
        self.next_look = now() + BETWEEN_LOOKS;
        self.look()
    }

    /// A change counts when two looks agree, which passes over a half-written file and the gap within a rename.
    fn look(&mut self) -> bool {
        let stamps = stamps_under(&self.path);
        let saved = stamps == self.last_seen && stamps != self.reported && !stamps.is_empty();
        if saved {
            self.reported.clone_from(&stamps);
        }
        self.last_seen = stamps;
        saved
    }
}

fn stamps_under(path: &Path) -> Vec<Stamp> {
    let mut stamps = Vec::new();
    collect_stamps(path, 0, &mut stamps);
    stamps.sort();
    stamps
}

fn collect_stamps(path: &Path, depth: usize, stamps: &mut Vec<Stamp>) {
    let Ok(metadata) = fs::metadata(path) else { return };
    if !metadata.is_dir() {
        let (modified, created) = (metadata.modified().ok(), metadata.created().ok());
        stamps.push(Stamp { path: path.to_owned(), length: metadata.len(), modified, created });
    } else if depth < DEEPEST_FOLDER {
        for entry in fs::read_dir(path).into_iter().flatten().flatten() {
            if !is_editor_litter(&entry.file_name().to_string_lossy()) {
                collect_stamps(&entry.path(), depth + 1, stamps);
            }
        }
    }
}

/// Swap files and backups change with every keystroke, long before anything is saved.
fn is_editor_litter(name: &str) -> bool {
    name.starts_with(['.', '#']) || name.ends_with('~')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn saves_seen(watcher: &mut Watcher) -> usize {
        (0..4).filter(|_| watcher.look()).count()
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
            assert!(!watcher.look());
        }
        assert!(watcher.look());
    }

    #[test]
    fn a_folder_changes_with_the_files_under_it_but_not_with_swap_files() {
        let folder = temp_dir::TempDir::new().unwrap();
        let levels = folder.path().join("levels");
        fs::create_dir(&levels).unwrap();
        let mut watcher = Watcher::new(folder.path());
        fs::write(levels.join("one.json"), "{}").unwrap();
        assert_eq!(saves_seen(&mut watcher), 1);
        fs::write(levels.join(".one.json.swp"), "typing").unwrap();
        assert_eq!(saves_seen(&mut watcher), 0);
    }
}
