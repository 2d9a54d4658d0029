//! Hands out a replay's commands again, for a new session to play forward to where the night was left.

use super::recording::Replay;
use super::tape::Cursor;
use crate::sim::CommandList;

pub struct CatchUp {
    replay: Replay,
    cursors: Vec<Cursor>,
    position: u32,
}

impl CatchUp {
    pub fn new(replay: Replay) -> Self {
        Self { cursors: vec![Cursor::default(); replay.tapes.len()], replay, position: 0 }
    }

    /// From 0 to 1.
    pub fn share_done(&self) -> f32 {
        self.position as f32 / self.replay.steps().max(1) as f32
    }

    /// Whether the new session's recording shows the night that was saved.
    pub fn matches(&self, again: &Replay) -> bool {
        again.fingerprints == self.replay.fingerprints
            && self.replay.final_digest.is_none_or(|digest| again.final_digest == Some(digest))
    }
}

impl Iterator for CatchUp {
    type Item = CommandList;

    fn next(&mut self) -> Option<CommandList> {
        // The step that crashed is on the tape, and would crash again.
        if self.position as usize == self.replay.fingerprints.len() {
            return None;
        }
        self.position += 1;
        self.replay.read(&mut self.cursors)
    }
}
