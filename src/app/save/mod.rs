//! Settings and progress, kept between runs. Whatever goes wrong, play goes on and nothing stored is overwritten unread.

mod progress;
mod settings;

pub use progress::{Progress, Score};
pub use settings::{Settings, fraction};

use crate::content::decode;
use crate::platform::Storage;
use serde::{Deserialize, Serialize};

const NAME: &str = "save.json";
const FORMAT: u64 = 1;

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SaveFile {
    format: u64,
    #[serde(default)]
    settings: Settings,
    #[serde(default)]
    progress: Progress,
}

pub struct Save {
    pub settings: Settings,
    pub progress: Progress,
    /// For the player, who has not yet been told.
    pub warning: Option<String>,
    storage: Storage,
    /// As they were when last read or written.
    flushed: (Settings, Progress),
    has_failed: bool,
}

impl Save {
    pub fn load(storage: Storage) -> Self {
        let (settings, progress) = Default::default();
        let mut save =
            Self { settings, progress, warning: None, storage, flushed: Default::default(), has_failed: false };
        match save.storage.read(NAME).map(|bytes| bytes.as_deref().map(parse)) {
            Ok(None) => {}
            Ok(Some(Ok(file))) => (save.settings, save.progress) = (file.settings, file.progress),
            Ok(Some(Err(fault))) => _ = save.set_aside(&fault),
            Err(error) => save.fail(&error),
        }
        save.flushed = (save.settings.clone(), save.progress.clone());
        save
    }

    /// Writes what has changed, merged with whatever another copy of the game has written meanwhile.
    pub fn flush(&mut self) {
        if (&self.settings, &self.progress) == (&self.flushed.0, &self.flushed.1) {
            return;
        }
        if let Some(fault) = self.write()
            && self.set_aside(&fault)
        {
            self.write();
        }
    }

    /// Returns the fault of a stored file that is in the way.
    fn write(&mut self) -> Option<String> {
        let mut fault = None;
        let written = self.storage.update(NAME, |stored| {
            let stored = stored.map(parse).transpose().map_err(|cause| fault = Some(cause)).ok()?;
            let mut settings = self.settings.clone();
            if let Some(stored) = stored {
                self.progress.merge(&stored.progress);
                if settings == self.flushed.0 {
                    settings = stored.settings;
                }
            }
            serde_json::to_vec_pretty(&SaveFile { format: FORMAT, settings, progress: self.progress.clone() }).ok()
        });
        match written {
            Ok(()) if fault.is_none() => self.flushed = (self.settings.clone(), self.progress.clone()),
            Ok(()) => {}
            Err(error) => self.fail(&error),
        }
        fault
    }

    fn set_aside(&mut self, fault: &str) -> bool {
        let moved = self.storage.set_aside(NAME);
        match &moved {
            Ok(place) => self.warning = Some(format!("Your save {fault}. It has been kept as {place}.")),
            Err(error) => self.fail(&format!("the save {fault}, and cannot be set aside: {error}")),
        }
        moved.is_ok()
    }

    fn fail(&mut self, cause: &dyn std::fmt::Display) {
        if !std::mem::replace(&mut self.has_failed, true) {
            self.warning = Some(format!("You can play, but progress is not being saved ({cause})."));
        }
    }
}

/// The error completes the sentence "Your save …".
fn parse(bytes: &[u8]) -> Result<SaveFile, String> {
    #[derive(Deserialize)]
    struct Version {
        format: u64,
    }
    let damaged = |cause: &dyn std::fmt::Display| format!("is damaged ({cause})");
    let text = decode(NAME, bytes).map_err(|_| damaged(&"it is not text"))?;
    match serde_json::from_str::<Version>(&text).map_err(|error| damaged(&error))?.format {
        FORMAT => {}
        0 => return Err(damaged(&"there is no format 0")),
        newer => return Err(format!("is from a newer version of the game (format {newer})")),
    }
    let file: SaveFile = serde_json::from_str(&text).map_err(|error| damaged(&error))?;
    file.settings.check().map_err(|cause| damaged(&cause))?;
    Ok(file)
}

/// A save as the game would write it back, if it can be read.
#[cfg(fuzzing)]
pub fn rewrite_save(bytes: &[u8]) -> Option<Vec<u8>> {
    serde_json::to_vec(&parse(bytes).ok()?).ok()
}

#[cfg(test)]
mod tests;
