//! What every format's header holds, under its permanent names, and the checks that tie a header to its data.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU8;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::content::{Document, InPack, Source};
use crate::play::replay::recording::{DIGEST_PERIOD, ReplayError};
use crate::play::replay::tape::{MAX_STEPS, Tape};
use crate::sim::{Belongings, Carried, Edition, Setup, StandingTower};

pub const UNEVEN: ReplayError = ReplayError::Damaged("its checksums do not fit its commands");

#[derive(Serialize, Deserialize)]
pub struct StoredSource {
    level: StoredDocument,
    definitions: Vec<StoredDocument>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pack: Option<StoredPack>,
    /// The text at each path from the level's folder.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    included: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
struct StoredPack {
    name: String,
    definitions: Vec<StoredDocument>,
    pictures: BTreeSet<String>,
    sounds: BTreeSet<String>,
}

#[derive(Serialize, Deserialize)]
struct StoredDocument {
    name: String,
    text: String,
}

#[derive(Serialize, Deserialize)]
pub struct StoredSetup {
    seed: u64,
    difficulty: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    wardens: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    curse: Option<NonZeroU8>,
    wave: Option<u32>,
    towers: Vec<StoredTower>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    carried: Option<StoredCarried>,
}

#[derive(Serialize, Deserialize)]
struct StoredCarried {
    money: u32,
    players: Vec<StoredBelongings>,
}

#[derive(Serialize, Deserialize)]
struct StoredBelongings {
    boons: Vec<String>,
    weapons: Vec<(String, Option<u32>)>,
}

#[derive(Serialize, Deserialize)]
struct StoredTower {
    kind: String,
    tile: [i32; 2],
    strategy: Option<u8>,
    paid: u32,
}

impl StoredSource {
    pub fn of(Source { level, definitions, pack, included }: Source) -> Self {
        let store = |Document { name, text }| StoredDocument { name, text };
        let store_all = |documents: Vec<_>| documents.into_iter().map(store).collect();
        let pack = pack.map(|InPack { name, definitions, pictures, sounds }| StoredPack {
            name,
            definitions: store_all(definitions),
            pictures,
            sounds,
        });
        let included = included.into_iter().filter_map(|(path, text)| Some((path, text.ok()?))).collect();
        Self { level: store(level), definitions: store_all(definitions), pack, included }
    }

    pub fn load(self) -> Source {
        let load = |StoredDocument { name, text }| Document { name, text };
        let load_all = |documents: Vec<_>| documents.into_iter().map(load).collect();
        let pack = self.pack.map(|StoredPack { name, definitions, pictures, sounds }| InPack {
            name,
            definitions: load_all(definitions),
            pictures,
            sounds,
        });
        let included = self.included.into_iter().map(|(path, text)| (path, Ok(text))).collect();
        Source { level: load(self.level), definitions: load_all(self.definitions), pack, included }
    }
}

impl StoredSetup {
    /// The edition and the number of players are stored beside it.
    pub fn of(
        Setup { edition: _, players: _, seed, difficulty, wardens, curse, wave, towers, carried }: Setup,
    ) -> Self {
        let store = |StandingTower { kind, tile, strategy, paid }| StoredTower { kind, tile, strategy, paid };
        let carried = (carried != Carried::default()).then(|| {
            let store = |Belongings { boons, weapons }| StoredBelongings { boons, weapons };
            StoredCarried { money: carried.money, players: carried.players.into_iter().map(store).collect() }
        });
        Self {
            seed,
            difficulty,
            wardens,
            curse: NonZeroU8::new(curse),
            wave,
            towers: towers.into_iter().map(store).collect(),
            carried,
        }
    }

    pub fn load(self, edition: Edition, players: u8) -> Setup {
        let Self { seed, difficulty, wardens, curse, wave, towers, carried } = self;
        let carried = carried.map_or_else(Carried::default, |StoredCarried { money, players }| {
            let load = |StoredBelongings { boons, weapons }| Belongings { boons, weapons };
            Carried { money, players: players.into_iter().map(load).collect() }
        });
        let curse = curse.map_or(0, NonZeroU8::get);
        let load = |StoredTower { kind, tile, strategy, paid }| StandingTower { kind, tile, strategy, paid };
        Setup {
            edition,
            players,
            seed,
            difficulty,
            wardens,
            curse,
            wave,
            towers: towers.into_iter().map(load).collect(),
            carried,
        }
    }
}

pub fn parse<T: DeserializeOwned>(json: &[u8]) -> Result<T, ReplayError> {
    serde_json::from_slice(json).map_err(|_| ReplayError::Damaged("its header cannot be read"))
}

/// Cuts the next part off the front of the data.
pub fn take<'a>(data: &mut &'a [u8], bytes: usize) -> Result<&'a [u8], ReplayError> {
    data.split_off(..bytes).ok_or(UNEVEN)
}

/// The bytes of a digest at the start and after every period.
pub fn digest_bytes(finished_steps: u32) -> Result<usize, ReplayError> {
    let bytes = size_of::<u64>() * (finished_steps / DIGEST_PERIOD + 1) as usize;
    if finished_steps > MAX_STEPS { Err(ReplayError::TooLarge) } else { Ok(bytes) }
}

/// A night that did not finish may hold one more step: the one that crashed.
pub fn read_tape(bytes: &[u8], finished_steps: u32, is_finished: bool) -> Result<Tape, ReplayError> {
    let tape = Tape::from_bytes(bytes.to_vec()).ok_or(ReplayError::Damaged("a command cannot be read"))?;
    match tape.steps().checked_sub(finished_steps) {
        _ if tape.steps() > MAX_STEPS => Err(ReplayError::TooLarge),
        Some(0) => Ok(tape),
        Some(1) if !is_finished => Ok(tape),
        _ => Err(UNEVEN),
    }
}
