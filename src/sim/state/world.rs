//! The whole state as one value, and the part of it that a wave restart winds back.

use super::actors::Actors;
use super::combat::ailments::Ailments;
use super::combat::bullets::Bullets;
use super::combat::guns::Guns;
use super::combat::timers::Timers;
use super::corpses::{Bowls, Corpses};
use super::graveyard::Graveyard;
use super::leaders::Leaders;
use super::navigation::flow_fields::FlowFields;
use super::navigation::paths::Paths;
use super::pickups::Pickups;
use super::players::Players;
use super::script::Script;
use super::stats::Stats;
use super::votes::Votes;
use super::waves::Waves;
use crate::sim::ids::{ActorId, PlayerId};
use crate::sim::physics::RigidBodies;
use crate::sim::storage::{ColumnBytes, Swap};
use crate::sim::time::Tick;
use std::sync::Arc;

/// All that one tick leaves for the next. With the same level, setup and commands, a clone goes on alike.
#[derive(Clone)]
pub struct State {
    /// Unlike the world's clock, these two keep counting through a wave restart.
    pub tick: Tick,
    pub generations_used: u32,
    pub world: World,
    /// The world when the current wave's delay began. It never changes, so clones share it.
    pub checkpoint: Arc<World>,
    /// A restart empties these two instead of winding them back.
    pub flow_fields: FlowFields,
    pub rigid_bodies: RigidBodies,
    pub pending_swaps: PendingSwaps,
    pub votes: Votes,
}

#[derive(Clone, Default)]
pub struct World {
    /// Every `_at` and `_until` in the tables is on this clock.
    pub clock: Tick,
    pub actors: Actors,
    pub guns: Guns,
    pub timers: Timers,
    pub paths: Paths,
    pub ailments: Ailments,
    pub bullets: Bullets,
    pub corpses: Corpses,
    pub bowls: Bowls,
    pub pickups: Pickups,
    pub graveyard: Graveyard,
    pub players: Players,
    pub waves: Waves,
    pub script: Script,
    pub economy: Economy,
    pub counts: Counts,
    pub stats: Stats,
    pub outcome: Option<Outcome>,
}

/// What is left of a sort that is spread over several ticks, last first.
#[derive(Clone, Default)]
pub struct PendingSwaps {
    pub actors: Vec<Swap>,
    pub guns: Vec<Swap>,
}

#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Economy {
    pub lives: u32,
    pub money: u32,
    /// Hundredths of a coin, so that a small bounty still feels a multiplier.
    cents: u32,
}

/// Kept up at each spawn and despawn, so that nothing scans for them.
#[derive(Clone, Default)]
pub struct Counts {
    pub hostiles: u32,
    /// Not yet saved.
    pub hostages: Vec<ActorId>,
    pub leaders: Leaders,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    Won,
    Lost(Loss),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Loss {
    WardenDied,
    HostageDied,
    OutOfLives,
    /// By a `lose` action, whose words are in [`Script::ending`].
    Objective,
}

impl State {
    /// About what a clone costs. The checkpoint is shared, so it is left out.
    pub fn bytes(&self) -> usize {
        let World { actors, guns, bullets, corpses, pickups, stats, .. } = &self.world;
        let tables = actors.bytes() + guns.bytes() + bullets.bytes() + corpses.bytes() + pickups.bytes();
        // A slot has a handle, a place in the heap of leaders and, while it is free, an entry in the graveyard.
        let slots = 24 * (actors.len() + self.world.graveyard.len());
        let stats = size_of_val(&stats.waves[..]) + size_of_val(&stats.weapons[..]);
        size_of::<Self>() + tables + slots + stats + self.flow_fields.bytes() + self.rigid_bodies.bytes()
    }
}

impl World {
    pub fn tables(&self) -> Vec<(&'static str, Vec<ColumnBytes>)> {
        let mut tables = self.actors.groups();
        tables.extend([
            ("bullets", self.bullets.columns()),
            ("corpses", self.corpses.columns()),
            ("pickups", self.pickups.columns()),
            ("guns", self.guns.columns()),
            ("strikes", self.timers.melee.columns()),
            ("abilities", self.timers.abilities.columns()),
            ("burns", self.ailments.burns.columns()),
            ("bowls", self.bowls.columns()),
        ]);
        tables
    }

    /// The row of a player's warden, while it lives.
    pub fn warden_row(&self, player: PlayerId) -> Option<usize> {
        self.players[player].row(&self.actors.tags)
    }

    /// The row of the hostile runner with the least distance left.
    pub fn leader_row(&self) -> Option<usize> {
        self.actors.row(self.counts.leaders.peek()?)
    }

    /// Whether time stands still until an order comes: the night is decided, or a boon is on offer.
    pub fn is_waiting(&self) -> bool {
        self.outcome.is_some() || self.players.iter().any(|player| !player.boon_offer.is_empty())
    }
}

impl Economy {
    pub(in crate::sim) fn earn(&mut self, money: u32) {
        self.money = self.money.saturating_add(money);
    }

    pub(in crate::sim) fn earn_bounty(&mut self, bounty: f32) {
        let cents = (f64::from(bounty) * 100.0 + 0.5) as u64 + u64::from(self.cents);
        self.earn(u32::try_from(cents / 100).unwrap_or(u32::MAX));
        self.cents = (cents % 100) as u32;
    }
}
