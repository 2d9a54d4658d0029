//! Everyone who is not on a route walks: toward a goal or down a field, jostled by the crowd and sliding along walls.

use super::batch::{BATCH, bits, set_bits};
use super::fields::Fields;
use super::movement::Movers;
use super::world::Now;
use super::{Actors, Physics, Status, Steer, running};
use crate::content::Components;
use glam::Vec2;

/// The most tiles that a crowd can push someone in a tick.
const MOST_PUSH: f32 = 0.12;
/// Whoever has no goal gives way to all who have one.
const NO_GOAL: f32 = f32::MAX;
/// The radius that one with no body keeps from walls.
const LEAST_RADIUS: f32 = 0.05;

/// Where a walker means to go in this tick.
#[derive(Clone, Copy, Default)]
struct Intent {
    heading: Vec2,
    stride: f32,
}

/// `walkers` has a bit for each of the batch that walks.
pub(super) fn walk(now: Now, physics: &Physics, fields: &Fields, actors: &Actors, movers: &mut Movers, walkers: u64) {
    if walkers == 0 {
        return;
    }
    let (map, first) = (&now.level.map, movers.first);
    let (mut intents, mut steps) = ([Intent::default(); BATCH], [Vec2::ZERO; BATCH]);
    for i in set_bits(walkers) {
        intents[i] = intend(now, fields, actors, movers, i);
    }
    for i in set_bits(walkers) {
        steps[i] = step(physics, actors, movers, i, intents[i]);
    }
    let radius = |i: usize| actors.radius[first + i].max(LEAST_RADIUS);
    let free = bits(movers.at.iter().zip(&steps).enumerate().map(|(i, (&at, &step))| map.is_free(at, step, radius(i))));
    for i in set_bits(walkers & free) {
        movers.at[i] += steps[i];
    }
    for i in set_bits(walkers & !free) {
        let (from, heading) = (movers.at[i], intents[i].heading);
        movers.at[i] = map.slide(from, steps[i], radius(i));
        let blocked = movers.at[i] - (from + steps[i]);
        if movers.steer[i] == Steer::Wander && blocked.length_squared() > 1e-6 && blocked.dot(heading) < 0.0 {
            movers.facing[i] = heading.reflect(blocked.normalize()).normalize_or(-heading);
        }
    }
}

/// Also notes the way that it has left.
#[inline]
fn intend(now: Now, fields: &Fields, actors: &Actors, movers: &mut Movers, i: usize) -> Intent {
    let (row, from, facing, full) = (movers.first + i, movers.at[i], movers.facing[i], movers.forces[i].stride);
    let route = actors.route[row].map(|route| &now.level[route].route);
    let straight = || {
        let (heading, distance) = (actors.goal[row] - from).normalize_and_length();
        (heading, (distance - actors.stop[row]).clamp(0.0, full), distance)
    };
    let (heading, stride, way) = match movers.steer[i] {
        Steer::Stand | Steer::Run => (facing, 0.0, NO_GOAL),
        Steer::Wander => (facing, full, NO_GOAL),
        Steer::Straight => straight(),
        Steer::Flow(field) => fields.sample(field, from).map_or_else(straight, |(heading, way)| (heading, full, way)),
        Steer::Rejoin => (route.map_or(facing, |route| running::rejoin(now, route, movers, i)), full, NO_GOAL),
    };
    movers.way[i] = match route {
        Some(route) => {
            let along = movers.along[i];
            running::way_along(route, actors.status[row], along) + from.distance(route.centre(along))
        }
        // The player's goal is only a direction, and the crowd should part for the player.
        None if actors.has[row].contains(Components::CONTROL) => 0.0,
        None => way,
    };
    Intent { heading, stride }
}

/// The step that it would take if there were no walls. Also turns it to face its way.
#[inline]
fn step(physics: &Physics, actors: &Actors, movers: &mut Movers, i: usize, Intent { heading, stride }: Intent) -> Vec2 {
    let row = movers.first + i;
    let status = actors.status[row];
    if stride > 0.0 && heading != Vec2::ZERO && !status.contains(Status::AIMING) {
        movers.facing[i] = heading;
    }
    let mut step = heading * stride + movers.forces[i].thrown;
    if !status.contains(Status::DASHING) {
        step += movers.push[i].shift.clamp_length_max(MOST_PUSH);
        if actors.has[row].contains(Components::BODY) {
            step += physics.way_out_of_bulk(row, movers.at[i] + step, actors.radius[row]);
        }
    }
    step
}
