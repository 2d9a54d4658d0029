//! `save.json`: the settings and the scores. Nothing stored is overwritten unread.

use super::writer::Trouble;
use super::{Progress, Settings};
use crate::content::decode;
use crate::platform::Storage;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub const NAME: &str = "save.json";
const WHAT: &str = "Your save";
pub const FORMAT: u64 = 1;

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SaveFile {
    format: u64,
    #[serde(default)]
    pub settings: Settings,
    #[serde(default)]
    pub progress: Progress,
}

/// A file that cannot be used is set aside.
pub fn read(storage: &Storage) -> Result<SaveFile, Trouble> {
    read_with(storage, NAME, WHAT, parse).map(Option::unwrap_or_default)
}

/// The same for any file. `what` begins a sentence about it, which the error of `parse` completes.
pub fn read_with<T>(
    storage: &Storage,
    name: &str,
    what: &str,
    parse: fn(&[u8]) -> Result<T, String>,
) -> Result<Option<T>, Trouble> {
    storage.read(name)?.as_deref().map(parse).transpose().map_err(|fault| set_aside(storage, name, what, &fault))
}

/// Writes the scores, and the settings that differ from `before`, over whatever another copy of the game has written.
pub fn write(storage: &Storage, before: &Settings, settings: &Settings, progress: &Progress) -> Result<(), Trouble> {
    let mut fault = None;
    storage.update(NAME, |stored| {
        let stored = stored.map(parse).transpose().map_err(|cause| fault = Some(cause)).ok()?;
        let mut file = SaveFile { format: FORMAT, settings: settings.clone(), progress: progress.clone() };
        if let Some(stored) = stored {
            file.progress.merge(&stored.progress);
            file.settings = stored.settings.with_changes(before, settings);
        }
        serde_json::to_vec_pretty(&file).ok()
    })?;
    let Some(fault) = fault else { return Ok(()) };
    let trouble = set_aside(storage, NAME, WHAT, &fault);
    if matches!(trouble, Trouble::Warning(_)) {
        write(storage, before, settings, progress)?;
    }
    Err(trouble)
}

fn set_aside(storage: &Storage, name: &str, what: &str, fault: &str) -> Trouble {
    match storage.set_aside(name) {
        Ok(place) => Trouble::Warning(format!("{what} {fault}. It has been kept as {place}.")),
        Err(error) => Trouble::NotSaved(format!("{name} {fault}, and cannot be set aside: {error}")),
    }
}

/// The error completes the sentence "Your save …".
pub fn parse(bytes: &[u8]) -> Result<SaveFile, String> {
    let file: SaveFile = parse_versioned(&text_of(bytes)?)?;
    file.settings.check().map_err(damaged)?;
    Ok(file)
}

pub fn text_of(bytes: &[u8]) -> Result<String, String> {
    decode(NAME, bytes).map_err(|_| damaged("it is not text"))
}

pub fn parse_versioned<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    #[derive(Deserialize)]
    struct Version {
        format: u64,
    }
    match serde_json::from_str::<Version>(text).map_err(damaged)?.format {
        FORMAT => serde_json::from_str(text).map_err(damaged),
        0 => Err(damaged("there is no format 0")),
        newer => Err(format!("is from a newer version of the game (format {newer})")),
    }
}

pub fn damaged(cause: impl std::fmt::Display) -> String {
    format!("is damaged ({cause})")
}
