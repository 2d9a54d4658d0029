//! The outline of a level file: what it holds before its map is drawn and its groups are tied together.

use super::level::*;
use super::limits::*;
use super::parts::{Part, Table, intact};
use super::spelling::{self, Point, Rect};
use super::tree::Node;
use glam::Vec2;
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
    pub spawners: Table<SpawnerValue>,
    /// Named ways that runners follow, in either direction.
    #[serde(default)]
    pub routes: Table<RouteKeys>,
    /// Areas with a purpose.
    #[serde(default)]
    #[schemars(length(max = ZONES))]
    pub zones: Vec<Part<Zone>>,
    /// The actors that are there from the start.
    #[serde(default)]
    #[schemars(length(max = PLACED))]
    pub place: Vec<Part<Placement>>,
    /// Prompts that teach the player one thing each.
    #[serde(default)]
    #[schemars(length(max = HINTS))]
    pub hints: Vec<Part<Hint>>,
    /// The waves, in order.
    #[serde(default)]
    #[schemars(length(max = WAVES))]
    pub waves: Vec<Part<WaveKeys>>,
    /// Groups that join many waves, and may grow.
    #[serde(default)]
    #[schemars(length(max = RECURRING))]
    pub recurring: Vec<Part<RecurringKeys>>,
    /// How many waves there are, or `"endless"`; by default, as many as `waves` lists.
    pub wave_count: Option<WaveCount>,
    /// The actors that the player may build; by default, all with `build` that are not another's upgrade.
    #[schemars(length(max = NAMES))]
    pub towers: Option<Vec<Part<KindId>>>,
    /// The buffs offered between waves; by default, all with a `boon`.
    #[schemars(length(max = NAMES))]
    pub boons: Option<Vec<Part<BuffId>>>,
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

impl LevelFile {
    pub fn upgrade_of(&self, kind: usize) -> Option<usize> {
        Some(self.actors.get(kind)?.build.as_ref()?.upgrades_to?.index())
    }

    /// Every intact group, the recurring ones last, with its place in `tree`.
    pub fn groups<'a>(&'a self, tree: &'a Node) -> impl Iterator<Item = (&'a GroupKeys, &'a Node)> {
        let listed =
            intact(&self.waves, tree.at("waves")).flat_map(|(wave, node)| intact(&wave.groups, node.at("groups")));
        listed.chain(intact(&self.recurring, tree.at("recurring")).map(|(keys, node)| (&keys.group, node)))
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
#[schemars(rename = "Spawner")]
pub enum SpawnerValue {
    Point(Point),
    Area {
        /// `[x, y, width, height]`. A group is scattered over the floor inside it.
        rect: Rect,
    },
}

#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "Route")]
pub struct RouteKeys {
    /// The points to pass. Between two, the route takes the shortest way round walls and water.
    #[serde(deserialize_with = "spelling::points")]
    #[schemars(with = "Vec<Point>", length(min = 2, max = ROUTE_POINTS))]
    pub points: Vec<Vec2>,
    /// How the points are sorted: as listed, along an axis, or chained into a short walk.
    #[schemars(extend("default" = "listed"))]
    pub order: RouteOrder,
    /// How far each runner's own line may lie from the route.
    #[schemars(range(min = 0, max = 16), extend("default" = 0.25))]
    pub jitter: f32,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RouteOrder {
    Listed,
    X,
    Y,
    Chain,
}

#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "Wave")]
pub struct WaveKeys {
    /// The banner shown as it starts.
    #[serde(default)]
    pub name: String,
    /// Seconds from the end of the wave before, or `"call"` to wait for the player.
    #[schemars(extend("default" = 5))]
    pub delay: Delay,
    /// Money paid at its end.
    #[serde(default)]
    #[schemars(range(max = AMOUNT))]
    pub reward: u32,
    /// What it brings.
    #[serde(default)]
    #[schemars(length(max = GROUPS))]
    pub groups: Vec<Part<GroupKeys>>,
}

#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "WaveGroup")]
pub struct GroupKeys {
    #[serde(flatten)]
    pub group: Group,
    /// What `wait_for` calls this group.
    pub name: Option<String>,
    /// Makes `after` count from when another group of the same wave has all spawned, or is all gone.
    pub wait_for: Option<Awaited>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Awaited {
    Spawned {
        /// The name of the group that must all have spawned.
        spawned: String,
    },
    Cleared {
        /// The name of the group that must all be gone.
        cleared: String,
    },
}

#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "RecurringGroup")]
pub struct RecurringKeys {
    #[serde(flatten)]
    pub group: GroupKeys,
    #[serde(flatten)]
    pub recurring: Recurring,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum WaveCount {
    Finite(#[schemars(range(max = WAVES))] u32),
    Endless(Endless),
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Endless {
    Endless,
}
