//! The best that the player has done on each night, at each difficulty.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Better is greater: by stars, then waves, then kills.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Score {
    /// None for a night that was not won.
    pub stars: u8,
    pub waves: u32,
    pub kills: u32,
}

/// By the night's key, then by difficulty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress(BTreeMap<String, BTreeMap<String, Score>>);

impl Progress {
    pub fn best(&self, night: &str, difficulty: &str) -> Option<Score> {
        self.0.get(night)?.get(difficulty).copied()
    }

    /// At any difficulty.
    pub fn best_of_all(&self, night: &str) -> Option<Score> {
        self.0.get(night)?.values().copied().max()
    }

    pub fn has_won(&self, night: &str) -> bool {
        self.best_of_all(night).is_some_and(|score| score.stars > 0)
    }

    /// How many of these nights are won, counting from the first.
    pub fn reached(&self, nights: &[String]) -> usize {
        nights.iter().rposition(|night| self.has_won(night)).map_or(0, |last| last + 1)
    }

    /// Returns whether it is a new best.
    pub fn record(&mut self, night: &str, difficulty: &str, score: Score) -> bool {
        let is_best = score > self.best(night, difficulty).unwrap_or_default();
        if is_best {
            self.0.entry(night.into()).or_default().insert(difficulty.into(), score);
        }
        is_best
    }

    pub(super) fn merge(&mut self, other: &Self) {
        for (night, scores) in &other.0 {
            for (difficulty, &score) in scores {
                self.record(night, difficulty, score);
            }
        }
    }
}
