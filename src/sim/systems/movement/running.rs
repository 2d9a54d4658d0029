//! Runners are carried along their route, so a crowd cannot slow them. It only spreads them across it.

use super::movers::{Batch, Forces, Inputs, MAX_PUSH};
use super::waiting::{is_queueing, stop_at_gates};
use crate::content::{NamedRoute, RouteId};
use crate::map::Route;
use crate::sim::context::TickContext;
use crate::sim::state::{RouteStart, Status, Steer};
use crate::sim::storage::{BATCH, set_bits};
use crate::sim::time::DT;
use glam::Vec2;

/// A dense column spreads this far to each side of its route.
pub const ROUTE_HALF_WIDTH: f32 = 0.55;
/// Tiles a second. Slow enough that a bullet aimed half a second ahead still hits.
const SIDESTEP_SPEED: f32 = 0.45;
/// How a runner's own line weighs against its neighbours' pushes.
const LEAN: f32 = 1.0;

/// `runners` has a bit for each of the batch that is on its route.
pub fn run(ctx: TickContext, inputs: &Inputs, batch: &mut Batch, runners: u64) {
    let first = batch.first;
    let runners = set_bits(runners).filter_map(|i| Some((i, first + i, &ctx.level[inputs.steering.route[first + i]?])));
    let mut headings = [Vec2::ZERO; BATCH];
    for (i, _, NamedRoute { route, .. }) in runners.clone() {
        headings[i] = route.heading(batch.movers.along[i]);
    }
    for (i, row, route) in runners.clone() {
        advance(ctx, inputs, row, route, headings[i], batch, i);
    }
    for (i, row, NamedRoute { route, .. }) in runners {
        let (turn_radius, radius) = (inputs.steering.turn_radius[row], inputs.radius[row]);
        batch.movers.at[i] = route.place(ctx.map, batch.movers.along[i], batch.movers.offset[i], turn_radius, radius);
    }
}

#[inline]
fn advance(
    ctx: TickContext,
    inputs: &Inputs,
    row: usize,
    named: &NamedRoute,
    heading: Vec2,
    batch: &mut Batch,
    i: usize,
) {
    let (status, Forces { stride, thrown }, push) = (inputs.tags.status[row], batch.forces[i], batch.push[i]);
    let forward = if status.contains(Status::BACKWARD) { -1.0 } else { 1.0 };
    let (route, from) = (&named.route, batch.movers.along[i]);
    let mut to = (from + stride * forward + thrown.dot(heading)).clamp(0.0, route.length);
    if !named.crossings.is_empty() {
        if is_queueing(ctx, named, from, forward) {
            to = (to + (push.shift.dot(heading) * forward).clamp(-MAX_PUSH, 0.0) * forward).clamp(0.0, route.length);
        }
        to = stop_at_gates(ctx, named, inputs.radius[row], from, to);
    }
    batch.movers.along[i] = to;
    batch.movers.distance_left[i] = route_left(route, status, batch.movers.along[i]);

    // Pushes alone would leave a single file as it is and heap a dense one on its edges, so a crowded runner also
    // leans toward a line of its own. Steps of the golden ratio spread those lines evenly.
    let width = ROUTE_HALF_WIDTH.max(route.jitter);
    let own_line =
        width * (inputs.tags.id[row].generation.get().wrapping_mul(0x9e37_79b9) as i32 as f32 / i32::MAX as f32);
    let lean = (own_line - batch.movers.offset[i]) * LEAN * push.pressure;
    let sidestep = (push.shift.dot(heading.perp()) + lean).clamp(-SIDESTEP_SPEED * DT, SIDESTEP_SPEED * DT);
    batch.movers.offset[i] = (batch.movers.offset[i] + sidestep + thrown.dot(heading.perp())).clamp(-width, width);

    if !status.intersects(Status::AIMING | Status::ABILITY_WINDUP) {
        batch.movers.facing[i] = heading * forward;
    }
}

pub fn route_left(route: &Route, status: Status, along: f32) -> f32 {
    if status.contains(Status::BACKWARD) { along } else { route.length - along }
}

/// Where one at `at` stands and goes on from, having taken to the air or come down out of it.
/// One that comes down where its route cannot be walked has none.
pub fn switch_route(ctx: TickContext, start: RouteStart, flies: bool, at: Vec2) -> (Option<RouteStart>, Vec2) {
    let id = ctx.level.route_for(start.route, flies);
    if id == start.route {
        return (Some(start), at);
    } else if !flies && !ctx.level[id].is_walkable {
        return (None, at);
    }
    let (old, named) = (&ctx.level[start.route].route, &ctx.level[id]);
    let along = named.route.project(at, start.along / old.length.max(1e-3) * named.route.length);
    let along = stop_at_gates(ctx, named, 0.0, along, along);
    let on_route = named.route.centre(along);
    (
        Some(RouteStart { route: id, along, ..start }),
        if flies || ctx.map.connected(at, on_route) { at } else { on_route },
    )
}

/// The heading back to the route and the longest stride that will not overshoot. On arriving, it starts to run.
pub fn rejoin(ctx: TickContext, id: RouteId, batch: &mut Batch, i: usize) -> (Vec2, f32) {
    let (route, map, at) = (&ctx.level[id].route, ctx.level.map_under(id), batch.movers.at[i]);
    let left_at = route.centre(batch.movers.along[i]);
    let mut way = ((left_at - at).normalize_or(batch.movers.facing[i]), f32::MAX);
    if ctx.edition.runners_always_rejoin() {
        way = (route.heading_to(map, at, batch.movers.along[i]).unwrap_or(way.0), left_at.distance(at));
    } else if (left_at.distance(at) > 8.0 || !map.walkable_line(at, left_at, 0.1))
        && let Some(join) = route.join(map, at)
    {
        (batch.movers.along[i], way.0) = (join.along, join.heading);
    }
    // The search for the nearest point is dear, so it waits until the runner is about to arrive.
    let to_route = route.centre(batch.movers.along[i]) - at;
    let is_beside = || to_route.perp_dot(route.heading(batch.movers.along[i])).abs() <= ROUTE_HALF_WIDTH;
    if to_route.length() > 2.0 * ROUTE_HALF_WIDTH || !is_beside() {
        return way;
    }
    let nearest = route.project(at, batch.movers.along[i]);
    let astray = at - route.centre(nearest);
    if astray.length() <= ROUTE_HALF_WIDTH {
        let across = astray.dot(route.heading(nearest).perp());
        (batch.movers.steer[i], batch.movers.along[i], batch.movers.offset[i]) = (Steer::Run, nearest, across);
    }
    way
}
