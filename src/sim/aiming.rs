//! Leading: where a round and a moving target will meet.

use super::movement::{SHOVE_SECONDS, pace};
use super::world::Now;
use super::{Actors, DT, Status, Steer};
use glam::Vec2;

/// Each try closes most of the gap, unless the target is about as fast as the round.
const TRIES: usize = 40;
const NEAR_ENOUGH: f32 = 0.02;

#[derive(Clone, Copy)]
pub(super) struct Lead {
    pub at: Vec2,
    pub seconds: f32,
    /// The runner will have left by the gate before then.
    pub too_late: bool,
}

/// A round as aiming sees it.
#[derive(Clone, Copy)]
pub(super) struct Flight {
    pub from: Vec2,
    /// How far from there it starts.
    pub muzzle: f32,
    pub speed: f32,
    pub seconds: f32,
}

/// `None` where no lead can catch the target.
pub(super) fn lead(now: Now, actors: &Actors, row: usize, flight: Flight) -> Option<Lead> {
    let target_speed = actors.velocity[row].length().max(actors.speed[row]);
    let mut seconds = 0.0;
    let mut at = actors.at[row];
    for _ in 0..TRIES {
        let gap = at.distance(flight.from) - flight.muzzle - flight.speed * seconds;
        if gap < NEAR_ENOUGH {
            // A round sweeps its whole step past where the target stood when that tick began.
            let (at, too_late) = foresee(now, actors, row, (seconds / DT).floor() * DT);
            return Some(Lead { at, seconds, too_late });
        }
        // The two cannot meet sooner than this, even head on.
        seconds += gap / (flight.speed + target_speed);
        if seconds > flight.seconds {
            break;
        }
        at = foresee(now, actors, row, seconds).0;
    }
    None
}

/// Where an actor will be, and whether it will have run off the end of its route.
fn foresee(now: Now, actors: &Actors, row: usize, seconds: f32) -> (Vec2, bool) {
    let knocked = actors.shove[row] * SHOVE_SECONDS * (seconds / (seconds + SHOVE_SECONDS / 2.0));
    let Some(route) = actors.route[row].filter(|_| actors.steer[row] == Steer::Run && actors.can_move(row)) else {
        return (actors.at[row] + (actors.velocity[row] - actors.shove[row]) * seconds + knocked, false);
    };
    let route = &now.level[route].route;
    let slowed = (actors.slow_until[row].saturating_sub(now.clock) as f32 * DT).min(seconds);
    let run = pace(now, actors, row, true) * slowed + pace(now, actors, row, false) * (seconds - slowed);
    let run = if actors.status[row].contains(Status::BACKWARD) { -run } else { run };
    let heading = route.heading(actors.along[row]);
    let along = actors.along[row] + run + knocked.dot(heading);
    let within = along.clamp(0.0, route.length);
    let at = route.place(&now.level.map, within, actors.offset[row], actors.turn_radius[row], actors.radius[row]);
    (at, (along - within) * run > 0.0)
}
