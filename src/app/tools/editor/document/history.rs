//! Undo and redo, as whole versions.

use super::Contents;
use std::collections::VecDeque;

/// The oldest steps are forgotten past this.
const MOST_BYTES: usize = 64 << 20;

pub struct Version {
    pub contents: Contents,
    /// Of a pack, the one that was open, so that an undo shows what it has changed.
    pub night: String,
}

#[derive(Default)]
pub struct History {
    past: VecDeque<Version>,
    future: Vec<Version>,
    /// Whether the next change joins the last in one step of undo, as the moves of one drag do.
    is_mid_step: bool,
}

impl History {
    pub fn note_change(&mut self, before: Version) {
        self.future.clear();
        if !std::mem::replace(&mut self.is_mid_step, true) {
            self.past.push_back(before);
            while self.past.iter().map(|version| version.contents.weight()).sum::<usize>() > MOST_BYTES {
                self.past.pop_front();
            }
        }
    }

    pub fn end_step(&mut self) {
        self.is_mid_step = false;
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self, present: Version) -> Option<Version> {
        self.end_step();
        self.past.pop_back().inspect(|_| self.future.push(present))
    }

    pub fn redo(&mut self, present: Version) -> Option<Version> {
        self.end_step();
        self.future.pop().inspect(|_| self.past.push_back(present))
    }
}
