//! All that is kept between runs: settings, scores, packs and the shelf of nights. Whatever goes wrong, play goes on.

mod autosave;
mod campaign;
mod export;
mod file;
mod leftovers;
mod library;
mod progress;
mod settings;
mod shelf;
mod writer;

pub use autosave::Autosave;
pub use campaign::{Campaign, PackId};
pub use export::Export;
pub use library::{Kinship, Library, Listing, reread};
pub use progress::{Progress, Score};
pub use settings::{Settings, fraction};
pub use shelf::{Entry, NightId, Outcome, Shelf, Summary};

use crate::platform::{Storage, StorageError};
use crate::play::Replay;
use crate::sim::Carried;
use leftovers::Leftovers;
use std::sync::{Arc, Mutex, PoisonError};
use writer::{Trouble, Writer};

pub struct Save {
    pub settings: Settings,
    pub progress: Progress,
    /// As it was at the last [`Self::refresh`].
    pub shelf: Shelf,
    pub packs: Library,
    /// Like the shelf.
    pub leftovers: Leftovers,
    writer: Writer,
    /// As they were when last read or handed to the writer.
    flushed: (Settings, Progress),
    /// As they were when last read or written, which a write that fails leaves behind.
    written: Arc<Mutex<Settings>>,
    has_failed: bool,
}

impl Save {
    pub fn load(storage: Storage) -> Self {
        let (packs, leftovers) = (Library::new(&storage), Leftovers::read(&storage));
        let (read, shelf, writer) = (file::read(&storage), Shelf::read(&storage), Writer::new(storage));
        let file::SaveFile { settings, progress, .. } =
            read.map_err(|trouble| writer.post(|_| Err(trouble))).unwrap_or_default();
        let (flushed, written) = ((settings.clone(), progress.clone()), Arc::new(Mutex::new(settings.clone())));
        Self { settings, progress, shelf, packs, leftovers, writer, flushed, written, has_failed: false }
    }

    /// Writes the settings and scores, if they have changed.
    pub fn flush(&mut self) {
        if (&self.settings, &self.progress) == (&self.flushed.0, &self.flushed.1) {
            return;
        }
        self.flushed = (self.settings.clone(), self.progress.clone());
        let ((settings, progress), written) = (self.flushed.clone(), Arc::clone(&self.written));
        self.writer.post(move |storage| {
            let mut written = written.lock().unwrap_or_else(PoisonError::into_inner);
            file::write(storage, &written, &settings, &progress).map(|()| *written = settings)
        });
    }

    /// Reads the shelf again, with what this copy of the game and any other have put on it.
    pub fn refresh(&mut self) {
        self.shelf = Shelf::read(self.writer.settled());
        self.leftovers.merge(Leftovers::read(self.writer.settled()));
    }

    /// Keeps what a night that has been won leaves to the next, if that is news.
    pub fn leave(&mut self, night: &str, carried: Carried) {
        if self.leftovers.of(night) != carried {
            self.leftovers.record(night, carried);
            self.write_leftovers();
        }
    }

    fn write_leftovers(&self) {
        let leftovers = self.leftovers.clone();
        self.writer.post(|storage| leftovers.write(storage));
    }

    /// For what keeps its own names in storage. The work is done in order, and a failure becomes a warning.
    pub fn post(&self, work: impl FnOnce(&Storage) -> Result<(), StorageError> + Send + 'static) {
        self.writer.post(|storage| Ok(work(storage)?));
    }

    /// With all that was posted in it.
    pub fn storage(&self) -> &Storage {
        self.writer.settled()
    }

    pub fn load_night(&self, id: NightId) -> Result<Replay, String> {
        shelf::load(self.writer.settled(), id)
    }

    pub fn delete_night(&mut self, id: NightId) -> Result<(), String> {
        let removed = shelf::remove(self.writer.settled(), id);
        self.refresh();
        // The room that it leaves may be enough, and if it is not, that is news again.
        if std::mem::take(&mut self.has_failed) {
            self.flushed = Default::default();
        }
        removed.map_err(|error| error.to_string())
    }

    /// The next thing that the player has not been told. That nothing is being saved is said once.
    pub fn take_warning(&mut self) -> Option<String> {
        loop {
            match self.writer.next_trouble()? {
                Trouble::Warning(text) => return Some(text),
                Trouble::NotSaved(_) if std::mem::replace(&mut self.has_failed, true) => {}
                Trouble::NotSaved(cause) => {
                    let remedy = "Under Replays and Saves you can export what you have, or delete a night.";
                    return Some(format!("You can play, but progress is not being saved ({cause}). {remedy}"));
                }
            }
        }
    }
}

/// A save as the game would write it back, if it can be read.
#[cfg(fuzzing)]
pub fn rewrite_save(bytes: &[u8]) -> Option<Vec<u8>> {
    _ = Export::parse(bytes);
    serde_json::to_vec(&file::parse(bytes).ok()?).ok()
}

#[cfg(test)]
mod tests;
