//! A level in the running types, before its parts are checked against each other. An entry that held a mistake is
//! `None`, so that one run can still check the rest.

use crate::content::json::Node;
use crate::content::level::{
    Action, Area, Buff, BuffId, Condition, Delay, Difficulty, Faction, Gate, Group, Hint, Kind, KindId, Pickup,
    Placement, Recurring, Rules, Theme, Weapon, Zone,
};
use crate::map::PointOrder;
use glam::Vec2;
use std::iter::repeat;

pub struct UncheckedLevel {
    pub name: String,
    pub briefing: String,
    pub epilogue: String,
    pub lives: u32,
    pub money: u32,
    pub rules: Option<Rules>,
    pub theme: Theme,
    pub map: Option<Vec<String>>,
    pub spawners: Table<UncheckedSpawner>,
    pub routes: Table<UncheckedRoute>,
    /// Their areas are as written.
    pub gates: Table<Gate>,
    pub zones: Vec<Option<Zone>>,
    pub place: Vec<Option<Placement>>,
    pub triggers: Vec<Option<UncheckedTrigger>>,
    pub hints: Vec<Option<Hint>>,
    pub waves: Vec<Option<UncheckedWave>>,
    pub recurring: Vec<Option<UncheckedRecurring>>,
    /// `None` is endless.
    pub wave_count: Option<u32>,
    /// `None` where the level does not list them.
    pub towers: Option<Vec<Option<KindId>>>,
    pub boons: UncheckedBoons,
    pub kinds: Table<Kind>,
    pub weapons: Table<Weapon>,
    pub factions: Table<Faction>,
    pub pickups: Table<Pickup>,
    pub buffs: Table<Buff>,
    pub difficulties: Table<Difficulty>,
    pub sounds: Vec<String>,
    pub damage_types: Vec<String>,
    pub flags: Vec<String>,
    pub lines: Vec<String>,
}

impl UncheckedLevel {
    pub fn upgrades_of(&self, kind: usize) -> impl Iterator<Item = usize> {
        self.kinds.get(kind).into_iter().flat_map(Kind::upgrades).map(|next| next.index())
    }

    /// Every action of the intact triggers, actors and buffs, with the node of a trigger's action or else of its owner.
    pub fn actions<'a>(&'a self, tree: &'a Node) -> impl Iterator<Item = (Action, &'a Node)> {
        let triggers = intact(&self.triggers, tree.at("triggers"));
        let of_triggers = triggers.flat_map(|(it, node)| it.actions.iter().copied().zip(node.at("do").items()));
        let of_kinds = self.kinds.intact(tree.at("actors")).flat_map(|(it, node)| it.actions().zip(repeat(node)));
        let of_buffs = self.buffs.intact(tree.at("buffs")).flat_map(|(it, node)| it.actions().zip(repeat(node)));
        of_triggers.chain(of_kinds).chain(of_buffs)
    }

    /// Every intact group, the recurring ones last, with its node in `tree`.
    pub fn groups<'a>(&'a self, tree: &'a Node) -> impl Iterator<Item = (&'a UncheckedGroup, &'a Node)> {
        let listed =
            intact(&self.waves, tree.at("waves")).flat_map(|(wave, node)| intact(&wave.groups, node.at("groups")));
        let recurring = intact(&self.recurring, tree.at("recurring")).map(|(entry, node)| (&entry.choice, node));
        listed.chain(recurring).flat_map(|(choice, node)| choice.0.iter().zip(node.listed_in("one_of")))
    }
}

pub enum UncheckedBoons {
    /// The level does not say.
    Usual,
    All,
    Listed(Vec<Option<BuffId>>),
}

pub struct UncheckedTrigger {
    pub when: Vec<UncheckedCondition>,
    pub actions: Vec<Action>,
    pub repeats: bool,
}

/// Two of them hold a name that is still to be looked up.
pub enum UncheckedCondition {
    Whole(Condition),
    Dead(String),
    Cleared(String),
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
    pub lasts: Option<f32>,
    pub goal: String,
    pub groups: Vec<Option<UncheckedChoice>>,
}

/// A group, or those of a `one_of`.
pub struct UncheckedChoice(pub Vec<UncheckedGroup>);

pub struct UncheckedGroup {
    /// Its own `wait_for` and `choice` are empty until the groups are numbered.
    pub group: Group,
    pub name: Option<String>,
    pub wait_for: Option<WaitForName>,
}

pub enum WaitForName {
    Spawned(String),
    Cleared(String),
}

pub struct UncheckedRecurring {
    pub choice: UncheckedChoice,
    /// Its own `choice` means nothing until the groups are numbered.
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
