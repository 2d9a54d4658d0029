//! The top level of a level file.

use super::boosts::{Buff, Pickup};
use super::factions::Faction;
use super::kinds::Kind;
use super::look::Theme;
use super::parts::{Part, Table};
use super::places::{Gate, Placement, Route, Spawner, Zone};
use super::rules::Rules;
use super::triggers::Trigger;
use super::values::{ActorRef, BuffRef};
use super::waves::{RecurringEntry, Wave, WaveCount};
use super::weapons::Weapon;
use crate::content::limits::{
    AMOUNT, FACTIONS, FORMAT, HINTS, LIST, MAP_SIDE, NAMES, PLACED, RECURRING, TRIGGERS, WAVES, ZONES,
};
use schemars::JsonSchema;
use serde::Deserialize;

/// A level of Graveyard Shift. Distances are tiles, times are seconds, and angles are degrees clockwise from east.
#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "Level")]
pub struct LevelFile {
    /// Where an editor finds this schema. The game ignores it.
    #[serde(rename = "$schema")]
    _schema: Option<String>,
    /// The version of the level format. A newer one than the game knows is refused.
    #[serde(rename = "format")]
    #[schemars(range(min = 1, max = FORMAT), extend("default" = 1))]
    _format: u32,
    /// What the level is called; by default, its file's name.
    pub name: Option<String>,
    /// Shown before the night begins.
    #[serde(default)]
    pub briefing: String,
    /// Shown after the night is won.
    #[serde(default)]
    pub epilogue: String,
    /// The ground, walls, scenery, light, weather and music.
    #[schemars(extend("default" = "cemetery"))]
    pub theme: Theme,
    /// Files of definitions, from this file's folder. They add to the built-ins in order, and the level's own come last.
    #[serde(default, rename = "include")]
    #[schemars(length(max = LIST))]
    _include: Vec<Part<String>>,
    /// Each hostile that escapes costs lives, and at none the night is lost.
    #[schemars(range(min = 1, max = AMOUNT), extend("default" = 20))]
    pub lives: u32,
    /// Money to build with at the start.
    #[serde(default)]
    #[schemars(range(max = AMOUNT))]
    pub money: u32,
    /// Changes to the built-in rules.
    #[serde(default)]
    pub rules: Part<Rules>,
    /// Rows of tiles, all of one length: `#` is wall, `.` is floor, and `~` is water, which stops only feet.
    #[schemars(length(min = 1, max = MAP_SIDE))]
    pub map: Part<Vec<String>>,
    /// Named places where groups appear: a point `[x, y]`, or an area `{ "rect": [x, y, width, height] }`.
    #[serde(default)]
    pub spawners: Table<Spawner>,
    /// Named ways that runners follow, in either direction.
    #[serde(default)]
    pub routes: Table<Route>,
    /// Named stretches of wall that actions open and shut. Routes are laid with every gate open.
    #[serde(default)]
    pub gates: Table<Gate>,
    /// Areas with a purpose.
    #[serde(default)]
    #[schemars(length(max = ZONES))]
    pub zones: Vec<Part<Zone>>,
    /// The actors that are there from the start.
    #[serde(default)]
    #[schemars(length(max = PLACED))]
    pub place: Vec<Part<Placement>>,
    /// What the level does when something comes true, in the order listed.
    #[serde(default)]
    #[schemars(length(max = TRIGGERS))]
    pub triggers: Vec<Part<Trigger>>,
    /// Prompts that teach the player one thing each.
    #[serde(default)]
    #[schemars(length(max = HINTS))]
    pub hints: Vec<Part<Hint>>,
    /// The waves, in order.
    #[serde(default)]
    #[schemars(length(max = WAVES))]
    pub waves: Vec<Part<Wave>>,
    /// Groups that join many waves, and may grow.
    #[serde(default)]
    #[schemars(length(max = RECURRING))]
    pub recurring: Vec<Part<RecurringEntry>>,
    /// How many waves there are, or `"endless"`; by default, as many as `waves` lists.
    pub wave_count: Option<WaveCount>,
    /// The actors that the player may build; by default, all with `build` that are not another's upgrade.
    #[schemars(length(max = NAMES))]
    pub towers: Option<Vec<Part<ActorRef>>>,
    /// The buffs offered between waves, or `"all"`; by default, those with a `boon` but for the built-in `extra` ones.
    pub boons: Option<Boons>,
    /// Sides, by name. One named as a built-in faction replaces it.
    #[serde(default)]
    pub factions: Table<Faction>,
    /// Weapons, by name. One named as a built-in weapon replaces it.
    #[serde(default)]
    pub weapons: Table<Weapon>,
    /// Kinds of actor, by name. One named as a built-in actor replaces it.
    #[serde(default)]
    pub actors: Table<Kind>,
    /// Things that the dead may drop, by name. One named as a built-in pickup replaces it.
    #[serde(default)]
    pub pickups: Table<Pickup>,
    /// Buffs for pickups, auras and boons, by name. One named as a built-in buff replaces it.
    #[serde(default)]
    pub buffs: Table<Buff>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Boons {
    Listed(#[schemars(length(max = NAMES))] Vec<Part<BuffRef>>),
    All(All),
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum All {
    All,
}

#[derive(Deserialize, JsonSchema)]
pub struct Hint {
    /// The prompt. `{move}`, `{fire}` and the like stand for the device's controls.
    pub text: String,
    /// It is shown from this wave's delay on, after the hints before it.
    #[schemars(range(min = 1, max = WAVES), extend("default" = 1))]
    pub wave: u32,
    /// What the player must do for it to go. Without it, the hint goes after a few seconds.
    pub until: Option<HintTrigger>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "Deed")]
pub enum HintTrigger {
    Move,
    Fire,
    Dash,
    SwapWeapon,
    Build,
    Upgrade,
    CallWave,
    Rescue,
}

/// One of the tables of definitions that a level may add to.
pub struct DefinitionTable {
    /// Its key in a level.
    pub key: &'static str,
    /// What one entry is called, in messages and in the schema's `x-names`.
    pub noun: &'static str,
    /// The files of `data/` that hold the built-in entries.
    pub files: &'static [&'static str],
    pub most: usize,
}

pub const DEFINITION_TABLES: [DefinitionTable; 5] = [
    DefinitionTable { key: "factions", noun: "faction", files: &["factions.json"], most: FACTIONS },
    DefinitionTable { key: "weapons", noun: "weapon", files: &["weapons.json"], most: NAMES },
    DefinitionTable { key: "actors", noun: "actor", files: &["actors.json", "towers.json"], most: NAMES },
    DefinitionTable { key: "pickups", noun: "pickup", files: &["pickups.json"], most: NAMES },
    DefinitionTable { key: "buffs", noun: "buff", files: &["buffs.json"], most: NAMES },
];
