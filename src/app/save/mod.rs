//! All that is kept between runs: settings, scores, feats, packs, Vigils and the shelf of nights.
//! Whatever goes wrong, play goes on.

mod autosave;
mod campaign;
mod export;
mod file;
mod journal;
mod leftovers;
mod library;
mod progress;
mod settings;
mod shelf;
mod vigils;
mod writer;

pub use autosave::Autosave;
pub use campaign::{Campaign, PackId};
pub use export::Export;
pub use journal::{Journal, Table};
pub use library::{Kinship, Library, Listing, reread};
pub use progress::{Progress, Score};
pub use settings::{Settings, fraction};
pub use shelf::{Entry, NightId, Outcome, Shelf, Summary};
pub use vigils::{Ending, NightRecord, VigilId, VigilRecord};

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
    /// Like the shelf. Call [`Self::write_journal`] after a change.
    pub journal: Journal,
    /// Like the shelf, the newest first.
    pub vigils: Vec<VigilRecord>,
    writer: Writer,
    /// As they were when last read or handed to the writer.
    flushed: (Settings, Progress),
    /// As they were when last read or written, which a write that fails leaves behind.
    written: Arc<Mutex<Settings>>,
    has_failed: bool,
}

impl Save {
    pub fn load(storage: Storage) -> Self {
        let (packs, read, writer) = (Library::new(&storage), file::read(&storage), Writer::new(storage));
        let file::SaveFile { settings, progress, .. } =
            read.map_err(|trouble| writer.report(trouble)).unwrap_or_default();
        let (flushed, written) = ((settings.clone(), progress.clone()), Arc::new(Mutex::new(settings.clone())));
        let (shelf, leftovers, journal, vigils, has_failed) = Default::default();
        let mut save =
            Self { settings, progress, shelf, packs, leftovers, journal, vigils, writer, flushed, written, has_failed };
        save.refresh();
        save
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
        let (storage, report) = (self.writer.settled(), |trouble| self.writer.report(trouble));
        self.shelf = Shelf::read(storage);
        self.leftovers.merge(Leftovers::read(storage));
        match Journal::read(storage) {
            Ok(stored) => self.journal.merge(stored),
            Err(trouble) => {
                report(trouble);
                self.write_journal();
            }
        }
        self.vigils = vigils::read_all(storage, report);
    }

    pub fn write_journal(&self) {
        let journal = self.journal.clone();
        if !journal.is_empty() {
            self.writer.post(|storage| journal.write(storage));
        }
    }

    pub fn vigil(&self, id: VigilId) -> Option<&VigilRecord> {
        self.vigils.iter().find(|record| record.id == id)
    }

    /// The latest that has not ended.
    pub fn waiting_vigil(&self) -> Option<&VigilRecord> {
        self.vigils.iter().filter(|record| record.ending.is_none()).max_by_key(|record| self.last_played(record))
    }

    /// Milliseconds since 1970. Its record does not change in the middle of a night.
    pub fn last_played(&self, record: &VigilRecord) -> u64 {
        let is_its = |entry: &&Entry| entry.summary.vigil.is_some_and(|(vigil, _)| vigil == record.id);
        self.shelf.of_vigils.iter().find(is_its).map_or(0, |entry| entry.summary.saved_at).max(record.saved_at())
    }

    /// Stores it, unless it has gone another way in another copy of the game, and lets the oldest go.
    pub fn keep_vigil(&self, record: VigilRecord) {
        self.post(move |storage| {
            vigils::write(storage, &record)?;
            vigils::oldest(&vigils::read_all(storage, drop)).try_for_each(|id| vigils::remove(storage, id))?;
            shelf::remove_oldest(storage)
        });
    }

    /// Stores it only if it is missing, as it is once another copy of the game has deleted it. A night that is
    /// shelved without its Vigil would be let go.
    pub fn restore_vigil(&self, record: VigilRecord) {
        self.post(
            move |storage| if record.id.is_among(&storage.names()) { Ok(()) } else { vigils::write(storage, &record) },
        );
    }

    pub fn delete_vigil(&mut self, id: VigilId) -> Result<(), String> {
        let storage = self.writer.settled();
        self.after_deleting(vigils::remove(storage, id).and_then(|()| shelf::remove_oldest(storage)))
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
        self.after_deleting(shelf::remove(self.writer.settled(), id))
    }

    fn after_deleting(&mut self, removed: Result<(), StorageError>) -> Result<(), String> {
        self.refresh();
        // The room that it leaves may be enough, and if it is not, that is news again.
        if std::mem::take(&mut self.has_failed) {
            self.flushed = Default::default();
            self.write_journal();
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
