//! A night as its level, its setup and its commands. The simulation is deterministic, so that is enough to play it again.

mod catch_up;
mod digest;
mod file;
mod keyframes;
mod pieces;
mod playback;
mod reader;
mod recorder;
mod recording;
mod series;
mod tape;
#[cfg(test)]
mod tests;

pub use catch_up::CatchUp;
pub use playback::Playback;
pub(super) use recorder::Recorder;
pub use recorder::crash_replay;
pub use recording::Replay;
pub use series::{Series, carried};
pub use {
    reader::Reader,
    tape::{Cursor, Tape},
};
