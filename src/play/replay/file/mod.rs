//! The replay file. Its types stand apart from those that run, so that renaming a field there cannot change it.
//! Numbers are little-endian.
//!
//! ```text
//! file:     "GSREPLAY" | format: u16 | deflate(header as JSON | 0 | data) | Adler-32 of all before it: u32
//! format 2: for each night of the header: digests: u64 each | fingerprints: u8 each | a tape for each player
//! format 1: checksums: u64 each | fingerprints: u8 each | tape
//! ```

mod envelope;
mod format_1;
mod format_2;
mod header;
#[cfg(test)]
mod tests;

use super::recording::{Replay, ReplayError};
use crate::sim::Setup;
use envelope::{LATEST_FORMAT, MAGIC, seal, unseal};

/// Far more than a real night has. Each costs time or memory out of proportion to its bytes.
const MAX_DEFINITION_FILES: usize = 100;
const MAX_CARRIED_TOWERS: usize = 2000;
const LONGEST_VERSION: usize = 40;

impl Replay {
    /// Whether a file is meant as a replay, sound or not.
    pub fn is_replay(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        seal(LATEST_FORMAT, &format_2::write(self))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Replay, ReplayError> {
        let (format, body) = unseal(bytes)?;
        let header_end = body.iter().position(|&byte| byte == 0).ok_or(ReplayError::Damaged("it has no commands"))?;
        let (header, data) = (&body[..header_end], &body[header_end + 1..]);
        let replay = if format < 2 { format_1::read(header, data) } else { format_2::read(header, data) }?;
        check_limits(&replay).map(|()| replay)
    }
}

fn check_limits(Replay { game, source, setup, .. }: &Replay) -> Result<(), ReplayError> {
    debug_assert!((1..=Setup::MAX_PLAYERS).contains(&setup.players));
    let files = source.definitions.len() + source.pack_definitions().len() + source.included.len();
    if game.len() > LONGEST_VERSION || !game.bytes().all(|byte| byte.is_ascii_graphic()) {
        Err(ReplayError::Damaged("it names no version of the game"))
    } else if files > MAX_DEFINITION_FILES || setup.towers.len() > MAX_CARRIED_TOWERS {
        Err(ReplayError::Damaged("it starts with more definition files or towers than a replay may"))
    } else {
        Ok(())
    }
}
