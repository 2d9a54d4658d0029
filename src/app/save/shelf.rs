//! The nights that are kept, finished or not. Each has names of its own, so no copy of the game writes over another's.
//!
//! ```text
//! night-ID.json      its summary, which is all that a list reads
//! night-ID.replay    a replay of it
//! night-ID.N.piece   the steps from minute N on, which that replay may lack
//! ```

use super::file::{FORMAT, parse_versioned};
use super::{Score, VigilId};
use crate::platform::{Storage, StorageError, date, now};
use crate::play::Replay;
use serde::{Deserialize, Serialize};
use std::num::NonZeroU8;

/// Beside these, each level keeps its best night and the one that can be continued.
pub const LATEST_KEPT: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct NightId(u64);

impl NightId {
    /// From the date and a finer clock that began with this run, and small enough for any reader of JSON.
    pub fn fresh() -> Self {
        Self((date() << 10) + (now().as_micros() as u64 & 1023))
    }

    pub(super) fn number(self) -> u64 {
        self.0
    }

    fn name(self, extension: impl std::fmt::Display) -> String {
        format!("night-{:x}.{extension}", self.0)
    }

    fn of_summary(name: &str) -> Option<Self> {
        let id = Self(u64::from_str_radix(name.strip_prefix("night-")?.strip_suffix(".json")?, 16).ok()?);
        (id.name("json") == name).then_some(id)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Unfinished,
    Won,
    Lost,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// The level's own name.
    pub title: String,
    /// Its key, if it is a night of a pack or of the built-in campaign.
    pub night: Option<String>,
    pub difficulty: String,
    pub outcome: Outcome,
    pub wave: u32,
    pub seconds: u32,
    /// `None` unless it was played from the first wave, with no enemies added.
    pub score: Option<Score>,
    /// Milliseconds since 1970.
    pub saved_at: u64,
    /// How many wardens it has beside the first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub friends: Option<NonZeroU8>,
    /// The Vigil that it belongs to, and which of its nights it is, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub vigil: Option<(VigilId, usize)>,
}

impl Summary {
    fn is_same_level(&self, other: &Self) -> bool {
        self.night == other.night && (self.night.is_some() || self.title == other.title)
    }
}

#[derive(Serialize, Deserialize)]
struct SummaryFile {
    format: u64,
    #[serde(flatten)]
    summary: Summary,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub id: NightId,
    pub summary: Summary,
}

#[derive(Default)]
pub struct Shelf {
    /// The newest first.
    pub entries: Vec<Entry>,
    /// These are kept and deleted with their Vigil, and are never listed alone.
    pub of_vigils: Vec<Entry>,
}

impl Shelf {
    /// A summary that cannot be read, such as a newer version's, is left alone with its night.
    pub fn read(storage: &Storage) -> Self {
        let read = |name: String| {
            let id = NightId::of_summary(&name)?;
            let file: SummaryFile = parse_versioned(str::from_utf8(&storage.read(&name).ok()??).ok()?).ok()?;
            Some(Entry { id, summary: file.summary })
        };
        let mut entries: Vec<Entry> = storage.names().into_iter().filter_map(read).collect();
        entries.sort_by_key(|entry| std::cmp::Reverse((entry.summary.saved_at, entry.id)));
        let (entries, of_vigils) = entries.into_iter().partition(|entry| entry.summary.vigil.is_none());
        Self { entries, of_vigils }
    }

    pub fn all(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().chain(&self.of_vigils)
    }

    /// There are two where two copies of the game have played it. First is one that has ended, or else got further.
    pub fn tries_at(&self, vigil: VigilId, night: usize) -> Vec<NightId> {
        let mut tries: Vec<_> =
            self.of_vigils.iter().filter(|entry| entry.summary.vigil == Some((vigil, night))).collect();
        tries.sort_by_key(|Entry { summary, .. }| (summary.outcome == Outcome::Unfinished, u32::MAX - summary.seconds));
        tries.into_iter().map(|entry| entry.id).collect()
    }

    /// What the title offers. A lost night can be tried again from its wave, until another is played.
    pub fn to_continue(&self) -> Option<&Entry> {
        let just_lost = self.entries.first().filter(|entry| entry.summary.outcome == Outcome::Lost);
        just_lost.or_else(|| self.entries.iter().find(|entry| self.is_waiting(entry)))
    }

    /// Whether it is unfinished, and its level has not been played since.
    fn is_waiting(&self, entry: &Entry) -> bool {
        entry.summary.outcome == Outcome::Unfinished && self.of_level(entry).next() == Some(entry)
    }

    /// Of those that score alike, the first to do so.
    pub fn is_best(&self, entry: &Entry) -> bool {
        entry.summary.score > Some(Score::default())
            && self.of_level(entry).max_by_key(|other| other.summary.score) == Some(entry)
    }

    fn of_level(&self, entry: &Entry) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|other| other.summary.is_same_level(&entry.summary))
    }
}

pub fn has(storage: &Storage, id: NightId) -> bool {
    storage.names().contains(&id.name("json"))
}

/// The summary goes last, so that whatever is listed can be opened.
pub fn write_whole(storage: &Storage, entry: &Entry, replay: &[u8]) -> Result<(), StorageError> {
    let is_new = !has(storage, entry.id);
    let written = storage.write(&entry.id.name(Replay::EXTENSION), replay).and_then(|()| write_summary(storage, entry));
    match written {
        Ok(()) => remove_files(storage, entry.id, "piece"),
        Err(_) if is_new => remove(storage, entry.id).and(written),
        Err(_) => written,
    }
}

pub fn write_piece(storage: &Storage, entry: &Entry, number: u32, piece: &Replay) -> Result<(), StorageError> {
    storage.write(&entry.id.name(format_args!("{number}.piece")), &piece.to_bytes())?;
    write_summary(storage, entry)
}

fn write_summary(storage: &Storage, Entry { id, summary }: &Entry) -> Result<(), StorageError> {
    let file = SummaryFile { format: FORMAT, summary: summary.clone() };
    storage.write(&id.name("json"), &serde_json::to_vec_pretty(&file).expect("a summary holds only text and numbers"))
}

/// The night as far as its pieces join up.
pub fn load(storage: &Storage, id: NightId) -> Result<Replay, String> {
    let name = id.name(Replay::EXTENSION);
    let bytes = storage.read(&name).map_err(|error| error.to_string())?;
    let bytes = bytes.ok_or("That night has been continued or deleted in another copy of the game.")?;
    let mut replay = Replay::from_bytes(&bytes).map_err(|cause| format!("{}: {cause}", storage.place(&name)))?;
    for number in Replay::piece_after(replay.steps()).. {
        let piece = storage.read(&id.name(format_args!("{number}.piece"))).map_err(|error| error.to_string())?;
        if !piece.and_then(|bytes| Replay::from_bytes(&bytes).ok()).is_some_and(|piece| replay.append(number, &piece)) {
            break;
        }
    }
    Ok(replay)
}

/// The summary goes last, so that a night that is only half removed is still listed, and can be deleted again.
pub fn remove(storage: &Storage, id: NightId) -> Result<(), StorageError> {
    ["piece", Replay::EXTENSION, "json"].into_iter().try_for_each(|extension| remove_files(storage, id, extension))
}

fn remove_files(storage: &Storage, id: NightId, extension: &str) -> Result<(), StorageError> {
    let is_meant = |name: &&String| name.starts_with(&id.name("")) && name.ends_with(extension);
    storage.names().iter().filter(is_meant).try_for_each(|name| storage.remove(name))
}

pub fn remove_oldest(storage: &Storage) -> Result<(), StorageError> {
    let (shelf, names) = (Shelf::read(storage), storage.names());
    let older =
        shelf.entries.iter().skip(LATEST_KEPT).filter(|entry| !shelf.is_best(entry) && !shelf.is_waiting(entry));
    let is_orphan = |entry: &&Entry| entry.summary.vigil.is_some_and(|(vigil, _)| !vigil.is_among(&names));
    older.chain(shelf.of_vigils.iter().filter(is_orphan)).try_for_each(|entry| remove(storage, entry.id))
}
