//! Reads a level again whenever its file, or one of the definitions beside it, is saved.

use crate::content::{Diagnostics, Source};
use crate::platform::Watcher;
use std::path::{Path, PathBuf};

pub struct LevelWatch {
    pub path: PathBuf,
    watchers: Vec<Watcher>,
    is_new: bool,
}

impl LevelWatch {
    pub fn new(path: &Path) -> Self {
        Self { path: path.into(), watchers: Source::files(path).into_iter().map(Watcher::new).collect(), is_new: true }
    }

    /// The first call always reads, so that a save made before the watch began is not missed.
    pub fn saved(&mut self) -> Option<Result<Source, Diagnostics>> {
        let changes = self.watchers.iter_mut().map(Watcher::changed).filter(|&changed| changed).count();
        (std::mem::take(&mut self.is_new) || changes > 0).then(|| Source::open(&self.path))
    }
}
