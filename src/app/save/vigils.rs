//! `vigil-ID.json`: one Vigil, with its choices and what came of each night. The nights themselves lie on the shelf.

use super::NightId;
use super::file::{self, FORMAT, damaged, parse_versioned};
use super::leftovers::Left;
use super::writer::Trouble;
use crate::platform::{Storage, StorageError};
use crate::play::{Terms, Vigil};
use crate::sim::Carried;
use serde::{Deserialize, Serialize};

/// Beside these, the latest two that wait, the latest daily and the latest that was won are kept.
const LATEST_KEPT: usize = 3;
/// Far more than a Vigil's record comes to. A screen lays it out in every frame.
const MOST_BYTES: usize = 64 << 10;
const WHAT: &str = "The record of a Vigil";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct VigilId(NightId);

impl VigilId {
    fn name(self) -> String {
        format!("vigil-{:x}.json", self.0.number())
    }

    /// Even if it has been set aside.
    pub(super) fn is_among(self, names: &[String]) -> bool {
        names.iter().any(|name| name.starts_with(&self.name()))
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VigilRecord {
    format: u64,
    pub id: VigilId,
    pub terms: Terms,
    /// Of each night that has begun.
    choices: Vec<u8>,
    /// What the last night to end left, and when anything here last changed.
    left: Left,
    /// Those that have ended.
    pub nights: Vec<NightRecord>,
    pub ending: Option<Ending>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NightRecord {
    /// Its place on the shelf. A bot's night has none.
    pub replay: Option<NightId>,
    pub title: String,
    pub wave: u32,
    pub kills: u32,
    pub seconds: u32,
    pub rounds: u64,
    pub wasted: u64,
    /// The damage of each of our weapons, by its title.
    pub dealt: Vec<(String, u64)>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Won,
    /// With the cause.
    Lost(String),
}

impl VigilRecord {
    pub fn new(terms: Terms) -> Self {
        let (id, left) = (VigilId(NightId::fresh()), Left::now(Carried::default()));
        Self { format: FORMAT, id, terms, choices: Vec::new(), left, nights: Vec::new(), ending: None }
    }

    /// As it stood before the first of its nights that has not ended.
    pub fn vigil(&self) -> Vigil {
        let choices = self.choices[..self.nights.len()].to_vec();
        Vigil { terms: self.terms.clone(), choices, carried: self.left.carried() }
    }

    pub fn follow(&mut self, Vigil { choices, carried, .. }: Vigil) {
        (self.choices, self.left) = (choices, Left::now(carried));
    }

    /// The offer that was taken for the night under way, if one is.
    pub fn choice_in_play(&self) -> Option<u8> {
        self.choices.get(self.nights.len()).copied()
    }

    /// The one under way or to come, or else the last, from 1.
    pub fn night(&self) -> usize {
        self.nights.len() + usize::from(self.ending.is_none())
    }

    /// Milliseconds since 1970.
    pub fn saved_at(&self) -> u64 {
        self.left.saved_at
    }

    /// Whether `later` is this very run, as far on or further. Nothing else may be written over it, so no second
    /// copy of the game and no import can undo a loss.
    pub fn leads_to(&self, later: &Self) -> bool {
        let replays = |record: &Self| record.nights.iter().map(|night| night.replay).collect::<Vec<_>>();
        later.choices.starts_with(&self.choices)
            && replays(later).starts_with(&replays(self))
            && (self.ending.is_none() || self.ending == later.ending)
    }

    /// The error completes the sentence "It …".
    pub(super) fn check(&self) -> Result<(), String> {
        let under_way = self.choices.len().checked_sub(self.nights.len());
        let is_in_step = under_way == Some(0) || under_way == Some(1) && self.ending.is_none();
        if self.format != FORMAT {
            Err(format!("is from another version of the game (format {})", self.format))
        } else if !is_in_step || self.ending.is_some() && self.nights.is_empty() {
            Err(damaged("its choices do not fit its nights"))
        } else if !self.terms.warden.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
            // Sharing writes it into a link or a command.
            Err(damaged("its warden is no built-in one"))
        } else if self.to_bytes().len() > MOST_BYTES {
            Err(damaged("it is too long"))
        } else {
            Ok(())
        }
    }

    fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("a record holds only text and numbers")
    }
}

/// The newest first. One that cannot be used is set aside, and `report` is told.
pub fn read_all(storage: &Storage, mut report: impl FnMut(Trouble)) -> Vec<VigilRecord> {
    let names = storage.names().into_iter().filter(|name| name.starts_with("vigil-") && name.ends_with(".json"));
    let mut records = Vec::new();
    for name in names {
        match file::read_with(storage, &name, WHAT, parse) {
            // A copy that a file manager has made would come back each time that the Vigil was deleted.
            Ok(record) => records.extend(record.filter(|record| record.id.name() == name)),
            Err(trouble) => report(trouble),
        }
    }
    records.sort_by_key(|record| std::cmp::Reverse((record.saved_at(), record.id.0)));
    records
}

/// It does nothing if what is stored does not lead to it.
pub fn write(storage: &Storage, record: &VigilRecord) -> Result<(), StorageError> {
    storage.update(&record.id.name(), |stored| {
        let may_replace = stored.is_none_or(|bytes| parse(bytes).is_ok_and(|stored| stored.leads_to(record)));
        may_replace.then(|| record.to_bytes())
    })
}

/// Its nights are then nobody's, and the shelf lets them go.
pub fn remove(storage: &Storage, id: VigilId) -> Result<(), StorageError> {
    storage.remove(&id.name())
}

/// Of these, the newest first, those that are no longer kept.
pub fn oldest(records: &[VigilRecord]) -> impl Iterator<Item = VigilId> {
    // Two, so that one which was put aside outlasts any number that are begun and lost after it.
    let waiting = records.iter().filter(|record| record.ending.is_none() && !record.terms.is_daily).take(2);
    let daily = records.iter().find(|record| record.terms.is_daily);
    let won = records.iter().find(|record| record.ending == Some(Ending::Won));
    let kept: Vec<_> = waiting.chain(daily).chain(won).map(|record| record.id).collect();
    records.iter().skip(LATEST_KEPT).map(|record| record.id).filter(move |id| !kept.contains(id))
}

fn parse(bytes: &[u8]) -> Result<VigilRecord, String> {
    let record: VigilRecord = parse_versioned(&file::text_of(bytes)?)?;
    record.check().map(|()| record)
}
