//! The rules that the view, the HUD and the bot need to know. Each is answered by the system that enforces it.

use super::commands::{Commands, Refusal};
use super::ids::PlayerId;
use super::setup::{Carried, StandingTower};
use super::simulation::Sim;
use super::state::World;
use super::systems::ai::Obstacles;
use super::systems::combat::knacks;
use super::systems::combat::rounds::{Rounds, added_weapons};
use super::systems::players::{boosts, building, carry, control, prediction};
use super::systems::waves;
use super::time::ticks;
use crate::content::{Batch, Boost, BuffId, End, Group, KindId, RouteId, WeaponId};
use crate::map::{FlowField, Map, PathFinder, Search};
use glam::{IVec2, Vec2};

impl Sim {
    /// Every buff on an actor, taken together.
    pub fn boost(&self, row: usize) -> Boost {
        let World { actors, players, .. } = self.world();
        players.boost_of(self.level(), &actors.tags, &actors.effects, row)
    }

    /// An actor's rounds from this weapon, with what its buffs add.
    pub fn rounds(&self, row: usize, weapon: WeaponId) -> Rounds {
        let World { actors, players, .. } = self.world();
        let added = added_weapons(self.level(), players, &actors.tags, &actors.effects, Some(row));
        Rounds::of(self.level(), weapon, &self.boost(row), added)
    }

    /// The most seconds of firing that an actor's gun can save up.
    pub fn bank(&self, row: usize) -> f32 {
        let World { actors, players, .. } = self.world();
        knacks::bank(players.acting_buffs(self.level(), &actors.tags, &actors.effects, row))
    }

    /// How many times the numbers of a player's boon or trait count now, if it is one that grows.
    pub fn steps_of(&self, player: PlayerId, buff: BuffId) -> Option<u32> {
        boosts::steps(self.level(), self.world(), player, buff)
    }

    pub fn is_for_sale(&self, row: usize) -> bool {
        building::is_for_sale(self.level(), &self.world().players, &self.world().actors, row)
    }

    pub fn dash_readiness(&self, player: PlayerId) -> Option<f32> {
        let World { clock, actors, players, .. } = self.world();
        control::dash_readiness(self.level(), *clock, players, actors, player)
    }

    /// Where a player's warden will be after these commands, and its velocity then.
    pub fn predict(&self, player: PlayerId, pending: impl Iterator<Item = Commands>) -> Option<(Vec2, Vec2)> {
        prediction::predict(self.level(), self.map(), self.physics(), self.world(), player, pending)
    }

    /// Where a player's warden lies, and how far from 0 to 1 a friend has raised it.
    pub fn fallen(&self, player: PlayerId) -> Option<(Vec2, f32)> {
        let (fallen, needed) = (self.world().players[player].fallen?, ticks(self.level().rules.coop.raise_time));
        Some((fallen.at, fallen.raised_for as f32 / needed.max(1) as f32))
    }

    /// Whom a hostage goes with.
    pub fn leader_of(&self, row: usize) -> Option<PlayerId> {
        self.world().actors.mind.leader_of(&self.world().actors.tags, row)
    }

    pub fn is_active(&self, player: PlayerId) -> bool {
        self.world().players[player].is_active(self.level(), self.world().clock)
    }

    pub fn can_build(&self, kind: KindId, tile: IVec2) -> Result<(), Refusal> {
        let World { actors, economy, .. } = self.world();
        building::check_site(self.level(), kind, tile, &actors.tags, &actors.body, &[], economy.money).map(|_| ())
    }

    /// Each kind that a tower may become and its price, in the order that [`Order::Upgrade`](super::Order) counts.
    pub fn upgrades_of(&self, row: usize) -> impl Iterator<Item = (KindId, u32)> {
        building::upgrades_of(self.level(), self.world().actors.tags.kind[row])
    }

    /// What a wave brings in this night, with each `one_of` drawn.
    pub fn batches(&self, wave: u32) -> impl Iterator<Item = Batch> {
        self.level().drawn_batches(wave, self.seed())
    }

    /// The route that one of a group would take if it spawned now, and the end that it would run for.
    pub fn destination(&self, group: &Group) -> Option<(RouteId, End)> {
        waves::destination(self.level(), &self.world().script.gates, group)
    }

    pub fn refund_for(&self, row: usize) -> u32 {
        building::refund(self.level(), self.world().actors.record.paid[row])
    }

    /// Whether a player may upgrade and sell it.
    pub fn is_tower(&self, row: usize) -> bool {
        self.world().actors.tags.is_tower(self.level(), row)
    }

    /// The towers that players have paid for, to carry into [`Setup::towers`](super::Setup::towers).
    pub fn standing_towers(&self) -> Vec<StandingTower> {
        building::standing_towers(self.level(), &self.world().actors, &self.world().guns)
    }

    /// All that could be carried into [`Setup::carried`](super::Setup::carried).
    pub fn leftovers(&self) -> Carried {
        carry::leftovers(self.level(), &self.world().players, &self.world().economy)
    }

    /// Money for calling the next wave now.
    pub fn early_bonus(&self) -> u32 {
        waves::early_bonus(self.level(), &self.world().waves, self.world().clock)
    }

    /// An actor's way to a place over some ground, round the bodies that would stop it: its corners, from the last.
    pub fn find_path(&self, row: usize, ground: &Map, goal: Vec2, finder: &mut PathFinder) -> (Vec<Vec2>, Search) {
        let (actors, query, mut corners) = (&self.world().actors, &self.physics().query(), Vec::new());
        let obstacles = Obstacles {
            level: self.level(),
            map: self.map(),
            query,
            actors,
            fields: &self.state().flow_fields,
            row,
            goal,
        };
        let search = finder.find(ground, &obstacles, actors.body.at[row], goal, &mut corners);
        (corners, search)
    }

    /// The flow fields in use, with the number that `Steer::Flow` knows each by.
    pub fn flow_fields(&self) -> impl Iterator<Item = (u8, &FlowField)> {
        self.state().flow_fields.in_use(self.world().clock)
    }
}
