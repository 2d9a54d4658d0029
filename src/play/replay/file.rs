//! The replay file. Numbers are little-endian.
//!
//! ```text
//! file: "GSREPLAY" | format: u16 | deflate(body) | Adler-32 of all before it: u32
//! body: header as JSON | 0 | checksums: u64 each | fingerprints: u8 each | tape
//! ```

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use miniz_oxide::{MZ_ADLER32_INIT, mz_adler32_oxide};
use serde::{Deserialize, Serialize};

use super::tape::Tape;
use super::{CHECK_EVERY, Replay, ReplayError};
use crate::content::Source;
use crate::sim::Setup;

const MAGIC: &[u8; 8] = b"GSREPLAY";
const FORMAT: u16 = 1;
const PACKING_LEVEL: u8 = 6;
/// Far more than a real run has. Each costs time or memory out of proportion to its bytes.
const MOST_DEFINITION_FILES: usize = 100;
const MOST_CARRIED_TOWERS: usize = 2000;
const LONGEST_VERSION: usize = 40;

#[derive(Serialize, Deserialize)]
struct Header {
    game: String,
    source: Source,
    setup: Setup,
    /// How many fingerprints there are, and so how many checksums.
    finished_steps: u32,
    final_checksum: Option<u64>,
}

impl Replay {
    /// Whether a file is meant as a replay, sound or not.
    pub fn is_replay(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let Replay { game, source, setup, tape, checksums, fingerprints, final_checksum } = self.clone();
        let header = Header { game, source, setup, finished_steps: fingerprints.len() as u32, final_checksum };
        let mut body = serde_json::to_vec(&header).expect("a header holds only text and numbers");
        body.push(0);
        body.extend(checksums.into_iter().flat_map(u64::to_le_bytes));
        seal(FORMAT, &[&body, &fingerprints, tape.bytes()].concat())
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Replay, ReplayError> {
        use ReplayError::{Damaged, TooLarge};
        const UNEVEN: ReplayError = Damaged("its checksums do not fit its commands");
        let body = unseal(bytes)?;
        let header_end = body.iter().position(|&byte| byte == 0).ok_or(Damaged("it has no commands"))?;
        let Header { game, source, setup, finished_steps, final_checksum } = Header::read(&body[..header_end])?;
        let checksum_bytes = size_of::<u64>() * (finished_steps / CHECK_EVERY + 1) as usize;
        let (checksums, rest) = body[header_end + 1..].split_at_checked(checksum_bytes).ok_or(UNEVEN)?;
        let (fingerprints, tape) = rest.split_at_checked(finished_steps as usize).ok_or(UNEVEN)?;
        let tape = Tape::from_bytes(tape.to_vec()).ok_or(Damaged("a command cannot be read"))?;
        match tape.steps().checked_sub(finished_steps) {
            _ if tape.steps() > Replay::MOST_STEPS => return Err(TooLarge),
            Some(0) => {}
            // The step that crashed.
            Some(1) if final_checksum.is_none() => {}
            _ => return Err(UNEVEN),
        }
        let checksums = checksums.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect();
        Ok(Replay { game, source, setup, tape, checksums, fingerprints: fingerprints.to_vec(), final_checksum })
    }
}

impl Header {
    fn read(json: &[u8]) -> Result<Header, ReplayError> {
        use ReplayError::{Damaged, TooLarge};
        let header: Header = serde_json::from_slice(json).map_err(|_| Damaged("its header cannot be read"))?;
        let Header { game, source, setup, .. } = &header;
        if game.len() > LONGEST_VERSION || !game.bytes().all(|byte| byte.is_ascii_graphic()) {
            Err(Damaged("it names no version of the game"))
        } else if source.definitions.len() > MOST_DEFINITION_FILES || setup.towers.len() > MOST_CARRIED_TOWERS {
            Err(Damaged("it starts with more definition files or towers than a replay may"))
        } else if header.finished_steps > Replay::MOST_STEPS {
            Err(TooLarge)
        } else {
            Ok(header)
        }
    }
}

fn seal(format: u16, body: &[u8]) -> Vec<u8> {
    let mut bytes = [MAGIC, &format.to_le_bytes()[..], &compress_to_vec(body, PACKING_LEVEL)].concat();
    bytes.extend(mz_adler32_oxide(MZ_ADLER32_INIT, &bytes).to_le_bytes());
    bytes
}

fn unseal(bytes: &[u8]) -> Result<Vec<u8>, ReplayError> {
    use ReplayError::{Damaged, Newer, NotAReplay, TooLarge};
    let after_magic = bytes.strip_prefix(MAGIC).ok_or(NotAReplay)?;
    if bytes.len() > Replay::MOST_BYTES {
        return Err(TooLarge);
    }
    let (&format, rest) = after_magic.split_first_chunk().ok_or(Damaged("it is cut short"))?;
    if u16::from_le_bytes(format) > FORMAT {
        return Err(Newer(u16::from_le_bytes(format)));
    }
    let (packed, &seal) = rest.split_last_chunk().ok_or(Damaged("it is cut short"))?;
    if mz_adler32_oxide(MZ_ADLER32_INIT, &bytes[..bytes.len() - seal.len()]).to_le_bytes() != seal {
        return Err(Damaged("it was cut short or changed after it was saved"));
    }
    decompress_to_vec_with_limit(packed, Replay::MOST_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => TooLarge,
        _ => Damaged("it cannot be unpacked"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_cut_or_flipped_bit_is_noticed() {
        let good = seal(FORMAT, b"a header, and then some commands");
        assert!(unseal(&good).is_ok());
        for at in 0..good.len() {
            assert!(unseal(&good[..at]).is_err(), "cut at {at}");
            for bit in 0..8 {
                let mut flipped = good.clone();
                flipped[at] ^= 1 << bit;
                assert!(unseal(&flipped).is_err(), "bit {bit} of byte {at}");
            }
        }
    }

    #[test]
    fn a_newer_format_is_named() {
        assert!(matches!(unseal(&seal(FORMAT + 1, b"")), Err(ReplayError::Newer(2))));
    }

    #[test]
    fn a_small_file_that_unpacks_past_the_limit_is_refused() {
        assert!(matches!(unseal(&seal(FORMAT, &vec![0; Replay::MOST_BYTES + 1])), Err(ReplayError::TooLarge)));
    }
}
