//! Reads and writes format 2, which names its edition and lists its nights, each with a tape for every player.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::header::{self, StoredSetup, StoredSource, UNEVEN};
use crate::content::Carry;
use crate::play::replay::recording::{Replay, ReplayError};
use crate::play::replay::series::Series;
use crate::play::terms::Terms;
use crate::sim::{Edition, Setup};

/// As many as a pack may have.
const MAX_NIGHTS: usize = 100;

/// Generic, so that what this build cannot play is named before its nights are read.
#[derive(Serialize, Deserialize)]
struct Header<N> {
    game: String,
    edition: u16,
    /// What passes from each night to the next.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    carry: Option<Carry>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    vigil: Option<Terms>,
    /// A Vigil has one for each night.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    choices: Vec<u8>,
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

/// One build records all the nights of a file, under one edition. They are lent apart from what ties them, to spare a copy.
pub fn write(ties: &Series, nights: &[Replay]) -> Vec<u8> {
    let night = |replay: &Replay| Night {
        source: StoredSource::of(replay.source.clone()),
        setup: StoredSetup::of(replay.setup.clone()),
        finished_steps: replay.fingerprints.len() as u32,
        has_digests: !replay.digests.is_empty(),
        final_digest: replay.final_digest,
        tape_bytes: replay.tapes.iter().map(|tape| tape.bytes().len() as u32).collect(),
    };
    let header = Header {
        game: nights[0].game.clone(),
        edition: nights[0].setup.edition.number(),
        carry: Some(ties.carry).filter(|&carry| carry != Carry::default()),
        vigil: ties.vigil.clone(),
        choices: ties.choices.clone(),
        nights: nights.iter().map(night).collect(),
    };
    let mut body = serde_json::to_vec(&header).expect("a header holds only text and numbers");
    body.push(0);
    for Replay { digests, fingerprints, tapes, .. } in nights {
        body.extend(digests.iter().copied().flat_map(u64::to_le_bytes));
        body.extend(fingerprints);
        tapes.iter().for_each(|tape| body.extend(tape.bytes()));
    }
    body
}

pub fn read(json: &[u8], mut data: &[u8]) -> Result<Series, ReplayError> {
    let Header::<IgnoredAny> { edition, nights, .. } = header::parse(json)?;
    let edition = match Edition::from_number(edition) {
        Some(edition) => edition,
        None if edition == 0 => return Err(ReplayError::Damaged("it names no edition of the rules")),
        None => return Err(ReplayError::Newer(format!("was played under edition {edition} of the rules"))),
    };
    match nights.len() {
        0 => return Err(ReplayError::Damaged("it holds no night")),
        count if count > MAX_NIGHTS => return Err(ReplayError::Newer(format!("holds {count} nights"))),
        _ => {}
    }
    let Header { game, carry, vigil, choices, nights, .. } = header::parse::<Header<Night>>(json)?;
    if choices.len() != vigil.as_ref().map_or(0, |_| nights.len()) {
        return Err(ReplayError::Damaged("its choices do not fit its nights"));
    }
    let nights = nights.into_iter().map(|night| read_night(night, game.clone(), edition, &mut data));
    let series = Series { carry: carry.unwrap_or_default(), vigil, choices, nights: nights.collect::<Result<_, _>>()? };
    if data.is_empty() { Ok(series) } else { Err(UNEVEN) }
}

/// Cuts its part off the front of the data.
fn read_night(night: Night, game: String, edition: Edition, data: &mut &[u8]) -> Result<Replay, ReplayError> {
    let Night { source, setup, finished_steps, has_digests, final_digest, tape_bytes } = night;
    if !(1..=Setup::MAX_PLAYERS.into()).contains(&tape_bytes.len()) {
        return Err(ReplayError::Damaged("it has no players, or more than a night may"));
    }

    let digests = header::take(data, header::digest_bytes(finished_steps)? * usize::from(has_digests))?;
    let digests = digests.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect();
    let fingerprints = header::take(data, finished_steps as usize)?.to_vec();
    let read_tape =
        |&bytes: &u32| header::read_tape(header::take(data, bytes as usize)?, finished_steps, final_digest.is_some());
    let tapes = tape_bytes.iter().map(read_tape).collect::<Result<Vec<_>, _>>()?;
    if tapes.iter().any(|tape| tape.steps() != tapes[0].steps()) {
        return Err(UNEVEN);
    }
    let (source, setup) = (source.load(), setup.load(edition, tapes.len() as u8));
    Ok(Replay { game, source, setup, tapes, fingerprints, digests, final_digest })
}
