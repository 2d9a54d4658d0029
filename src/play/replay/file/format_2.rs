//! Reads and writes format 2, which names its edition and lists its nights, each with a tape for every player.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::header::{self, StoredSetup, StoredSource, UNEVEN};
use crate::play::replay::recording::{Replay, ReplayError};
use crate::sim::{Edition, Setup};

/// Generic, so that what this build cannot play is named before its nights are read.
#[derive(Serialize, Deserialize)]
struct Header<N> {
    game: String,
    edition: u16,
    nights: Vec<N>,
}

/// A key that this build does not know could change how the night plays, so it is refused and not skipped.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Night {
    source: StoredSource,
    setup: StoredSetup,
    /// How many fingerprints there are.
    finished_steps: u32,
    /// False for a night that was first stored in format 1.
    has_digests: bool,
    final_digest: Option<u64>,
    /// For each player.
    tape_bytes: Vec<u32>,
}

pub fn write(replay: &Replay) -> Vec<u8> {
    let Replay { game, source, setup, tapes, fingerprints, digests, final_digest } = replay.clone();
    let edition = setup.edition.number();
    let night = Night {
        source: StoredSource::of(source),
        setup: StoredSetup::of(setup),
        finished_steps: fingerprints.len() as u32,
        has_digests: !digests.is_empty(),
        final_digest,
        tape_bytes: tapes.iter().map(|tape| tape.bytes().len() as u32).collect(),
    };
    let header = Header { game, edition, nights: vec![night] };
    let mut body = serde_json::to_vec(&header).expect("a header holds only text and numbers");
    body.push(0);
    body.extend(digests.into_iter().flat_map(u64::to_le_bytes));
    body.extend(fingerprints);
    tapes.iter().for_each(|tape| body.extend(tape.bytes()));
    body
}

pub fn read(json: &[u8], mut data: &[u8]) -> Result<Replay, ReplayError> {
    let Header::<IgnoredAny> { edition, nights, .. } = header::parse(json)?;
    let edition = match Edition::from_number(edition) {
        Some(edition) => edition,
        None if edition == 0 => return Err(ReplayError::Damaged("it names no edition of the rules")),
        None => return Err(ReplayError::Newer(format!("was played under edition {edition} of the rules"))),
    };
    if nights.len() > 1 {
        return Err(ReplayError::Newer(format!("holds {} nights", nights.len())));
    }
    let Header { game, mut nights, .. } = header::parse(json)?;
    let Night { source, setup, finished_steps, has_digests, final_digest, tape_bytes } =
        nights.pop().ok_or(ReplayError::Damaged("it holds no night"))?;
    if !(1..=Setup::MAX_PLAYERS.into()).contains(&tape_bytes.len()) {
        return Err(ReplayError::Damaged("it has no players, or more than a night may"));
    }

    let digests = header::take(&mut data, header::digest_bytes(finished_steps)? * usize::from(has_digests))?;
    let digests = digests.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect();
    let fingerprints = header::take(&mut data, finished_steps as usize)?.to_vec();
    let read_tape = |&bytes: &u32| {
        header::read_tape(header::take(&mut data, bytes as usize)?, finished_steps, final_digest.is_some())
    };
    let tapes = tape_bytes.iter().map(read_tape).collect::<Result<Vec<_>, _>>()?;
    if !data.is_empty() || tapes.iter().any(|tape| tape.steps() != tapes[0].steps()) {
        return Err(UNEVEN);
    }
    let (source, setup) = (source.load(), setup.load(edition, tapes.len() as u8));
    Ok(Replay { game, source, setup, tapes, fingerprints, digests, final_digest })
}
