//! Moves everyone one step: works out the forces on each, then has the runners run and the rest walk.

mod movers;
mod running;
mod waiting;
mod walking;

pub use running::{ROUTE_HALF_WIDTH, route_left, switch_route};
pub use waiting::{is_queueing, stop_at_gates};

use crate::content::{Components, Level};
use crate::sim::context::TickContext;
use crate::sim::physics::{Physics, Push};
use crate::sim::state::{
    Actors, Body, DespawnCause, Effects, FlowFields, Motion, Paths, Queues, Status, Steer, Steering, Tags,
};
use crate::sim::storage::{BATCH, Columns, bits, set_bits};
use crate::sim::time::{DT, TICKS_PER_SECOND};
use glam::Vec2;
use movers::{Batch, Forces, Inputs, Movers};

/// A knock-back carries its victim as far as its first speed would in this time.
pub const KNOCKBACK_SECONDS: f32 = 0.1;

/// An actor's speed with its aura, and with its slow if `slowed`.
#[inline]
pub fn speed_of(level: &Level, steering: &Steering, effects: &Effects, row: usize, slowed: bool) -> f32 {
    let aura = effects.buff[row].map_or(1.0, |buff| level[buff].boost.speed);
    steering.speed[row] * aura * if slowed { effects.slow_to[row] } else { 1.0 }
}

pub fn move_actors(
    ctx: TickContext,
    physics: Physics,
    fields: &FlowFields,
    paths: &Paths,
    actors: &mut Actors,
    queues: &mut Queues,
) {
    let Actors { tags, body, steering, motion, effects, .. } = actors;
    // A runner's last step is swept in the tick after it, so it stays at the gate until then.
    let escapes_at_once = ctx.swept_seconds() == 0.0;
    if !escapes_at_once {
        despawn_escaped(ctx, motion, tags, queues);
    }
    let (Body { at, velocity, facing, radius }, Motion { steer, distance_left, knockback, along, offset }) =
        (body, &mut *motion);
    let movers = Movers { at, velocity, facing, steer, distance_left, knockback, along, offset };
    step(ctx, physics, fields, &queues.pushes, &Inputs { tags, steering, effects, radius, paths }, movers);
    if escapes_at_once {
        despawn_escaped(ctx, motion, tags, queues);
    }
}

fn step(ctx: TickContext, physics: Physics, fields: &FlowFields, pushes: &[Push], inputs: &Inputs, movers: Movers) {
    let tags = inputs.tags;
    ctx.map.warm_barriers(tags.len());
    ctx.workers.for_each_chunk(1, movers, |first, chunk| {
        let (mut forces, mut push) = ([Forces::default(); BATCH], [Push::default(); BATCH]);
        for (first, movers) in chunk.batches(first) {
            let moving = bits((first..first + movers.rows()).map(|row| tags.is_active(row, Components::MOVE)));
            let running = moving & bits(movers.steer.iter().map(|&steer| steer == Steer::Run));
            let flying =
                bits(tags.status[first..][..movers.rows()].iter().map(|status| status.contains(Status::FLYING)));
            physics.gather_pushes(first, pushes, &mut push[..movers.rows()]);
            for i in set_bits(moving) {
                forces[i] = forces_on(ctx, inputs, first + i, movers.steer[i], &mut movers.knockback[i]);
            }
            // Until everyone has moved, the velocity column holds where each was.
            movers.velocity.copy_from_slice(movers.at);
            let mut batch = Batch { first, movers, forces: &forces, push: &push };
            for (rows, flies) in [(moving & !flying, false), (moving & flying, true)] {
                if rows != 0 {
                    running::run(ctx.for_mover(flies), inputs, &mut batch, rows & running);
                    walking::walk(ctx.for_mover(flies), physics, fields, inputs, &mut batch, rows & !running);
                }
            }
            for (velocity, &at) in batch.movers.velocity.iter_mut().zip(&*batch.movers.at) {
                *velocity = (at - *velocity) * TICKS_PER_SECOND as f32;
            }
        }
    });
}

#[inline]
fn forces_on(ctx: TickContext, inputs: &Inputs, row: usize, steer: Steer, knockback: &mut Vec2) -> Forces {
    let Inputs { tags, steering, effects, .. } = inputs;
    let speed = speed_of(ctx.level, steering, effects, row, effects.is_slowed(row, ctx.clock));
    let mut forces = Forces { stride: speed * DT, thrown: Vec2::ZERO };
    if *knockback != Vec2::ZERO {
        forces.thrown = *knockback * DT;
        let has_faded = knockback.length_squared() < 0.01;
        *knockback = if has_faded { Vec2::ZERO } else { *knockback * (1.0 - DT / KNOCKBACK_SECONDS) };
    }
    if ctx.clock < steering.rush_until[row] {
        forces.thrown += steering.rush[row] * DT;
        forces.stride = 0.0;
    }
    if steer != Steer::Run {
        let is_rooted = tags.status[row].intersects(Status::STRIKE_WINDUP | Status::ABILITY_WINDUP)
            && !tags.has(row, Components::CONTROL);
        forces.stride *= if is_rooted { 0.0 } else { steering.throttle[row] };
    }
    forces
}

fn despawn_escaped(ctx: TickContext, motion: &Motion, tags: &mut Tags, queues: &mut Queues) {
    if ctx.level.routes.is_empty() {
        return;
    }
    for (row, (&left, &steer)) in motion.distance_left.iter().zip(&motion.steer).enumerate() {
        if left <= 0.0 && steer == Steer::Run {
            queues.push_despawn(tags, row, DespawnCause::Escaped);
        }
    }
}
