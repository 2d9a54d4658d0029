//! Moves everyone one step: works out the forces on each, then has the runners run and the rest walk.

mod forces;
mod movers;
mod running;
mod waiting;
mod walking;

pub use forces::{KNOCKBACK_SECONDS, speed_of};
pub use running::{ROUTE_HALF_WIDTH, route_left, switch_route};
pub use waiting::{is_queueing, stop_at_gates};

use crate::content::Components;
use crate::cpu::{BATCH, bits, set_bits};
use crate::sim::context::TickContext;
use crate::sim::physics::Physics;
use crate::sim::state::{
    Actors, Body, DespawnCause, FlowFields, Motion, Paths, Queues, Status, StatusBatch, Steer, Tags,
};
use crate::sim::storage::Columns;
use crate::sim::time::TICKS_PER_SECOND;
use movers::{Batch, Forces, Inputs, Movers};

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
    step(ctx, physics, fields, &Inputs { tags, steering, effects, radius, paths, pushes: &queues.pushes }, movers);
    if escapes_at_once {
        despawn_escaped(ctx, motion, tags, queues);
    }
}

fn step(ctx: TickContext, physics: Physics, fields: &FlowFields, inputs: &Inputs, movers: Movers) {
    ctx.workers.for_each_chunk(1, movers, |first, chunk| {
        let forces = &mut Forces::NONE.clone();
        let mut batches = chunk.batches(first).peekable();
        while let Some((first, movers)) = batches.next() {
            let next_along = batches.peek().map_or(&[][..], |(_, next)| next.along);
            let statuses = StatusBatch::of(&inputs.tags.status[first..][..movers.rows()]);
            let mut batch = Batch { first, movers, forces, next_along, statuses };
            let moving = batch.with_component(inputs, Components::MOVE) & !batch.statuses.with(Status::DESPAWNING);
            let (running, flying) = (moving & batch.steered(Steer::Run), batch.statuses.with(Status::FLYING));
            forces::gather(ctx, physics, inputs, &mut batch, moving, running);
            // Until everyone has moved, the velocity column holds where each was.
            batch.movers.velocity.copy_from_slice(batch.movers.at);
            for (rows, flies) in [(moving & !flying, false), (moving & flying, true)] {
                if rows & running != 0 {
                    running::run(ctx.for_mover(flies), inputs, &mut batch, rows & running);
                }
                if rows & !running != 0 {
                    walking::walk(ctx.for_mover(flies), physics, fields, inputs, &mut batch, rows & !running);
                }
            }
            for (velocity, &at) in batch.movers.velocity.iter_mut().zip(&*batch.movers.at) {
                *velocity = (at - *velocity) * TICKS_PER_SECOND as f32;
            }
        }
    });
}

fn despawn_escaped(ctx: TickContext, motion: &Motion, tags: &mut Tags, queues: &mut Queues) {
    if ctx.level.routes.is_empty() {
        return;
    }
    for (batch, first) in motion.distance_left.chunks(BATCH).zip((0..).step_by(BATCH)) {
        let arrived = set_bits(bits(batch, |&left| left <= 0.0)).map(|i| first + i);
        for row in arrived.filter(|&row| motion.steer[row] == Steer::Run) {
            queues.push_despawn(tags, row, DespawnCause::Escaped);
        }
    }
}
