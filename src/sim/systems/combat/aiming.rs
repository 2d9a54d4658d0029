//! Leading: where a bullet and a moving target will meet.

use crate::cpu::length;
use crate::sim::context::TickContext;
use crate::sim::state::{Kinematics, Status, Steer};
use crate::sim::systems::movement::{KNOCKBACK_SECONDS, is_queueing, speed_of, stop_at_gates};
use crate::sim::time::DT;
use glam::Vec2;

/// Each try closes most of the gap, unless the target is about as fast as the bullet.
const TRIES: usize = 40;
const NEAR_ENOUGH: f32 = 0.02;

#[derive(Clone, Copy)]
pub struct Lead {
    pub at: Vec2,
    pub seconds: f32,
    /// The runner will have left by the gate before then.
    pub too_late: bool,
}

/// A bullet as aiming sees it.
#[derive(Clone, Copy)]
pub struct Flight {
    pub from: Vec2,
    /// How far from there it starts.
    pub muzzle: f32,
    pub speed: f32,
    pub seconds: f32,
}

/// `None` where no lead can catch the target.
pub fn lead(ctx: TickContext, actors: Kinematics, row: usize, flight: Flight) -> Option<Lead> {
    let target_speed = actors.body.velocity[row].length().max(actors.steering.speed[row]);
    // Where a bullet that has flown this long finds it, which at first is back along its last step.
    let swept_at = |seconds: f32| match seconds - ctx.swept_seconds() {
        ahead @ ..=0.0 => (actors.body.at[row] + actors.body.velocity[row] * ahead, false),
        ahead => predict(ctx, actors, row, ahead),
    };
    let (mut seconds, mut found) = (0.0, swept_at(0.0));
    for _ in 0..TRIES {
        let gap = length(found.0 - flight.from) - flight.muzzle - flight.speed * seconds;
        if gap < NEAR_ENOUGH {
            // With no sweep, a bullet takes its whole step past where the target stood when that tick began.
            let standing = || predict(ctx, actors, row, (seconds / DT).floor() * DT);
            let (at, too_late) = if ctx.swept_seconds() > 0.0 { found } else { standing() };
            return Some(Lead { at, seconds, too_late });
        }
        // The two cannot meet sooner than this, even head on.
        seconds += gap / (flight.speed + target_speed);
        if seconds > flight.seconds {
            break;
        }
        found = swept_at(seconds);
    }
    None
}

/// Where an actor will be, and whether it will have run off the end of its route.
fn predict(ctx: TickContext, actors: Kinematics, row: usize, seconds: f32) -> (Vec2, bool) {
    let knocked = actors.motion.knockback[row] * KNOCKBACK_SECONDS * (seconds / (seconds + KNOCKBACK_SECONDS / 2.0));
    let Some(route) =
        actors.steering.route[row].filter(|_| actors.motion.steer[row] == Steer::Run && actors.tags.can_move(row))
    else {
        return (
            actors.body.at[row] + (actors.body.velocity[row] - actors.motion.knockback[row]) * seconds + knocked,
            false,
        );
    };
    let (named, route, from) = (&ctx.level[route], &ctx.level[route].route, actors.motion.along[row]);
    let slowed = (actors.effects.slow_until[row].saturating_sub(ctx.clock) as f32 * DT).min(seconds);
    let run = speed_of(ctx.level, actors.steering, actors.effects, row, true) * slowed
        + speed_of(ctx.level, actors.steering, actors.effects, row, false) * (seconds - slowed);
    let forward = if actors.tags.status[row].contains(Status::BACKWARD) { -1.0 } else { 1.0 };
    let heading = route.heading(from);
    let run = if is_queueing(ctx, named, from, forward) {
        actors.body.velocity[row].dot(heading) * seconds
    } else {
        run * forward
    };
    let along = stop_at_gates(ctx, named, actors.body.radius[row], from, from + run + knocked.dot(heading));
    let within = along.clamp(0.0, route.length);
    let at = route.place(
        ctx.for_mover(actors.tags.flies(row)).map,
        within,
        actors.motion.offset[row],
        actors.steering.turn_radius[row],
        actors.body.radius[row],
    );
    (at, (along - within) * run > 0.0)
}
