//! The game itself: deterministic, and unaware of windows, clocks, files and sound. Start reading at `tick.rs`.

mod abilities;
mod actions;
mod actors;
mod aiming;
mod ally_check;
mod batch;
mod boosts;
mod building;
mod bullets;
mod checksum;
mod claims;
mod commands;
mod corpses;
mod damage;
mod dice;
mod effects;
mod events;
mod fields;
mod graveyard;
mod gunnery;
mod guns;
mod homing;
mod hostages;
mod leaders;
mod locality;
mod melee;
mod minds;
mod movement;
mod opening;
mod orders;
mod outcome;
mod physics;
mod pickups;
mod plans;
mod running;
mod shots;
mod spawning;
mod stress;
mod table;
mod tally;
mod targeting;
mod tick;
mod time;
mod walking;
mod warden;
mod waves;
mod workers;
mod world;

#[cfg(test)]
mod scenarios;

pub use actors::{ActorId, Actors, Status, Steer};
pub use building::{Refusal, StandingTower};
pub use bullets::{Bullets, Round};
pub use commands::{Commands, Order};
pub use corpses::Fall;
pub use events::{Event, Who};
pub use graveyard::CORNER as GRAVEYARD_CORNER;
pub use guns::{Guns, Trigger};
pub use outcome::{Loss, Outcome};
pub use physics::{Cast, Physics, RayPurpose};
pub use tally::{Tally, WaveTally, WeaponTally};
pub use tick::Probe;
pub use time::{DT, TICKS_PER_SECOND, Tick, ticks};
pub use waves::Phase;
pub use workers::Workers;
pub use world::World;

use crate::content::{Boost, Difficulty, KindId, Level};
use crate::map::FlowField;
use glam::IVec2;
use std::sync::Arc;

/// Everything beside the level and the commands that decides a run.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Setup {
    pub seed: u64,
    /// The name of one of the level's difficulties. Any other name plays the level as written.
    pub difficulty: String,
    /// Starts at this wave, with the money of the waves before, and waits for the call.
    pub wave: Option<u32>,
    /// Towers carried over from another version of the level. Those that no longer fit are refunded.
    pub towers: Vec<StandingTower>,
}

impl Setup {
    pub fn with_seed(seed: u64) -> Self {
        Self { seed, difficulty: "normal".into(), wave: None, towers: Vec::new() }
    }
}

pub struct Sim {
    level: Arc<Level>,
    seed: u64,
    difficulty: Difficulty,
    /// Unlike the world's clock, these two keep counting through a wave restart.
    tick: Tick,
    lives_begun: u32,
    world: World,
    /// The world when the current wave's delay began.
    checkpoint: World,
    physics: Physics,
    fields: fields::Fields,
    queues: world::Queues,
    scratch: tick::Scratch,
    locality: locality::Locality,
    workers: Workers,
}

impl Sim {
    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// Hitboxes and walls, in step with the world's rows between ticks.
    pub fn physics(&self) -> &Physics {
        &self.physics
    }

    /// What happened in the last tick; before the first, the placing of the level's actors.
    pub fn events(&self) -> &[Event] {
        &self.queues.events
    }

    pub fn ticks(&self) -> Tick {
        self.tick
    }

    pub fn checksum(&self) -> u64 {
        self.world.checksum(self.tick)
    }

    /// Threads change the speed and nothing else.
    pub fn set_workers(&mut self, workers: Workers) {
        self.workers = workers;
    }

    /// Has [`Physics::traced_rays`] keep each tick's rays.
    pub fn trace_rays(&mut self, on: bool) {
        self.physics.trace_rays(on);
    }

    /// The flow fields in use, with the number that [`Steer::Flow`] knows each by.
    pub fn flow_fields(&self) -> impl Iterator<Item = (u8, &FlowField)> {
        self.fields.in_use(self.world.clock)
    }

    /// Every buff on an actor, taken together.
    pub fn boost(&self, row: usize) -> Boost {
        self.world.boosts.of(&self.level, &self.world.actors, row)
    }

    pub fn can_build(&self, kind: KindId, tile: IVec2) -> Result<(), Refusal> {
        building::can_build(&self.level, &self.world.actors, self.world.purse.money, kind, tile)
    }

    /// The kind that a tower would become, and the price.
    pub fn upgrade_of(&self, row: usize) -> Option<(KindId, u32)> {
        building::upgrade_of(&self.level, self.world.actors.kind[row])
    }

    pub fn refund_for(&self, row: usize) -> u32 {
        building::refund(&self.level, self.world.actors.paid[row])
    }

    /// Whether the player may upgrade and sell it.
    pub fn is_tower(&self, row: usize) -> bool {
        building::is_tower(&self.level, &self.world.actors, row)
    }

    /// The towers that the player has paid for, to carry into [`Setup::towers`].
    pub fn standing_towers(&self) -> Vec<StandingTower> {
        building::standing_towers(&self.level, &self.world.actors, &self.world.guns)
    }

    /// Money for calling the next wave now.
    pub fn early_bonus(&self) -> u32 {
        self.world.waves.early_bonus(&self.level, self.world.clock)
    }
}
