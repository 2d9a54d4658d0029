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
use super::series::Series;
use crate::content::Carry;
use crate::sim::Setup;
use envelope::{LATEST_FORMAT, MAGIC, seal, unseal};

/// Far more than a real night has. Each costs time or memory out of proportion to its bytes.
const MAX_DEFINITION_FILES: usize = 100;
const MAX_CARRIED_TOWERS: usize = 2000;
const MAX_BELONGINGS: usize = 20_000;
const LONGEST_VERSION: usize = 40;

impl Replay {
    /// Whether a file is meant as a replay, sound or not.
    pub fn is_replay(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        seal(LATEST_FORMAT, &format_2::write(&Series::new(Carry::default(), Vec::new()), std::slice::from_ref(self)))
    }

    /// For a file that must hold one night. [`Series::from_bytes`] reads any.
    pub fn from_bytes(bytes: &[u8]) -> Result<Replay, ReplayError> {
        let [night] = Series::from_bytes(bytes)?.nights.try_into().map_err(|_| ReplayError::SeveralNights)?;
        Ok(night)
    }
}

impl Series {
    pub fn to_bytes(&self) -> Vec<u8> {
        seal(LATEST_FORMAT, &format_2::write(self, &self.nights))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Series, ReplayError> {
        let (format, body) = unseal(bytes)?;
        let header_end = body.iter().position(|&byte| byte == 0).ok_or(ReplayError::Damaged("it has no commands"))?;
        let (header, data) = (&body[..header_end], &body[header_end + 1..]);
        let series = match format {
            ..2 => Series::new(Carry::default(), vec![format_1::read(header, data)?]),
            _ => format_2::read(header, data)?,
        };
        series.nights.iter().try_for_each(check_limits).map(|()| series)
    }
}

fn check_limits(Replay { game, source, setup, .. }: &Replay) -> Result<(), ReplayError> {
    debug_assert!((1..=Setup::MAX_PLAYERS).contains(&setup.players));
    let files = source.definitions.len() + source.pack_definitions().len() + source.included.len();
    let belongings: usize = setup.carried.players.iter().map(|it| it.boons.len() + it.weapons.len()).sum();
    if game.len() > LONGEST_VERSION || !game.bytes().all(|byte| byte.is_ascii_graphic()) {
        Err(ReplayError::Damaged("it names no version of the game"))
    } else if files > MAX_DEFINITION_FILES || setup.towers.len() > MAX_CARRIED_TOWERS {
        Err(ReplayError::Damaged("it starts with more definition files or towers than a replay may"))
    } else if belongings > MAX_BELONGINGS {
        Err(ReplayError::Damaged("it starts with more boons and guns than a replay may"))
    } else {
        Ok(())
    }
}
