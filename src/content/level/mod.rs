//! A checked level: every name is an index, every number is in range and every route is walkable.
//! Distances are tiles, times seconds and angles degrees, as in the file.
//!
//! Most of these types are also the file format: their fields are its keys, and their doc comments are the
//! descriptions in its schema. Renaming a field breaks people's levels.

mod actions;
mod boosts;
mod components;
mod factions;
mod hints;
mod kinds;
mod look;
mod places;
mod rules;
mod strategy;
mod waves;
mod weapons;

pub use actions::*;
pub use boosts::*;
pub use components::*;
pub use factions::*;
pub use hints::*;
pub use kinds::*;
pub use look::*;
pub use places::*;
pub use rules::*;
pub use strategy::*;
pub use waves::*;
pub use weapons::*;

use crate::map::Map;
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

impl Level {
    /// Whether an actor of this kind and faction has health and is one that `player` attacks.
    pub fn is_hostile(&self, kind: &Kind, faction: FactionId) -> bool {
        kind.health.is_some() && self[FactionId::PLAYER].attacks.contains(faction)
    }
}
