//! A checked level: every name is an index, every number is in range and every route is walkable.
//! Distances are tiles, times seconds and angles degrees, as in the file.
//!
//! Most of these types are also the file format: their fields are its keys, and their doc comments are the
//! descriptions in its schema. Renaming a field breaks people's levels.

mod boosts;
mod kinds;
mod look;
mod waves;
mod weapons;

pub use boosts::*;
pub use kinds::*;
pub use look::*;
pub use waves::*;
pub use weapons::*;

use super::limits::*;
use super::spelling::{self, Point, Rect, via};
use crate::map::{Map, Route};
use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Declares an index into one of the level's lists, so that `level[id]` finds the entry.
macro_rules! ids {
    ($($id:ident indexes $list:ident of $entry:ty;)*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
        pub struct $id(pub u16);

        impl $id {
            pub fn index(self) -> usize {
                self.0.into()
            }
        }

        impl std::ops::Index<$id> for Level {
            type Output = $entry;

            fn index(&self, id: $id) -> &$entry {
                &self.$list[id.index()]
            }
        }
    )*};
}

ids! {
    KindId indexes kinds of Kind;
    WeaponId indexes weapons of Weapon;
    FactionId indexes factions of Faction;
    PickupId indexes pickups of Pickup;
    BuffId indexes buffs of Buff;
    RouteId indexes routes of NamedRoute;
    SpawnerId indexes spawners of Spawner;
    GroupId indexes groups of Group;
    SoundId indexes sounds of String;
    DamageType indexes damage_types of String;
}

pub struct Level {
    pub name: String,
    /// Shown before the night begins.
    pub briefing: String,
    /// Shown after it is won.
    pub epilogue: String,
    pub lives: u32,
    pub money: u32,
    pub rules: Rules,
    pub map: Map,
    pub spawners: Vec<Spawner>,
    pub routes: Vec<NamedRoute>,
    pub zones: Vec<Zone>,
    /// At most one of these has `control`, and nothing else can spawn one that has.
    pub place: Vec<Placement>,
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
    /// On offer between waves. By default, every buff with a `boon`.
    pub boons: Vec<BuffId>,
    pub kinds: Vec<Kind>,
    pub weapons: Vec<Weapon>,
    /// At most 64, and the first is `player`.
    pub factions: Vec<Faction>,
    pub pickups: Vec<Pickup>,
    pub buffs: Vec<Buff>,
    pub difficulties: Vec<Difficulty>,
    pub sounds: Vec<String>,
    pub damage_types: Vec<String>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Rules {
    /// Whether guns pass over a target that rounds already in the air will kill.
    pub save_shots: bool,
    /// Money for each second of a delay that the player skips.
    #[schemars(range(min = 0, max = SCALE))]
    pub early_bonus: f32,
    /// The share of what a tower cost that selling it returns.
    #[schemars(range(min = 0, max = 1))]
    pub refund: f32,
    /// Boons are offered after every this many waves; 0 is never.
    #[schemars(range(max = WAVES))]
    pub boon_every: u32,
    /// The most corpses kept; past it the oldest are recycled.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub corpses: u32,
    /// The most corpses that slide at once.
    #[schemars(range(max = 4096))]
    pub sliding_corpses: u32,
    /// Seconds without a hit before a wave's stragglers come hunting.
    #[schemars(range(min = 0, max = SECONDS))]
    pub stall: f32,
    /// How near the player must come for a hostage to follow.
    #[schemars(range(min = 0, max = REACH))]
    pub hostage_reach: f32,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Difficulty {
    #[serde(skip)]
    pub name: String,
    /// Multiplies the health of hostiles.
    #[schemars(range(min = 0.01, max = 100), extend("default" = 1))]
    pub health: f32,
    /// Multiplies the damage that the controlled actor takes.
    #[schemars(range(min = 0, max = 100), extend("default" = 1))]
    pub harm: f32,
    /// Multiplies bounties and rewards.
    #[schemars(range(min = 0, max = 100), extend("default" = 1))]
    pub money: f32,
    /// Multiplies the level's lives.
    #[schemars(range(min = 0.01, max = 100), extend("default" = 1))]
    pub lives: f32,
}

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

pub struct NamedRoute {
    pub name: String,
    pub route: Route,
}

#[derive(Clone, Debug)]
pub struct Spawner {
    pub name: String,
    /// The point, or for an area the centre of its floor tile nearest the middle.
    pub at: Vec2,
    /// For an area, the part of each floor tile that lies inside it. Empty for a point.
    pub floor: Vec<Area>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub min: Vec2,
    pub max: Vec2,
}

impl Area {
    pub fn contains(self, at: Vec2) -> bool {
        at.cmpge(self.min).all() && at.cmplt(self.max).all()
    }

    pub fn centre(self) -> Vec2 {
        self.min.midpoint(self.max)
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Zone {
    /// `[x, y, width, height]`.
    #[serde(rename = "rect", deserialize_with = "via::<_, Rect, _>")]
    #[schemars(with = "Rect")]
    pub area: Area,
    /// Whether it saves hostages, restarts the wave when the warden steps in, or keeps towers out.
    pub does: ZoneRole,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ZoneRole {
    Rescue,
    RestartWave,
    NoBuild,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Placement {
    /// What stands there.
    #[serde(rename = "actor")]
    pub kind: KindId,
    /// `[x, y]`.
    #[serde(deserialize_with = "via::<_, Point, _>")]
    #[schemars(with = "Point")]
    pub at: Vec2,
    /// Degrees clockwise from east.
    #[serde(default)]
    #[schemars(range(min = -3600, max = 3600))]
    pub facing: f32,
    /// Replaces the actor's faction.
    pub faction: Option<FactionId>,
    /// Replaces the strategy of the actor's gun.
    pub strategy: Option<Strategy>,
    /// The points that an idle `patrol` walks in a loop. With none it paces along its facing.
    #[serde(default, deserialize_with = "spelling::points")]
    #[schemars(with = "Vec<Point>", length(max = ROUTE_POINTS))]
    pub patrol: Vec<Vec2>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Hint {
    /// The prompt. `{move}`, `{fire}` and the like stand for the device's controls.
    pub text: String,
    /// It is shown from this wave's delay on, after the hints before it.
    #[schemars(range(min = 1, max = WAVES), extend("default" = 1))]
    pub wave: u32,
    /// What the player must do for it to go. Without it, the hint goes after a few seconds.
    pub until: Option<Deed>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    Move,
    Fire,
    Dash,
    SwapWeapon,
    Build,
    Upgrade,
    CallWave,
    Rescue,
}
