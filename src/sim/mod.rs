//! The game itself: deterministic, and unaware of windows, clocks, files and sound. Start reading at `tick.rs`.

mod commands;
mod context;
mod edition;
mod events;
mod ground;
mod ids;
mod physics;
mod queries;
mod rng;
mod scratch;
mod setup;
mod simulation;
mod state;
mod storage;
mod systems;
mod tick;
mod time;

#[cfg(test)]
mod scenarios;

pub use commands::{CommandList, Commands, Order, Refusal};
pub use context::Probe;
pub use edition::Edition;
pub use events::{ActorRef, CorpsePose, Event};
pub use ids::{ActorId, PlayerId};
pub use physics::{RayHit, RayPurpose};
pub use setup::{Belongings, Carried, Setup, StandingTower};
pub use simulation::Sim;
pub use state::{
    BulletFlags, GRAVEYARD_CORNER, GunStatus, Loss, Outcome, Player, PlayerTally, Proposal, State, Status, WavePhase,
    WaveStats, WeaponStats, World,
};
pub use storage::{ColumnBytes, Watcher, Workers, mix, point_bits};
pub use systems::combat::shots::{gun_range, pellet_heading, reload_seconds};
pub use time::{DT, TICKS_PER_SECOND, Tick, ticks};
