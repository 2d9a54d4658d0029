//! Everyone who is not on a route walks: toward a goal or down a field, jostled by the crowd and sliding along walls.

use super::movers::{Batch, Inputs, MAX_PUSH};
use super::running;
use crate::content::Components;
use crate::cpu::{BATCH, Lanes, Vec2x4, bits, clamp, lanes_in, length, quads, set_bits};
use crate::sim::context::TickContext;
use crate::sim::physics::Physics;
use crate::sim::state::{FlowFields, Status, Steer};
use glam::Vec2;
use wide::f32x4;

/// The most that a crowd can push a runner aside, as a share of its stride.
const SIDESTEP: f32 = 0.5;
const LONGEST_FIELD_STRIDE: f32 = 0.9;
/// Whoever has no goal gives way to all who have one.
const NO_GOAL: f32 = f32::MAX;
/// The radius that one with no body keeps from walls.
const MIN_RADIUS: f32 = 0.05;

/// Where each of a batch means to go in this tick. How far is in its stride.
struct Intents {
    heading: [Vec2; BATCH],
    /// A runner with no other way to its route passes through bodies, as it will once it is on it.
    passing_bodies: u64,
}

/// `walkers` has a bit for each of the batch that walks.
pub fn walk(ctx: TickContext, physics: Physics, fields: &FlowFields, inputs: &Inputs, batch: &mut Batch, walkers: u64) {
    let intents = intend(ctx, fields, inputs, batch, walkers);
    let steps = step(ctx, physics, inputs, batch, &intents, walkers);
    let (radius, mut sliding) = (&inputs.radius[batch.rows()], 0);
    for i in quads(walkers) {
        let (at, step) = (Vec2x4::load(batch.movers.at, i), Vec2x4::load(&steps, i));
        sliding |= u64::from(ctx.map.may_slide(at, step, f32x4::load(radius, i).fast_max(MIN_RADIUS.into()))) << i;
        Vec2x4::select(lanes_in(walkers & !sliding, i), at + step, at).store(batch.movers.at, i);
    }
    for i in set_bits(walkers & sliding) {
        let (from, heading) = (batch.movers.at[i], intents.heading[i]);
        batch.movers.at[i] = ctx.map.slide(from, steps[i], radius[i].max(MIN_RADIUS));
        let blocked = batch.movers.at[i] - (from + steps[i]);
        if batch.movers.steer[i] == Steer::Wander && blocked.length_squared() > 1e-6 && blocked.dot(heading) < 0.0 {
            batch.movers.facing[i] = heading.reflect(blocked.normalize()).normalize_or(-heading);
        }
    }
}

/// Also notes the distance that each has left.
#[inline]
fn intend(ctx: TickContext, fields: &FlowFields, inputs: &Inputs, batch: &mut Batch, walkers: u64) -> Intents {
    // As it stands, this is what a wanderer does.
    let (first, mut intents) = (batch.first, Intents { heading: [Vec2::ZERO; BATCH], passing_bodies: 0 });
    intents.heading[..batch.rows().len()].copy_from_slice(batch.movers.facing);
    for i in quads(walkers) {
        let left = lanes_in(walkers, i).select(NO_GOAL.into(), f32x4::load(batch.movers.distance_left, i));
        left.store(batch.movers.distance_left, i);
    }
    let standing = walkers & batch.steered(Steer::Stand);
    set_bits(standing).for_each(|i| batch.forces.stride[i] = 0.0);

    let routes = &inputs.steering.route[batch.rows()];
    let off_route = set_bits(walkers & bits(routes, Option::is_some)).filter_map(|i| Some((i, &ctx.level[routes[i]?])));
    off_route.clone().for_each(|(i, named)| named.route.prefetch_centre(batch.movers.along[i]));
    for i in set_bits(walkers & !standing & !batch.steered(Steer::Wander)) {
        let (heading, stride, left) = match inputs.paths.of(inputs.steering, first + i) {
            Some(path) if let Some(&corner) = path.corners.last() => {
                let (heading, distance) = (corner - batch.movers.at[i]).normalize_and_length();
                let passes = path.is_wedged || batch.movers.steer[i] == Steer::Rejoin && path.is_blocked;
                intents.passing_bodies |= u64::from(passes) << i;
                (heading, batch.forces.stride[i].min(distance), distance + path.beyond)
            }
            _ => seek(ctx, fields, inputs, batch, i),
        };
        (intents.heading[i], batch.forces.stride[i], batch.movers.distance_left[i]) = (heading, stride, left);
    }

    // The player's goal is only a direction, and the crowd should part for the player.
    set_bits(walkers & batch.with_component(inputs, Components::CONTROL))
        .for_each(|i| batch.movers.distance_left[i] = 0.0);
    for (i, named) in off_route {
        let (along, status) = (batch.movers.along[i], inputs.tags.status[first + i]);
        let astray = length(batch.movers.at[i] - named.route.centre(along));
        batch.movers.distance_left[i] = running::route_left(&named.route, status, along) + astray;
    }
    intents
}

/// The heading, the stride and the distance left, for one with a goal and no path of its own.
#[inline]
fn seek(ctx: TickContext, fields: &FlowFields, inputs: &Inputs, batch: &mut Batch, i: usize) -> (Vec2, f32, f32) {
    let (row, from, full) = (batch.first + i, batch.movers.at[i], batch.forces.stride[i]);
    // A field points at the next tile, so a longer stride could jump to and fro over a turning.
    let on_field = if ctx.edition.walkers_find_paths() { full.min(LONGEST_FIELD_STRIDE) } else { full };
    match batch.movers.steer[i] {
        Steer::Flow(field) if let Some((heading, left)) = fields.sample(field, from) => (heading, on_field, left),
        Steer::Rejoin => {
            let unguided = (batch.movers.facing[i], full);
            let (heading, longest) =
                inputs.steering.route[row].map_or(unguided, |route| running::rejoin(ctx, route, batch, i));
            (heading, on_field.min(longest), NO_GOAL)
        }
        _ => {
            let (heading, distance) = (inputs.steering.goal[row] - from).normalize_and_length();
            (heading, (distance - inputs.steering.stop_distance[row]).clamp(0.0, full), distance)
        }
    }
}

/// The step that each would take if there were no walls. Also turns it to face its way.
#[inline]
fn step(
    ctx: TickContext,
    physics: Physics,
    inputs: &Inputs,
    batch: &mut Batch,
    intents: &Intents,
    walkers: u64,
) -> [Vec2; BATCH] {
    let turning = walkers & !batch.statuses.with(Status::AIMING);
    let jostled = walkers & !batch.statuses.with(Status::DASHING | Status::FLYING) & !intents.passing_bodies;
    let runners = if ctx.edition.runners_always_rejoin() { jostled & batch.steered(Steer::Rejoin) } else { 0 };
    let mut steps = [Vec2::ZERO; BATCH];
    for i in quads(walkers) {
        let (heading, stride) = (Vec2x4::load(&intents.heading, i), f32x4::load(&batch.forces.stride, i));
        let moves = stride.simd_gt(f32x4::ZERO) & (heading.x.simd_ne(f32x4::ZERO) | heading.y.simd_ne(f32x4::ZERO));
        let facing = Vec2x4::select(moves & lanes_in(turning, i), heading, Vec2x4::load(batch.movers.facing, i));
        facing.store(batch.movers.facing, i);

        let mut push = Vec2x4::load(&batch.forces.shift, i).clamp_length_max(MAX_PUSH);
        if runners != 0 {
            // As on its route, a crowd spreads a runner sideways and never slows it.
            let aside = heading.perp() * clamp(push.dot(heading.perp()), stride * -SIDESTEP, stride * SIDESTEP);
            push = Vec2x4::select(lanes_in(runners, i), aside, push);
        }
        let step = heading * stride + Vec2x4::load(&batch.forces.thrown, i);
        Vec2x4::select(lanes_in(jostled, i), step + push, step).store(&mut steps, i);
    }
    let solid = if physics.has_bulk() { jostled & batch.with_component(inputs, Components::BODY) } else { 0 };
    for i in set_bits(solid) {
        let row = batch.first + i;
        let is_first = |theirs| ctx.edition.giants_take_turns() && batch.movers.distance_left[i] < theirs;
        let goes_before = |theirs| runners >> i & 1 == 1 || is_first(theirs) && physics.is_bulk(row);
        steps[i] += physics.push_out_of_bulk(row, batch.movers.at[i] + steps[i], inputs.radius[row], goes_before);
    }
    steps
}
