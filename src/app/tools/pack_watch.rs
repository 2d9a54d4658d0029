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
