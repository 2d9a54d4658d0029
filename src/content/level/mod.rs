//! The level that runs: every name is an index, every number is in range and every route is walkable. Distances are
//! tiles, times seconds and angles degrees. Nothing here is stored, so anything may be renamed.
//!
//! A rule that follows from the level alone is a method here, which the simulation, the view, the bot and the
//! validator all ask. Replays depend on the arithmetic of each.

mod actions;
mod boosts;
mod components;
mod factions;
mod flight;
mod gates;
mod hints;
mod ids;
mod kinds;
mod knacks;
mod look;
mod places;
mod routes;
mod rules;
mod strategy;
mod triggers;
mod waves;
mod weapons;
mod zone_grid;

pub use actions::Action;
pub use boosts::{Boon, Boost, Buff, Curse, Gift, Holder, Occasion, Pickup};
pub use components::{
    Ability, Alert, Aura, Body, Build, Control, Corpse, Dash, Drop, Gun, Health, Idle, Melee, Mind, Outline, Phase,
};
pub use factions::{Faction, Factions};
pub use flight::Sky;
pub use gates::{Crossing, Gate};
pub use hints::{Hint, HintTrigger};
pub use ids::{
    BuffId, DamageType, FactionId, FlagId, GateId, GroupId, KindId, LineId, PickupId, RouteId, SoundId, SpawnerId,
    WeaponId,
};
pub use kinds::{Components, Kind};
pub use knacks::{Bans, Growth, Knacks, Overkill, Plights, Tally};
pub use look::{Light, Look, Theme};
pub use places::{Area, NamedRoute, Placement, Spawner, Zone, ZoneRole};
pub use routes::End;
pub use rules::{CoopRules, Difficulty, Rules};
pub use strategy::Strategy;
pub use triggers::{Condition, Trigger};
pub use waves::{Batch, Choice, Delay, Group, Recurring, WaitFor, Wave};
pub use weapons::{Ammo, Burn, Chain, Homing, Slow, Weapon};
pub use zone_grid::ZoneGrid;

use crate::map::Map;

pub struct Level {
    pub name: String,
    /// Shown before the night begins.
    pub briefing: String,
    /// Shown after it is won.
    pub epilogue: String,
    pub lives: u32,
    pub money: u32,
    pub rules: Rules,
    pub theme: Theme,
    /// With every gate open.
    pub map: Map,
    pub sky: Sky,
    pub spawners: Vec<Spawner>,
    pub routes: Vec<NamedRoute>,
    pub gates: Vec<Gate>,
    pub zones: Vec<Zone>,
    /// Every hostage asks in every tick whether it is in one.
    pub rescue_zones: ZoneGrid,
    /// At most one of these has `control`, and nothing else can spawn one that has.
    pub place: Vec<Placement>,
    pub triggers: Vec<Trigger>,
    pub hints: Vec<Hint>,
    /// The listed waves; [`Level::wave`] adds the recurring groups.
    pub waves: Vec<Wave>,
    pub recurring: Vec<Recurring>,
    /// `None` is endless.
    pub wave_count: Option<u32>,
    /// The groups of every wave, the recurring ones included.
    pub groups: Vec<Group>,
    /// On offer to build. By default, every kind with `build` that is not an upgrade of another.
    pub towers: Vec<KindId>,
    /// On offer between waves.
    pub boons: Vec<BuffId>,
    pub kinds: Vec<Kind>,
    /// Those with a name, then one for each buff that `adds`.
    pub weapons: Vec<Weapon>,
    /// At most 64, and the first is `player`.
    pub factions: Vec<Faction>,
    pub pickups: Vec<Pickup>,
    pub buffs: Vec<Buff>,
    /// Those that anyone may come to have with no curse and the level's own warden.
    pub buffs_in_play: Vec<BuffId>,
    pub difficulties: Vec<Difficulty>,
    pub sounds: Vec<String>,
    pub damage_types: Vec<String>,
    pub flags: Vec<String>,
    pub lines: Vec<String>,
}
