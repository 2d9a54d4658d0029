//! Clones of the state, kept at even steps while a replay plays, so that a seek plays only from the nearest.

use super::tape::Cursor;
use crate::sim::State;

/// Steps between keyframes, until they outgrow the budget.
const FIRST_PERIOD: u32 = 30;
const BUDGET_BYTES: usize = 96 << 20;

pub struct Keyframe {
    pub step: u32,
    pub cursors: Vec<Cursor>,
    pub state: State,
}

pub struct Keyframes {
    /// In order of step.
    list: Vec<Keyframe>,
    period: u32,
    bytes: usize,
    budget: usize,
}

impl Default for Keyframes {
    fn default() -> Self {
        Self::with_budget(BUDGET_BYTES)
    }
}

impl Keyframes {
    pub fn with_budget(budget: usize) -> Self {
        Self { list: Vec::new(), period: FIRST_PERIOD, bytes: 0, budget }
    }

    /// Keeps a step if it is due and new. Past the budget every second keyframe goes, but never the first.
    pub fn offer(&mut self, step: u32, cursors: &[Cursor], state: &State) {
        if !step.is_multiple_of(self.period) || self.list.last().is_some_and(|last| last.step >= step) {
            return;
        }
        self.bytes += state.bytes();
        self.list.push(Keyframe { step, cursors: cursors.to_vec(), state: state.clone() });
        while self.bytes > self.budget && self.list.len() > 1 {
            self.period *= 2;
            self.list.retain(|keyframe| keyframe.step.is_multiple_of(self.period));
            self.bytes = self.list.iter().map(|keyframe| keyframe.state.bytes()).sum();
        }
    }

    pub fn at_or_before(&self, step: u32) -> Option<&Keyframe> {
        self.list[..self.list.partition_point(|keyframe| keyframe.step <= step)].last()
    }
}
