//! A level in the running types, before its parts are checked against each other. An entry that held a mistake is
//! `None`, so that one run can still check the rest.

use crate::content::json::Node;
use crate::content::level::{
    Area, Buff, BuffId, Delay, Difficulty, Faction, Group, Hint, Kind, KindId, Pickup, Placement, Recurring, Rules,
    Weapon, Zone,
};
use crate::map::PointOrder;
use glam::Vec2;

pub struct UncheckedLevel {
    pub name: String,
    pub briefing: String,
    pub epilogue: String,
    pub lives: u32,
    pub money: u32,
    pub rules: Option<Rules>,
    pub map: Option<Vec<String>>,
    pub spawners: Table<UncheckedSpawner>,
    pub routes: Table<UncheckedRoute>,
    pub zones: Vec<Option<Zone>>,
    pub place: Vec<Option<Placement>>,
    pub hints: Vec<Option<Hint>>,
    pub waves: Vec<Option<UncheckedWave>>,
    pub recurring: Vec<Option<UncheckedRecurring>>,
    /// `None` is endless.
    pub wave_count: Option<u32>,
    /// `None` where the level does not list them.
    pub towers: Option<Vec<Option<KindId>>>,
    /// `None` where the level does not list them.
    pub boons: Option<Vec<Option<BuffId>>>,
    pub kinds: Table<Kind>,
    pub weapons: Table<Weapon>,
    pub factions: Table<Faction>,
    pub pickups: Table<Pickup>,
    pub buffs: Table<Buff>,
    pub difficulties: Table<Difficulty>,
    pub sounds: Vec<String>,
    pub damage_types: Vec<String>,
}

impl UncheckedLevel {
    pub fn upgrade_of(&self, kind: usize) -> Option<usize> {
        Some(self.kinds.get(kind)?.build.as_ref()?.upgrades_to?.index())
    }

    /// Every intact group, the recurring ones last, with its node in `tree`.
    pub fn groups<'a>(&'a self, tree: &'a Node) -> impl Iterator<Item = (&'a UncheckedGroup, &'a Node)> {
        let listed =
            intact(&self.waves, tree.at("waves")).flat_map(|(wave, node)| intact(&wave.groups, node.at("groups")));
        listed.chain(intact(&self.recurring, tree.at("recurring")).map(|(entry, node)| (&entry.group, node)))
    }
}

pub enum UncheckedSpawner {
    Point(Vec2),
    Area(Area),
}

pub struct UncheckedRoute {
    pub points: Vec<Vec2>,
    pub order: PointOrder,
    pub jitter: f32,
}

pub struct UncheckedWave {
    pub name: String,
    pub delay: Delay,
    pub reward: u32,
    pub groups: Vec<Option<UncheckedGroup>>,
}

pub struct UncheckedGroup {
    /// Its own `wait_for` is empty until the groups are numbered.
    pub group: Group,
    pub name: Option<String>,
    pub wait_for: Option<WaitForName>,
}

pub enum WaitForName {
    Spawned(String),
    Cleared(String),
}

pub struct UncheckedRecurring {
    pub group: UncheckedGroup,
    /// Its own `group` means nothing until the groups are numbered.
    pub recurring: Recurring,
}

/// The entries of a list that hold no mistake, each with its node.
pub fn intact<'a, T>(entries: &'a [Option<T>], list: &'a Node) -> impl Iterator<Item = (&'a T, &'a Node)> {
    entries.iter().zip(list.items()).filter_map(|(entry, node)| Some((entry.as_ref()?, node)))
}

/// Named entries, in the order of their ids.
pub struct Table<T>(pub Vec<(String, Option<T>)>);

impl<T> Table<T> {
    pub fn get(&self, index: usize) -> Option<&T> {
        self.0.get(index)?.1.as_ref()
    }

    pub fn name(&self, index: usize) -> &str {
        self.0.get(index).map_or("", |(name, _)| name)
    }

    /// The entries that hold no mistake, each with its node.
    pub fn intact<'a>(&'a self, object: &'a Node) -> impl Iterator<Item = (&'a T, &'a Node)> {
        self.0.iter().zip(object.members()).filter_map(|((_, entry), member)| Some((entry.as_ref()?, &member.value)))
    }

    /// `None` if any entry held a mistake.
    pub fn into_entries(self) -> Option<Vec<T>> {
        self.0.into_iter().map(|(_, entry)| entry).collect()
    }
}
