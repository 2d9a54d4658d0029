//! Reads a pack's folder again whenever anything in it is saved.

use crate::app::save::reread;
use crate::content::{Diagnostics, Pack, Source};
use crate::platform::Watcher;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct PackWatch {
    pub folder: PathBuf,
    watchers: Vec<Watcher>,
    is_new: bool,
}

impl PackWatch {
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.into(), watchers: watchers(folder), is_new: folder.exists() }
    }

    /// After a save, the pack if it is no longer this one. The first call always reads, as a level's watch does,
    /// unless the folder has gone since the pack was kept.
    pub fn saved(&mut self, pack: &Pack) -> Option<Result<Option<Arc<Pack>>, Diagnostics>> {
        let changes = self.watchers.iter_mut().map(Watcher::changed).filter(|&changed| changed).count();
        (std::mem::take(&mut self.is_new) || changes > 0).then(|| {
            // Files may have come and gone.
            self.watchers = watchers(&self.folder);
            reread(&self.folder, pack)
        })
    }
}

fn watchers(folder: &Path) -> Vec<Watcher> {
    Source::files(folder).into_iter().map(Watcher::new).collect()
}

#[cfg(test)]
mod tests {
    use super::PackWatch;
    use crate::content::{Pack, PackFiles};
    use std::time::Duration;
    use std::{fs, thread};

    #[test]
    fn a_picture_that_is_added_is_watched_from_then_on() {
        let (folder, pack) = (temp_dir::TempDir::new().unwrap(), Pack::read(PackFiles::starter()).unwrap());
        for (path, bytes) in pack.files.iter() {
            fs::create_dir_all(folder.child(path).parent().unwrap()).unwrap();
            fs::write(folder.child(path), bytes).unwrap();
        }
        let mut watch = PackWatch::new(folder.path());
        let mut next_save = || {
            let mut polls = (0..3000).inspect(|_| thread::sleep(Duration::from_millis(10)));
            polls.find_map(|_| watch.saved(&pack)).expect("the save is noticed")
        };
        assert!(next_save().unwrap().is_none());
        fs::write(folder.child("sprites/new.png"), "half written").unwrap();
        assert!(next_save().is_err_and(|errors| errors.to_string().contains("new.png")));
        let (_, picture) = pack.files.iter().find(|(path, _)| path.ends_with(".png")).unwrap();
        fs::write(folder.child("sprites/new.png"), picture).unwrap();
        assert!(next_save().unwrap().unwrap().pictures.contains_key("new"));
    }
}
