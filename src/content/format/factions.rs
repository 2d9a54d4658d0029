//! Sides, and lists of them.

use super::values::FactionRef;
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
pub struct Faction {
    /// The factions among which its actors look for targets.
    #[serde(default)]
    pub attacks: Factions,
    /// The factions for which its guns hold fire.
    #[serde(default)]
    pub protects: Factions,
}

/// A list of factions.
#[derive(Default, Deserialize, JsonSchema)]
pub struct Factions(pub Vec<FactionRef>);
