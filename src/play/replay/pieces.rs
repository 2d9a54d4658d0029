//! A replay a minute at a time, so that saving a night as it is played costs the same however long it has run.
//!
//! Piece `n` holds the steps from minute `n` to wherever the night had got to, as a replay with no level.

use super::recording::{DIGEST_PERIOD, Replay};
use super::tape::{PIECE_STEPS, Tape};
use crate::content::Source;
use crate::sim::{Carried, Setup};

const DIGESTS_A_PIECE: u32 = PIECE_STEPS / DIGEST_PERIOD;

impl Replay {
    /// The piece in which the step after this many lies.
    pub fn piece_after(steps: u32) -> u32 {
        steps / PIECE_STEPS
    }

    /// It must have been recorded by this build, and have reached the piece.
    pub(super) fn piece(&self, piece: u32) -> Replay {
        let from = |tape: &Tape| {
            let mut rest = Tape::default();
            rest.extend(tape.commands_from(piece));
            rest
        };
        Replay {
            game: self.game.clone(),
            source: Source::default(),
            setup: Setup { towers: Vec::new(), carried: Carried::default(), ..self.setup.clone() },
            tapes: self.tapes.iter().map(from).collect(),
            fingerprints: self.fingerprints[(piece * PIECE_STEPS) as usize..].to_vec(),
            digests: self.digests[(piece * DIGESTS_A_PIECE) as usize..].to_vec(),
            final_digest: self.final_digest,
        }
    }

    /// Adds the steps of a piece that it lacks. Says whether the piece fits: it leaves no gap, and the overlap agrees.
    pub fn append(&mut self, number: u32, piece: &Replay) -> bool {
        let start = number.saturating_mul(PIECE_STEPS) as usize;
        let (Some(overlap), Some(digests)) =
            (self.fingerprints.get(start..), self.digests.get(start / DIGEST_PERIOD as usize..))
        else {
            return false;
        };
        let is_whole = |replay: &Replay| replay.final_digest.is_some() && !replay.digests.is_empty();
        let agrees = overlap.iter().zip(&piece.fingerprints).all(|(ours, theirs)| ours == theirs)
            && digests.first() == piece.digests.first();
        let is_in_limit = start + piece.fingerprints.len() <= Self::MOST_STEPS as usize;
        if !(is_whole(self) && is_whole(piece) && agrees && is_in_limit && self.tapes.len() == piece.tapes.len()) {
            return false;
        }
        let (steps_held, digests_held) = (overlap.len(), digests.len());
        if piece.fingerprints.len() > steps_held {
            for (tape, more) in self.tapes.iter_mut().zip(&piece.tapes) {
                tape.extend(more.commands().skip(steps_held));
            }
            self.fingerprints.extend(&piece.fingerprints[steps_held..]);
            self.digests.extend(&piece.digests[digests_held..]);
            self.final_digest = piece.final_digest;
        }
        true
    }
}
