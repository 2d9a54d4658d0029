//! Runners are carried along their route, so a crowd cannot slow them. It only spreads them across it.

use super::batch::{BATCH, set_bits};
use super::movement::{Forces, Movers};
use super::world::Now;
use super::{Actors, DT, Status, Steer};
use crate::map::Route;
use glam::Vec2;

/// A dense column spreads this far to each side of its route.
pub(super) const ROUTE_HALF_WIDTH: f32 = 0.55;
/// Tiles a second. Slow enough that a round aimed half a second ahead still hits.
const SIDLE_SPEED: f32 = 0.45;
/// How a runner's own line weighs against its neighbours' pushes.
const LEAN: f32 = 1.0;

/// `runners` has a bit for each of the batch that is on its route.
pub(super) fn run(now: Now, actors: &Actors, movers: &mut Movers, runners: u64) {
    let first = movers.first;
    let runners = set_bits(runners).filter_map(|i| Some((i, first + i, &now.level[actors.route[first + i]?].route)));
    let mut headings = [Vec2::ZERO; BATCH];
    for (i, _, route) in runners.clone() {
        headings[i] = route.heading(movers.along[i]);
    }
    for (i, row, route) in runners.clone() {
        advance(actors, row, route, headings[i], movers, i);
    }
    for (i, row, route) in runners {
        let (turn_radius, radius) = (actors.turn_radius[row], actors.radius[row]);
        movers.at[i] = route.place(&now.level.map, movers.along[i], movers.offset[i], turn_radius, radius);
    }
}

#[inline]
fn advance(actors: &Actors, row: usize, route: &Route, heading: Vec2, movers: &mut Movers, i: usize) {
    let (status, Forces { stride, thrown }, push) = (actors.status[row], movers.forces[i], movers.push[i]);
    let forward = if status.contains(Status::BACKWARD) { -1.0 } else { 1.0 };
    movers.along[i] = (movers.along[i] + stride * forward + thrown.dot(heading)).clamp(0.0, route.length);
    movers.way[i] = way_along(route, status, movers.along[i]);

    // Pushes alone would leave a single file as it is and heap a dense one on its edges, so a crowded runner also
    // leans toward a line of its own. Steps of the golden ratio spread those lines evenly.
    let width = ROUTE_HALF_WIDTH.max(route.jitter);
    let own_line = width * (actors.id[row].life.get().wrapping_mul(0x9e37_79b9) as i32 as f32 / i32::MAX as f32);
    let lean = (own_line - movers.offset[i]) * LEAN * push.pressure;
    let sidle = (push.shift.dot(heading.perp()) + lean).clamp(-SIDLE_SPEED * DT, SIDLE_SPEED * DT);
    movers.offset[i] = (movers.offset[i] + sidle + thrown.dot(heading.perp())).clamp(-width, width);

    if !status.intersects(Status::AIMING | Status::ABILITY_WINDUP) {
        movers.facing[i] = heading * forward;
    }
}

pub(super) fn way_along(route: &Route, status: Status, along: f32) -> f32 {
    if status.contains(Status::BACKWARD) { along } else { route.length - along }
}

/// The way back to the route: to where the runner left it if that is in reach, or else to the nearest point.
pub(super) fn rejoin(now: Now, route: &Route, movers: &mut Movers, i: usize) -> Vec2 {
    let (map, at) = (&now.level.map, movers.at[i]);
    let left_at = route.centre(movers.along[i]);
    let mut heading = (left_at - at).normalize_or(movers.facing[i]);
    if (left_at.distance(at) > 8.0 || !map.walkable_line(at, left_at, 0.1))
        && let Some(join) = route.join(map, at)
    {
        (movers.along[i], heading) = (join.along, join.heading);
    }
    // The search for the nearest point is dear, so it waits until the runner is about to arrive.
    let to_route = route.centre(movers.along[i]) - at;
    let is_beside = || to_route.perp_dot(route.heading(movers.along[i])).abs() <= ROUTE_HALF_WIDTH;
    if to_route.length() > 2.0 * ROUTE_HALF_WIDTH || !is_beside() {
        return heading;
    }
    let nearest = route.project(at, movers.along[i]);
    let astray = at - route.centre(nearest);
    if astray.length() <= ROUTE_HALF_WIDTH {
        let across = astray.dot(route.heading(nearest).perp());
        (movers.steer[i], movers.along[i], movers.offset[i]) = (Steer::Run, nearest, across);
    }
    heading
}
