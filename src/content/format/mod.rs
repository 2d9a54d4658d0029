//! The permanent file types: what the JSON of a level and its definitions is read into. Fields are keys, and doc
//! comments are the descriptions in the published schema.
//!
//! Levels and replays that people have saved depend on every key, word and default here. Add to them, and never change
//! one. The default of a new key must mean "as before", since an old replay's definitions lack it.

mod actions;
mod boosts;
mod components;
mod factions;
mod gift;
mod kinds;
mod knacks;
mod level_file;
mod look;
mod parts;
mod places;
mod rules;
mod triggers;
mod values;
mod waves;
mod weapons;

pub use actions::{Action, Component};
pub use boosts::{Boon, Boost, Buff, Holder, Pickup};
pub use components::{
    Ability, Alert, Aura, Body, Build, Control, Corpse, Dash, Drop, Gun, Health, Idle, Melee, Mind, Phase, Strategy,
};
pub use factions::{Faction, Factions};
pub use gift::Gift;
pub use kinds::Kind;
pub use knacks::{Ban, Knacks, Plight, Tally};
pub use level_file::{All, Boons, DEFINITION_TABLES, DefinitionTable, Hint, HintTrigger, LevelFile};
pub use look::{Light, Look, Theme};
pub use parts::{Part, Table};
pub use places::{Gate, Placement, Route, RouteOrder, Spawner, Zone, ZoneRole};
pub use rules::{Difficulty, Rules};
pub use triggers::{Condition, Trigger, When};
pub use values::{
    ActorRef, BuffRef, Color, DamageTypeRef, FactionRef, FlagRef, GateRef, OneOrMore, PickupRef, Point, Rect, Roll,
    RouteRef, SoundRef, SpawnerRef, WeaponRef,
};
pub use waves::{
    Call, Delay, End, Endless, Group, Recurring, RecurringEntry, WaitFor, Wave, WaveCount, WaveEntry, WaveGroup,
};
pub use weapons::{Adds, Ammo, Burn, Chain, Homing, RoundEffects, Slow, Weapon};
