//! Sides, and sets of them.

use super::FactionId;
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Faction {
    #[serde(skip)]
    pub name: String,
    /// The factions among which its actors look for targets.
    #[serde(default)]
    pub attacks: Factions,
    /// The factions for which its guns hold fire.
    #[serde(default)]
    pub protects: Factions,
}

impl FactionId {
    pub const PLAYER: Self = Self(0);
}

/// A set of factions, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(from = "Vec<FactionId>")]
#[schemars(with = "Vec<FactionId>")]
#[schemars(description = "A list of factions.")]
pub struct Factions(pub u64);

impl Factions {
    pub const ALL: Self = Self(u64::MAX);

    pub fn only(faction: FactionId) -> Self {
        Self(1 << faction.0)
    }

    pub fn contains(self, faction: FactionId) -> bool {
        self.0 >> faction.0 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = FactionId> {
        std::iter::successors(Some(self.0), |bits| Some(bits & bits.wrapping_sub(1)))
            .take_while(|&bits| bits != 0)
            .map(|bits| FactionId(bits.trailing_zeros() as u16))
    }
}
