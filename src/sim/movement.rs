//! Moves everyone one step: works out the forces on each, then has the runners run and the rest walk.

use super::batch::{BATCH, bits, set_bits};
use super::fields::Fields;
use super::graveyard::{Departure, Fate, depart};
use super::physics::Push;
use super::workers::Columns;
use super::world::Now;
use super::{Actors, DT, Physics, Status, Steer, TICKS_PER_SECOND, running, walking};
use crate::content::Components;
use glam::Vec2;
use std::mem::take;

/// A shove carries its victim as far as its first speed would in this time.
pub(super) const SHOVE_SECONDS: f32 = 0.1;

/// An actor's speed with its aura, and with its slow if `slowed`.
#[inline]
pub(super) fn pace(now: Now, actors: &Actors, row: usize, slowed: bool) -> f32 {
    let aura = actors.buff[row].map_or(1.0, |buff| now.level[buff].boost.speed);
    actors.speed[row] * aura * if slowed { actors.slow_to[row] } else { 1.0 }
}

/// A batch of rows of the columns that movement writes.
pub(super) struct Movers<'a> {
    /// The row of the first.
    pub first: usize,
    pub at: &'a mut [Vec2],
    pub facing: &'a mut [Vec2],
    pub steer: &'a mut [Steer],
    pub way: &'a mut [f32],
    pub along: &'a mut [f32],
    pub offset: &'a mut [f32],
    pub forces: &'a [Forces; BATCH],
    pub push: &'a [Push; BATCH],
}

/// What moves an actor in this tick, as distances.
#[derive(Clone, Copy, Default)]
pub(super) struct Forces {
    pub stride: f32,
    /// A knock-back, dash or charge.
    pub thrown: Vec2,
}

pub(super) fn step(
    now: Now,
    physics: &Physics,
    fields: &Fields,
    pushes: &[Push],
    actors: &mut Actors,
    departures: &mut Vec<Departure>,
) {
    now.level.map.warm_barriers(actors.len());
    // The written columns leave the table for the duration, so that threads can read the rest of it.
    let Actors { at, velocity, facing, shove, steer, way, along, offset, .. } = actors;
    let mut out =
        (take(at), take(velocity), take(facing), take(shove), take(steer), take(way), take(along), take(offset));
    let columns = (
        &mut out.0[..],
        &mut out.1[..],
        &mut out.2[..],
        &mut out.3[..],
        &mut out.4[..],
        &mut out.5[..],
        &mut out.6[..],
        &mut out.7[..],
    );
    now.workers.each_run(1, columns, |first, columns| {
        let (mut forces, mut pushed) = ([Forces::default(); BATCH], [Push::default(); BATCH]);
        for (first, (at, velocity, facing, shove, steer, way, along, offset)) in columns.batches(first) {
            let moving = bits((first..first + at.len()).map(|row| actors.is_in_action(row, Components::MOVE)));
            let running = moving & bits(steer.iter().map(|&steer| steer == Steer::Run));
            physics.gather_pushes(first, pushes, &mut pushed[..at.len()]);
            for i in set_bits(moving) {
                forces[i] = forces_on(now, actors, first + i, steer[i], &mut shove[i]);
            }
            velocity.copy_from_slice(at);
            let mut movers = Movers { first, at, facing, steer, way, along, offset, forces: &forces, push: &pushed };
            running::run(now, actors, &mut movers, running);
            walking::walk(now, physics, fields, actors, &mut movers, moving & !running);
            for (velocity, &at) in velocity.iter_mut().zip(&*at) {
                *velocity = (at - *velocity) * TICKS_PER_SECOND as f32;
            }
        }
    });
    (actors.at, actors.velocity, actors.facing, actors.shove, actors.steer, actors.way, actors.along, actors.offset) =
        out;

    if !now.level.routes.is_empty() {
        for row in 0..actors.len() {
            if actors.way[row] <= 0.0 && actors.steer[row] == Steer::Run {
                depart(actors, row, Fate::Escaped, departures);
            }
        }
    }
}

#[inline]
fn forces_on(now: Now, actors: &Actors, row: usize, steer: Steer, shove: &mut Vec2) -> Forces {
    let mut forces =
        Forces { stride: pace(now, actors, row, now.clock < actors.slow_until[row]) * DT, thrown: Vec2::ZERO };
    if *shove != Vec2::ZERO {
        forces.thrown = *shove * DT;
        *shove = if shove.length_squared() < 0.01 { Vec2::ZERO } else { *shove * (1.0 - DT / SHOVE_SECONDS) };
    }
    if now.clock < actors.rush_until[row] {
        forces.thrown += actors.rush[row] * DT;
        forces.stride = 0.0;
    }
    if steer != Steer::Run {
        let is_rooted = actors.status[row].intersects(Status::STRIKE_WINDUP | Status::ABILITY_WINDUP)
            && !actors.has[row].contains(Components::CONTROL);
        forces.stride *= if is_rooted { 0.0 } else { actors.throttle[row] };
    }
    forces
}
