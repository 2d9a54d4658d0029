//! The envelope that every format shares: a name, a number, compression and a seal against damage.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use miniz_oxide::{MZ_ADLER32_INIT, mz_adler32_oxide};

use crate::play::replay::recording::{Replay, ReplayError};

pub const MAGIC: &[u8; 8] = b"GSREPLAY";
pub const LATEST_FORMAT: u16 = 2;
const PACKING_LEVEL: u8 = 6;

pub fn seal(format: u16, body: &[u8]) -> Vec<u8> {
    let mut bytes = [MAGIC, &format.to_le_bytes()[..], &compress_to_vec(body, PACKING_LEVEL)].concat();
    bytes.extend(mz_adler32_oxide(MZ_ADLER32_INIT, &bytes).to_le_bytes());
    bytes
}

/// The format, and the body.
pub fn unseal(bytes: &[u8]) -> Result<(u16, Vec<u8>), ReplayError> {
    use ReplayError::{Damaged, Newer, NotAReplay, TooLarge};
    let after_magic = bytes.strip_prefix(MAGIC).ok_or(NotAReplay)?;
    if bytes.len() > Replay::MOST_BYTES {
        return Err(TooLarge);
    }
    let (&format, rest) = after_magic.split_first_chunk().ok_or(Damaged("it is cut short"))?;
    let format = u16::from_le_bytes(format);
    if format > LATEST_FORMAT {
        return Err(Newer(format!("is in format {format}")));
    }
    let (packed, &seal) = rest.split_last_chunk().ok_or(Damaged("it is cut short"))?;
    if mz_adler32_oxide(MZ_ADLER32_INIT, &bytes[..bytes.len() - seal.len()]).to_le_bytes() != seal {
        return Err(Damaged("it was cut short or changed after it was saved"));
    }
    decompress_to_vec_with_limit(packed, Replay::MOST_BYTES).map(|body| (format, body)).map_err(|error| {
        match error.status {
            TINFLStatus::HasMoreOutput => TooLarge,
            _ => Damaged("it cannot be unpacked"),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::{LATEST_FORMAT, Replay, ReplayError, seal, unseal};

    #[test]
    fn any_cut_or_flipped_bit_is_noticed() {
        let good = seal(LATEST_FORMAT, b"a header, and then some commands");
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
        let refusal = unseal(&seal(LATEST_FORMAT + 1, b"")).unwrap_err().to_string();
        assert_eq!(refusal, "this replay is in format 3, which needs a newer game");
    }

    #[test]
    fn a_small_file_that_unpacks_past_the_limit_is_refused() {
        assert!(matches!(unseal(&seal(LATEST_FORMAT, &vec![0; Replay::MOST_BYTES + 1])), Err(ReplayError::TooLarge)));
    }
}
