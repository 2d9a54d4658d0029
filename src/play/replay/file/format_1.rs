//! Reads format 1: one night and one player, under the first edition.

use serde::Deserialize;

use super::header::{self, StoredSetup, StoredSource};
use crate::play::replay::recording::{Replay, ReplayError};
use crate::sim::Edition;

#[derive(Deserialize)]
struct Header {
    game: String,
    source: StoredSource,
    setup: StoredSetup,
    finished_steps: u32,
    final_checksum: Option<u64>,
}

pub fn read(json: &[u8], mut data: &[u8]) -> Result<Replay, ReplayError> {
    let Header { game, source, setup, finished_steps, final_checksum } = header::parse(json)?;
    // Its checksums depend on the layout of the build that wrote them, so only its fingerprints can verify it.
    header::take(&mut data, header::digest_bytes(finished_steps)?)?;
    let fingerprints = header::take(&mut data, finished_steps as usize)?.to_vec();
    let tapes = vec![header::read_tape(data, finished_steps, final_checksum.is_some())?];
    let (source, setup) = (source.load(), setup.load(Edition::FIRST, 1));
    Ok(Replay { game, source, setup, tapes, fingerprints, digests: Vec::new(), final_digest: None })
}
