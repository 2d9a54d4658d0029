//! What players do: give orders, steer their wardens, lead hostages, raise each other, vote and pick things up.

pub mod boosts;
pub mod building;
pub mod carry;
pub mod control;
pub mod gifts;
mod hostages;
mod orders;
mod pickups;
pub mod prediction;
mod stress;
pub mod voting;

pub use orders::obey_orders;

use super::lifecycle::raising;
use crate::sim::context::TickContext;
use crate::sim::physics::Physics;
use crate::sim::state::{Actors, Queues, World};

/// What comes of where the wardens now stand.
pub fn rescue_and_collect(ctx: TickContext, physics: Physics, world: &mut World, queues: &mut Queues) {
    let World { actors, pickups, players, economy, counts, .. } = world;
    let Actors { tags, body, health, steering, mind, effects, .. } = actors;
    hostages::escort(ctx, physics, players, body, steering, tags, mind, &mut counts.hostages, queues);
    raising::raise_by_friends(ctx, physics, tags, body, players, &mut queues.spawns);
    pickups::collect(ctx, tags, body, effects, health, players, economy, pickups, &mut queues.events);
}
