//! Everyone who is not on a route walks: toward a goal or down a field, jostled by the crowd and sliding along walls.

use super::movers::{Batch, Inputs, MAX_PUSH};
use super::running;
use crate::content::Components;
use crate::sim::context::TickContext;
use crate::sim::physics::Physics;
use crate::sim::state::{FlowFields, Status, Steer};
use crate::sim::storage::{BATCH, bits, set_bits};
use glam::Vec2;

/// The same for a runner, as a share of its stride.
const SIDESTEP: f32 = 0.5;
const LONGEST_FIELD_STRIDE: f32 = 0.9;
/// Whoever has no goal gives way to all who have one.
const NO_GOAL: f32 = f32::MAX;
/// The radius that one with no body keeps from walls.
const MIN_RADIUS: f32 = 0.05;

/// Where a walker means to go in this tick.
#[derive(Clone, Copy, Default)]
struct Intent {
    heading: Vec2,
    stride: f32,
    /// A runner with no other way to its route passes through bodies, as it will once it is on it.
    passes_bodies: bool,
}

/// `walkers` has a bit for each of the batch that walks.
pub fn walk(ctx: TickContext, physics: Physics, fields: &FlowFields, inputs: &Inputs, batch: &mut Batch, walkers: u64) {
    if walkers == 0 {
        return;
    }
    let (map, first) = (ctx.map, batch.first);
    let (mut intents, mut steps) = ([Intent::default(); BATCH], [Vec2::ZERO; BATCH]);
    for i in set_bits(walkers) {
        intents[i] = intend(ctx, fields, inputs, batch, i);
    }
    for i in set_bits(walkers) {
        steps[i] = step(ctx, physics, inputs, batch, i, intents[i]);
    }
    let radius = |i: usize| inputs.radius[first + i].max(MIN_RADIUS);
    let free =
        bits(batch.movers.at.iter().zip(&steps).enumerate().map(|(i, (&at, &step))| map.is_free(at, step, radius(i))));
    for i in set_bits(walkers & free) {
        batch.movers.at[i] += steps[i];
    }
    for i in set_bits(walkers & !free) {
        let (from, heading) = (batch.movers.at[i], intents[i].heading);
        batch.movers.at[i] = map.slide(from, steps[i], radius(i));
        let blocked = batch.movers.at[i] - (from + steps[i]);
        if batch.movers.steer[i] == Steer::Wander && blocked.length_squared() > 1e-6 && blocked.dot(heading) < 0.0 {
            batch.movers.facing[i] = heading.reflect(blocked.normalize()).normalize_or(-heading);
        }
    }
}

/// Also notes the distance that it has left.
#[inline]
fn intend(ctx: TickContext, fields: &FlowFields, inputs: &Inputs, batch: &mut Batch, i: usize) -> Intent {
    let (row, from, facing, full) =
        (batch.first + i, batch.movers.at[i], batch.movers.facing[i], batch.forces[i].stride);
    let route = inputs.steering.route[row].map(|route| &ctx.level[route].route);
    let straight = || {
        let (heading, distance) = (inputs.steering.goal[row] - from).normalize_and_length();
        (heading, (distance - inputs.steering.stop_distance[row]).clamp(0.0, full), distance)
    };
    // A field points at the next tile, so a longer stride could jump to and fro over a turning.
    let on_field = if ctx.edition.walkers_find_paths() { full.min(LONGEST_FIELD_STRIDE) } else { full };
    let mut passes_bodies = false;
    let (heading, stride, left) = match batch.movers.steer[i] {
        Steer::Stand | Steer::Run => (facing, 0.0, NO_GOAL),
        Steer::Wander => (facing, full, NO_GOAL),
        steer
            if let Some(path) = inputs.paths.of(inputs.steering, row)
                && let Some(&corner) = path.corners.last() =>
        {
            let (heading, distance) = (corner - from).normalize_and_length();
            passes_bodies = path.is_wedged || steer == Steer::Rejoin && path.is_blocked;
            (heading, full.min(distance), distance + path.beyond)
        }
        Steer::Straight => straight(),
        Steer::Flow(field) => {
            fields.sample(field, from).map_or_else(straight, |(heading, left)| (heading, on_field, left))
        }
        Steer::Rejoin => {
            let (heading, longest) =
                inputs.steering.route[row].map_or((facing, full), |route| running::rejoin(ctx, route, batch, i));
            (heading, on_field.min(longest), NO_GOAL)
        }
    };
    batch.movers.distance_left[i] = match route {
        Some(route) => {
            let along = batch.movers.along[i];
            running::route_left(route, inputs.tags.status[row], along) + from.distance(route.centre(along))
        }
        // The player's goal is only a direction, and the crowd should part for the player.
        None if inputs.tags.has(row, Components::CONTROL) => 0.0,
        None => left,
    };
    Intent { heading, stride, passes_bodies }
}

/// The step that it would take if there were no walls. Also turns it to face its way.
#[inline]
fn step(ctx: TickContext, physics: Physics, inputs: &Inputs, batch: &mut Batch, i: usize, intent: Intent) -> Vec2 {
    let Intent { heading, stride, passes_bodies } = intent;
    let row = batch.first + i;
    let status = inputs.tags.status[row];
    if stride > 0.0 && heading != Vec2::ZERO && !status.contains(Status::AIMING) {
        batch.movers.facing[i] = heading;
    }
    let mut step = heading * stride + batch.forces[i].thrown;
    if !status.intersects(Status::DASHING | Status::FLYING) && !passes_bodies {
        let push = batch.push[i].shift.clamp_length_max(MAX_PUSH);
        // As on its route, a crowd spreads a runner sideways and never slows it.
        let is_runner = batch.movers.steer[i] == Steer::Rejoin && ctx.edition.runners_always_rejoin();
        let aside = || heading.perp() * push.dot(heading.perp()).clamp(-SIDESTEP * stride, SIDESTEP * stride);
        step += if is_runner { aside() } else { push };
        if inputs.tags.has(row, Components::BODY) {
            let is_first = |theirs| ctx.edition.giants_take_turns() && batch.movers.distance_left[i] < theirs;
            let goes_before = |theirs| is_runner || is_first(theirs) && physics.is_bulk(row);
            step += physics.push_out_of_bulk(row, batch.movers.at[i] + step, inputs.radius[row], goes_before);
        }
    }
    step
}
