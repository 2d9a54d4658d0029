//! `leftovers.json`: what the latest win of each of a pack's nights left to the next. It is a file apart from
//! `save.json`, which a version of the game from before packs can therefore still read.

use super::file::{FORMAT, parse_versioned};
use super::writer::Trouble;
use crate::platform::{Storage, date};
use crate::sim::{Belongings, Carried};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const NAME: &str = "leftovers.json";

/// By the key of the night that was won.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Leftovers(BTreeMap<String, Left>);

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Left {
    /// Milliseconds since 1970.
    pub saved_at: u64,
    money: u32,
    players: Vec<StoredBelongings>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredBelongings {
    boons: Vec<String>,
    weapons: Vec<(String, Option<u32>)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct LeftoversFile {
    format: u64,
    nights: Leftovers,
}

impl Left {
    pub fn now(Carried { money, players }: Carried) -> Self {
        let store = |Belongings { boons, weapons }| StoredBelongings { boons, weapons };
        Self { saved_at: date(), money, players: players.into_iter().map(store).collect() }
    }

    pub fn carried(&self) -> Carried {
        let load = |StoredBelongings { boons, weapons }| Belongings { boons, weapons };
        Carried { money: self.money, players: self.players.iter().cloned().map(load).collect() }
    }
}

impl Leftovers {
    /// A file that cannot be used counts as empty here, and is set aside before it would be written over.
    pub(super) fn read(storage: &Storage) -> Self {
        storage.read(NAME).ok().flatten().and_then(|bytes| parse(&bytes)).unwrap_or_default()
    }

    /// Joins them to what another copy of the game has written.
    pub(super) fn write(mut self, storage: &Storage) -> Result<(), Trouble> {
        if storage.read(NAME)?.is_some_and(|bytes| parse(&bytes).is_none()) {
            storage.set_aside(NAME)?;
        }
        Ok(storage.update(NAME, |stored| {
            self.merge(stored.and_then(parse).unwrap_or_default());
            serde_json::to_vec_pretty(&LeftoversFile { format: FORMAT, nights: self }).ok()
        })?)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn of(&self, night: &str) -> Carried {
        self.0.get(night).map(Left::carried).unwrap_or_default()
    }

    pub(super) fn record(&mut self, night: &str, carried: Carried) {
        self.0.insert(night.into(), Left::now(carried));
    }

    /// Takes the later of each.
    pub(super) fn merge(&mut self, other: Self) {
        for (night, left) in other.0 {
            if self.0.get(&night).is_none_or(|ours| ours.saved_at < left.saved_at) {
                self.0.insert(night, left);
            }
        }
    }
}

fn parse(bytes: &[u8]) -> Option<Leftovers> {
    Some(parse_versioned::<LeftoversFile>(str::from_utf8(bytes).ok()?).ok()?.nights)
}
