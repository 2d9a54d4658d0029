//! Does the writing in order, and on the desktop on a thread of its own, since waiting for a disk would stall a frame.

use crate::platform::{IS_WEB, Storage, StorageError};
use std::sync::mpsc::{Receiver, Sender, channel};

type Job = Box<dyn FnOnce() + Send>;

/// What the player has to be told.
pub enum Trouble {
    NotSaved(String),
    /// Whole sentences.
    Warning(String),
}

impl From<StorageError> for Trouble {
    fn from(error: StorageError) -> Self {
        Self::NotSaved(error.to_string())
    }
}

pub struct Writer {
    storage: Storage,
    /// A page has no threads, and its storage does not wait for the disk.
    jobs: Option<Sender<Job>>,
    troubles: (Sender<Trouble>, Receiver<Trouble>),
}

impl Writer {
    pub fn new(storage: Storage) -> Self {
        let jobs = (!IS_WEB).then(|| {
            let (jobs, waiting) = channel::<Job>();
            std::thread::spawn(move || waiting.into_iter().for_each(|job| job()));
            jobs
        });
        Self { storage, jobs, troubles: channel() }
    }

    pub fn post(&self, work: impl FnOnce(&Storage) -> Result<(), Trouble> + Send + 'static) {
        let (storage, troubles) = (self.storage.clone(), self.troubles.0.clone());
        let job = move || _ = work(&storage).map_err(|trouble| troubles.send(trouble));
        match &self.jobs {
            Some(jobs) => _ = jobs.send(Box::new(job)),
            None => job(),
        }
    }

    /// The storage, once all that was posted is in it.
    pub fn settled(&self) -> &Storage {
        if let Some(jobs) = &self.jobs {
            let (done, wait) = channel();
            _ = jobs.send(Box::new(move || _ = done.send(())));
            _ = wait.recv();
        }
        &self.storage
    }

    /// For one that came of reading.
    pub fn report(&self, trouble: Trouble) {
        _ = self.troubles.0.send(trouble);
    }

    pub fn next_trouble(&self) -> Option<Trouble> {
        self.troubles.1.try_recv().ok()
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.settled();
    }
}
