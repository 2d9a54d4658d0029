//! From JSON to a checked [`Level`]. `load.rs` lists the steps:
//!
//! | step | gives |
//! | --- | --- |
//! | `source` | the text of a level and of its definitions |
//! | `json` | a tree that knows where each value stood |
//! | `recognise` | a plain refusal of what is no level at all |
//! | `layers` | the definitions of its pack and of the files that it includes |
//! | `definitions` | that tree with those and the built-in definitions added, and each `extends` worked out |
//! | `schema` | the permanent types of `format`, with defaults filled in and names resolved |
//! | `lower` | the running types of `level`, not yet checked against each other |
//! | `validate` | a [`Level`] |
//!
//! `pack` reads a campaign: a `Source` for each night, and its pictures and sounds. `vigil` generates levels.

mod absent_places;
mod definitions;
mod diagnostics;
mod format;
mod inherited;
mod json;
mod layers;
mod left_out;
mod level;
pub mod limits;
mod load;
mod lower;
mod open;
mod pack;
pub mod recipe;
mod recognise;
mod released;
mod replaced;
pub mod schema;
mod screen_text;
mod source;
#[cfg(test)]
mod tests;
#[cfg(not(target_arch = "wasm32"))]
pub mod tiled;
pub mod typeface;
mod validate;
mod vigil;

pub use diagnostics::{Diagnostic, Diagnostics, Severity, printable};
pub use format::{DEFINITION_TABLES, DefinitionTable};
pub use inherited::inherited;
#[allow(unused_imports, reason = "every type that a `Level` holds can be named, whether or not a target needs to")]
pub use level::{
    Ability, Action, Alert, Ammo, Area, Aura, Bans, Batch, Body, Boon, Boost, Buff, BuffId, Build, Burn, Chain, Choice,
    Components, Condition, Control, Corpse, Crossing, Curse, DamageType, Dash, Delay, Difficulty, Drop, End, Faction,
    FactionId, Factions, FlagId, Gate, GateId, Gift, Group, GroupId, Growth, Gun, Health, Hint, HintTrigger, Holder,
    Homing, Idle, Kind, KindId, Knacks, Level, Light, LineId, Look, Melee, Mind, NamedRoute, Occasion, Outline,
    Overkill, Phase, Pickup, PickupId, Placement, Plights, Recurring, RouteId, Rules, Slow, SoundId, Spawner,
    SpawnerId, Strategy, Tally, Theme, Trigger, WaitFor, Wave, Weapon, WeaponId, Zone, ZoneRole,
};
pub use load::load;
pub use pack::{Carry, Manifest, Pack, PackFiles, Picture};
#[cfg(not(target_arch = "wasm32"))]
pub use replaced::Replaced;
#[cfg(not(target_arch = "wasm32"))]
pub use schema::level_schema;
pub use source::{Document, Encoding, InPack, STARTER, Source, decode, decode_up_to};
#[allow(unused_imports, reason = "an offer can be named, whether or not a target needs to")]
pub use vigil::{Offer, VigilPlan};

/// Loads a level that a test has written out, and panics with the diagnostics if it is wrong.
#[cfg(test)]
pub fn test_level(json: serde_json::Value) -> Level {
    load(&Source::from_text("test.json", format!("{json:#}"))).unwrap().level
}
