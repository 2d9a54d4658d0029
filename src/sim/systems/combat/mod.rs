//! From a gun's choice of target to the damage that it does.

mod abilities;

mod aiming;
mod ally_check;
pub mod bowling;
mod bullets;
mod chains;
pub mod claims;
pub mod damage;
mod effects;
mod flight;
pub mod guns;
mod homing;
pub mod knacks;
#[cfg(test)]
mod layout_benchmark;
mod melee;
mod phases;
pub mod reactions;
pub mod rounds;
pub mod shots;
mod target_choice;

pub use effects::health::heal;

use crate::sim::context::TickContext;
use crate::sim::physics::Physics;
use crate::sim::state::{Actors, Ailments, Bullets, Kinematics, Players, Queues, Stats, Timers};
use flight::Targets;

/// Auras and power-ups, regeneration, shields, burns and slows.
pub fn update_effects(
    ctx: TickContext,
    physics: Physics,
    players: &mut Players,
    actors: &mut Actors,
    ailments: &mut Ailments,
    timers: &mut Timers,
    queues: &mut Queues,
) {
    let Actors { tags, body, health, effects, .. } = actors;
    effects::buffs::refresh(ctx, physics, &queues.due, tags, body, players, effects, health);
    effects::health::regenerate(ctx.edition, health);
    effects::health::recharge_shields(ctx, tags, health, &mut timers.shields);
    effects::burn(ctx, tags, effects, &mut ailments.burns, &mut queues.hits);
    effects::ailments::unmask(ctx, tags, effects, ailments, &mut queues.hits);
}

/// Melee and abilities: each winds up, and then queues its hit or its actions.
pub fn strike(
    ctx: TickContext,
    physics: Physics,
    players: &Players,
    actors: &mut Actors,
    timers: &mut Timers,
    queues: &mut Queues,
) {
    let Actors { tags, body, mind, effects, .. } = actors;
    melee::update(ctx, physics, players, mind, effects, tags, body, &mut timers.melee, queues);
    abilities::update(ctx, mind, tags, body, &mut timers.abilities, queues);
}

/// Steers the homing bullets, then flies them all and queues a hit for each that lands.
pub fn fly_bullets(
    ctx: TickContext,
    physics: Physics,
    players: &Players,
    actors: &mut Actors,
    bullets: &mut Bullets,
    stats: &mut Stats,
    queues: &mut Queues,
) {
    let Actors { tags, body, health, steering, motion, effects, .. } = actors;
    homing::steer(ctx, physics, players, Kinematics { tags, body, steering, motion, effects }, health, bullets);
    bullets::fly(ctx, physics, Targets { tags, body, health, effects, players }, bullets, stats, queues);
}
