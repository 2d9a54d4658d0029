//! A run as its level, its setup and its commands. The simulation is deterministic, so that is enough to play it again.

mod file;
mod fingerprint;
mod playback;
mod recorder;
mod tape;

pub use playback::Playback;
pub(super) use recorder::Recorder;
pub use recorder::crash_replay;

use std::fmt;

use crate::content::{Diagnostics, Source};
use crate::sim::Setup;
use tape::Tape;

const GAME_VERSION: &str = env!("CARGO_PKG_VERSION");
/// Steps between checksums. It is part of the file format.
const CHECK_EVERY: u32 = 60;

/// A step is one call of the tick. Nearly all move time on; choosing a boon may not.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    /// The version of the game that recorded it.
    game: String,
    source: Source,
    setup: Setup,
    tape: Tape,
    /// Before the first step, and after every [`CHECK_EVERY`].
    checksums: Vec<u64>,
    /// After each step that finished.
    fingerprints: Vec<u8>,
    /// After the last step, unless the game crashed.
    final_checksum: Option<u64>,
}

impl Replay {
    pub const EXTENSION: &str = "replay";
    /// A day of play. A recording stops there.
    pub const MOST_STEPS: u32 = 24 * 60 * 60 * 60;
    /// Both packed and unpacked.
    pub const MOST_BYTES: usize = 64 << 20;
}

#[derive(Debug)]
pub enum ReplayError {
    NotAReplay,
    Newer(u16),
    TooLarge,
    Damaged(&'static str),
    Level(Diagnostics),
}

impl fmt::Display for ReplayError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotAReplay => write!(f, "this is not a Graveyard Shift replay"),
            Self::Newer(format) => write!(f, "this replay is in format {format}, which needs a newer game"),
            Self::TooLarge => {
                write!(f, "this replay is past the limit of {} MiB and a day of play", Replay::MOST_BYTES >> 20)
            }
            Self::Damaged(how) => write!(f, "this replay is damaged: {how}"),
            Self::Level(mistakes) => write!(f, "the level in this replay does not load:\n{mistakes}"),
        }
    }
}
