//! `journal.json`: the feats earned, what has been met, and how far up the ladder of curses the player may go.
//! It only ever grows, so two copies of it join without loss.

use super::VigilId;
use super::file::{self, FORMAT, parse_versioned};
use super::writer::Trouble;
use crate::app::feats::Feat;
use crate::platform::Storage;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

const NAME: &str = "journal.json";
const WHAT: &str = "Your journal of feats";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Journal {
    format: u64,
    /// Each with the Vigil in which it was earned, if it was in one.
    feats: BTreeMap<String, Option<VigilId>>,
    /// As in `actor/ghoul`.
    met: BTreeSet<String>,
    /// The highest that may be chosen.
    pub rung: u8,
}

/// The tables whose names the journal keeps apart.
#[derive(Clone, Copy)]
pub enum Table {
    Actor,
    Gun,
    Buff,
}

impl Table {
    pub fn key(self, name: &str) -> String {
        format!("{}/{name}", ["actor", "gun", "buff"][self as usize])
    }
}

impl Default for Journal {
    fn default() -> Self {
        Self { format: FORMAT, feats: BTreeMap::new(), met: BTreeSet::new(), rung: 0 }
    }
}

impl Journal {
    /// A file that cannot be used is set aside.
    pub(super) fn read(storage: &Storage) -> Result<Self, Trouble> {
        file::read_with(storage, NAME, WHAT, parse).map(Option::unwrap_or_default)
    }

    /// Joins it to what another copy of the game has written.
    pub(super) fn write(mut self, storage: &Storage) -> Result<(), Trouble> {
        let read = Self::read(storage);
        if !matches!(read, Err(Trouble::NotSaved(_))) {
            storage.update(NAME, |stored| {
                self.merge(stored.and_then(|bytes| parse(bytes).ok()).unwrap_or_default());
                serde_json::to_vec_pretty(&self).ok()
            })?;
        }
        read.map(drop)
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn has_earned(&self, feat: &Feat) -> bool {
        self.feats.contains_key(&feat.name)
    }

    pub fn earned_in(&self, vigil: VigilId) -> impl Iterator<Item = &'static Feat> {
        Feat::all().iter().filter(move |feat| self.feats.get(&feat.name) == Some(&Some(vigil)))
    }

    /// The feat that this warden or boon waits for.
    pub fn lock_on(&self, name: &str) -> Option<&'static Feat> {
        Feat::all().iter().find(|feat| !self.has_earned(feat) && feat.opens.iter().any(|opened| opened == name))
    }

    pub fn has_met(&self, table: Table, name: &str) -> bool {
        self.met.contains(&table.key(name))
    }

    /// Returns whether that is news.
    pub fn earn(&mut self, feat: &Feat, vigil: Option<VigilId>) -> bool {
        let is_news = !self.has_earned(feat);
        self.feats.entry(feat.name.clone()).or_insert(vigil);
        is_news
    }

    /// Takes a [`Table::key`], and returns whether it is news.
    pub fn meet(&mut self, key: String) -> bool {
        self.met.insert(key)
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.feats.extend(other.feats);
        self.met.extend(other.met);
        self.rung = self.rung.max(other.rung);
    }
}

fn parse(bytes: &[u8]) -> Result<Journal, String> {
    parse_versioned(&file::text_of(bytes)?)
}
