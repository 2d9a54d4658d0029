//! Moves everyone one step. Runners are carried along their route, so a crowd cannot slow them; the rest walk.

use super::fields::Fields;
use super::graveyard::{Departure, Fate, depart};
use super::physics::Push;
use super::world::Now;
use super::{Actors, DT, Physics, Status, Steer};
use crate::content::Components;
use crate::map::Route;
use glam::Vec2;
use std::mem::take;

/// A dense column spreads this far to each side of its route.
pub(super) const ROUTE_HALF_WIDTH: f32 = 0.55;
/// A shove carries its victim as far as its first speed would in this time.
pub(super) const SHOVE_SECONDS: f32 = 0.1;
/// Tiles a second. Slow enough that a round aimed half a second ahead still hits.
const SIDLE_SPEED: f32 = 0.45;
/// How a runner's own line weighs against its neighbours' pushes.
const LEAN: f32 = 1.0;
/// The most tiles that a crowd can push someone in a tick.
const MOST_PUSH: f32 = 0.12;
/// Whoever has no goal gives way to all who have one.
const NO_GOAL: f32 = f32::MAX;

/// An actor's speed with its aura, and with its slow if `slowed`.
#[inline]
pub(super) fn pace(now: Now, actors: &Actors, row: usize, slowed: bool) -> f32 {
    let aura = actors.buff[row].map_or(1.0, |buff| now.level[buff].boost.speed);
    actors.speed[row] * aura * if slowed { actors.slow_to[row] } else { 1.0 }
}

/// One row of the columns that movement writes.
struct Mover<'a> {
    row: usize,
    at: &'a mut Vec2,
    facing: &'a mut Vec2,
    steer: &'a mut Steer,
    way: &'a mut f32,
    along: &'a mut f32,
    offset: &'a mut f32,
}

/// What moves an actor in this tick, as distances.
#[derive(Clone, Copy)]
struct Forces {
    stride: f32,
    /// A knock-back, dash or charge.
    thrown: Vec2,
    push: Push,
}

pub(super) fn step(
    now: Now,
    physics: &Physics,
    fields: &Fields,
    pushes: &[Push],
    actors: &mut Actors,
    departures: &mut Vec<Departure>,
) {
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
    now.workers.each_run(1, columns, |first, (at, velocity, facing, shove, steer, way, along, offset)| {
        for (i, row) in (first..first + at.len()).enumerate() {
            if !actors.is_in_action(row, Components::MOVE) {
                velocity[i] = Vec2::ZERO;
                continue;
            }
            let before = at[i];
            let forces = forces(now, actors, row, steer[i], &mut shove[i], physics.push_on(row, pushes));
            let mover = Mover {
                row,
                at: &mut at[i],
                facing: &mut facing[i],
                steer: &mut steer[i],
                way: &mut way[i],
                along: &mut along[i],
                offset: &mut offset[i],
            };
            match actors.route[row].map(|route| &now.level[route].route) {
                Some(route) if *mover.steer == Steer::Run => run(now, actors, route, mover, forces),
                route => walk(now, physics, fields, actors, route, mover, forces),
            }
            velocity[i] = (at[i] - before) / DT;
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
fn forces(now: Now, actors: &Actors, row: usize, steer: Steer, shove: &mut Vec2, push: Push) -> Forces {
    let mut forces =
        Forces { stride: pace(now, actors, row, now.clock < actors.slow_until[row]) * DT, thrown: Vec2::ZERO, push };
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

#[inline]
fn run(now: Now, actors: &Actors, route: &Route, mover: Mover, Forces { stride, thrown, push }: Forces) {
    let (row, status) = (mover.row, actors.status[mover.row]);
    let forward = if status.contains(Status::BACKWARD) { -1.0 } else { 1.0 };
    let heading = route.heading(*mover.along);
    *mover.along = (*mover.along + stride * forward + thrown.dot(heading)).clamp(0.0, route.length);
    *mover.way = way_along(route, status, *mover.along);

    // Pushes alone would leave a single file as it is and heap a dense one on its edges, so a crowded runner also
    // leans toward a line of its own. Steps of the golden ratio spread those lines evenly.
    let width = ROUTE_HALF_WIDTH.max(route.jitter);
    let own_line = width * (actors.id[row].life.get().wrapping_mul(0x9e37_79b9) as i32 as f32 / i32::MAX as f32);
    let lean = (own_line - *mover.offset) * LEAN * push.pressure;
    let sidle = (push.shift.dot(heading.perp()) + lean).clamp(-SIDLE_SPEED * DT, SIDLE_SPEED * DT);
    *mover.offset = (*mover.offset + sidle + thrown.dot(heading.perp())).clamp(-width, width);

    *mover.at = route.place(&now.level.map, *mover.along, *mover.offset, actors.turn_radius[row], actors.radius[row]);
    if !status.intersects(Status::AIMING | Status::ABILITY_WINDUP) {
        *mover.facing = heading * forward;
    }
}

fn way_along(route: &Route, status: Status, along: f32) -> f32 {
    if status.contains(Status::BACKWARD) { along } else { route.length - along }
}

#[inline]
fn walk(
    now: Now,
    physics: &Physics,
    fields: &Fields,
    actors: &Actors,
    route: Option<&Route>,
    mut mover: Mover,
    forces: Forces,
) {
    let (row, from, status) = (mover.row, *mover.at, actors.status[mover.row]);
    let straight = || {
        let (heading, distance) = (actors.goal[row] - from).normalize_and_length();
        (heading, (distance - actors.stop[row]).clamp(0.0, forces.stride), distance)
    };
    let (heading, stride, way) = match *mover.steer {
        Steer::Stand | Steer::Run => (*mover.facing, 0.0, NO_GOAL),
        Steer::Wander => (*mover.facing, forces.stride, NO_GOAL),
        Steer::Straight => straight(),
        Steer::Flow(field) => {
            fields.sample(field, from).map_or_else(straight, |(heading, way)| (heading, forces.stride, way))
        }
        Steer::Rejoin => (route.map_or(*mover.facing, |route| rejoin(now, route, &mut mover)), forces.stride, NO_GOAL),
    };
    *mover.way = match route {
        Some(route) => way_along(route, status, *mover.along) + from.distance(route.centre(*mover.along)),
        // The player's goal is only a direction, and the crowd should part for the player.
        None if actors.has[row].contains(Components::CONTROL) => 0.0,
        None => way,
    };

    let mut step = heading * stride + forces.thrown;
    if !status.contains(Status::DASHING) {
        step += forces.push.shift.clamp_length_max(MOST_PUSH);
        if actors.has[row].contains(Components::BODY) {
            step += physics.way_out_of_bulk(row, from + step, actors.radius[row]);
        }
    }
    *mover.at = now.level.map.slide(from, step, actors.radius[row].max(0.05));

    if *mover.steer == Steer::Wander {
        let blocked = *mover.at - (from + step);
        if blocked.length_squared() > 1e-6 && blocked.dot(heading) < 0.0 {
            *mover.facing = heading.reflect(blocked.normalize()).normalize_or(-heading);
        }
    } else if stride > 0.0 && heading != Vec2::ZERO && !status.contains(Status::AIMING) {
        *mover.facing = heading;
    }
}

/// The way back to the route: to where the runner left it if that is in reach, or else to the nearest point.
fn rejoin(now: Now, route: &Route, mover: &mut Mover) -> Vec2 {
    let (map, at) = (&now.level.map, *mover.at);
    let left_at = route.centre(*mover.along);
    let mut heading = (left_at - at).normalize_or(*mover.facing);
    if (left_at.distance(at) > 8.0 || !map.walkable_line(at, left_at, 0.1))
        && let Some(join) = route.join(map, at)
    {
        (*mover.along, heading) = (join.along, join.heading);
    }
    if route.centre(*mover.along).distance(at) > 2.0 * ROUTE_HALF_WIDTH {
        return heading;
    }
    let nearest = route.project(at, *mover.along);
    let astray = at - route.centre(nearest);
    if astray.length() <= ROUTE_HALF_WIDTH {
        let across = astray.dot(route.heading(nearest).perp());
        (*mover.steer, *mover.along, *mover.offset) = (Steer::Run, nearest, across);
    }
    heading
}
