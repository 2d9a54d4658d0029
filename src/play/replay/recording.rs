//! A replay in memory, whichever format it was read from.

use std::fmt;

use super::tape::{Cursor, MAX_STEPS, Tape};
use crate::content::{Diagnostics, Level, Source, load};
use crate::sim::{CommandList, Order, Setup};

pub const GAME_VERSION: &str = env!("CARGO_PKG_VERSION");
/// Steps between digests. It is part of the file format.
pub const DIGEST_PERIOD: u32 = 60;

/// A step is one call of the tick. Nearly all move time on; choosing a boon and voting may not.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    /// The version of the game that recorded it.
    pub(super) game: String,
    pub(super) source: Source,
    pub(super) setup: Setup,
    /// One for each player, all of one length.
    pub(super) tapes: Vec<Tape>,
    /// After each step that finished.
    pub(super) fingerprints: Vec<u8>,
    /// Before the first step, and after every [`DIGEST_PERIOD`]. Format 1 has none.
    pub(super) digests: Vec<u64>,
    /// After the last step, unless the game crashed.
    pub(super) final_digest: Option<u64>,
}

impl Replay {
    pub const EXTENSION: &str = "replay";
    pub const MOST_STEPS: u32 = MAX_STEPS;
    /// Both packed and unpacked.
    pub const MOST_BYTES: usize = 64 << 20;

    pub fn steps(&self) -> u32 {
        self.tapes[0].steps()
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Its level, once that is known to take every command on the tapes.
    pub fn load_level(&self) -> Result<Level, ReplayError> {
        let level = load(&self.source).map_err(ReplayError::Level)?.level;
        let is_unknown = |order| matches!(order, Order::Build { kind, .. } if kind.index() >= level.kinds.len());
        if self.orders().any(is_unknown) {
            return Err(ReplayError::Damaged("it builds a tower that its level does not have"));
        }
        Ok(level)
    }

    /// Whether it was played straight through, with no restart and none of the profiler's enemies.
    pub fn is_one_fair_try(&self) -> bool {
        !self.orders().any(|order| matches!(order, Order::RestartWave | Order::Stress(_)))
    }

    fn orders(&self) -> impl Iterator<Item = Order> {
        self.tapes.iter().flat_map(Tape::commands).filter_map(|commands| commands.order)
    }

    /// The next step, from a place on each player's tape.
    pub(super) fn read(&self, cursors: &mut [Cursor]) -> Option<CommandList> {
        self.tapes.iter().zip(cursors).map(|(tape, cursor)| tape.read(cursor)).collect()
    }
}

#[derive(Debug)]
pub enum ReplayError {
    NotAReplay,
    /// What it has that this build does not, as in "is in format 3".
    Newer(String),
    TooLarge,
    /// Where one night was wanted.
    SeveralNights,
    Damaged(&'static str),
    Level(Diagnostics),
}

impl fmt::Display for ReplayError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotAReplay => write!(f, "this is not a Graveyard Shift replay"),
            Self::Newer(what) => write!(f, "this replay {what}, which needs a newer game"),
            Self::TooLarge => {
                write!(f, "this replay is past the limit of {} MiB and a day of play", Replay::MOST_BYTES >> 20)
            }
            Self::SeveralNights => write!(f, "this replay holds several nights"),
            Self::Damaged(how) => write!(f, "this replay is damaged: {how}"),
            Self::Level(mistakes) => write!(f, "the level in this replay does not load:\n{mistakes}"),
        }
    }
}
