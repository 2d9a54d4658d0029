//! Runners are carried along their route, so a crowd cannot slow them. It only spreads them across it.

use super::movers::{Batch, Inputs, MAX_PUSH};
use super::waiting::{is_queueing, stop_at_gates};
use crate::content::RouteId;
use crate::cpu::{BATCH, LANES, Lanes, Vec2x4, clamp, lanes_in, length, quads, set_bits};
use crate::map::{CrossSection, Route};
use crate::sim::context::TickContext;
use crate::sim::state::{RouteStart, Status, Steer};
use crate::sim::time::DT;
use glam::Vec2;
use wide::f32x4;

/// A dense column spreads this far to each side of its route.
pub const ROUTE_HALF_WIDTH: f32 = 0.55;
/// Tiles a second. Slow enough that a bullet aimed half a second ahead still hits.
const SIDESTEP_SPEED: f32 = 0.45;
/// How a runner's own line weighs against its neighbours' pushes.
const LEAN: f32 = 1.0;

/// What each of a batch reads from its own route, in columns that the lanes can load.
struct Roads {
    heading: [Vec2; BATCH],
    length: [f32; BATCH],
    half_width: [f32; BATCH],
    /// Where across the road it would be, from -1 to 1.
    own_line: [f32; BATCH],
}

/// `runners` has a bit for each of the batch that is on its route.
pub fn run(ctx: TickContext, inputs: &Inputs, batch: &mut Batch, runners: u64) {
    let rows = batch.rows();
    let (routes, ids) = (&inputs.steering.route[rows.clone()], &inputs.tags.id[rows.clone()]);
    let each = |rows: u64| set_bits(rows).filter_map(|i| Some((i, &ctx.level[routes[i]?])));
    let none = [0.0; BATCH];
    let (mut roads, mut gated) =
        (Roads { heading: [Vec2::X; BATCH], length: none, half_width: none, own_line: none }, 0);
    for (i, named) in each(runners) {
        // Only a long road outgrows the cache, and rows that are next to each other are likely on the same one.
        batch.next_along.get(i).into_iter().for_each(|&along| named.route.prefetch_place(along));
        roads.heading[i] = named.route.tangent(batch.movers.along[i]);
        (roads.length[i], roads.half_width[i]) = (named.route.length, named.route.jitter);
        // Steps of the golden ratio spread these evenly.
        roads.own_line[i] = ids[i].generation.get().wrapping_mul(0x9e37_79b9) as i32 as f32 / i32::MAX as f32;
        gated |= u64::from(!named.crossings.is_empty()) << i;
    }

    let mut from = [0.0; BATCH];
    from[..rows.len()].copy_from_slice(batch.movers.along);
    let backward = batch.statuses.with(Status::BACKWARD);
    let turning = runners & !batch.statuses.with(Status::AIMING | Status::ABILITY_WINDUP);
    for i in quads(runners) {
        advance_four(batch, &mut roads, i, [runners, backward, turning].map(|rows| lanes_in(rows, i)));
    }

    let (radius, turn_radius) = (&inputs.radius[rows.clone()], &inputs.steering.turn_radius[rows]);
    for (i, named) in each(gated) {
        let (forward, mut to) = (if backward >> i & 1 == 1 { -1.0 } else { 1.0 }, batch.movers.along[i]);
        if is_queueing(ctx, named, from[i], forward) {
            let held_back = (batch.forces.shift[i].dot(roads.heading[i]) * forward).clamp(-MAX_PUSH, 0.0);
            to = (to + held_back * forward).clamp(0.0, named.route.length);
        }
        batch.movers.along[i] = stop_at_gates(ctx, named, radius[i], from[i], to);
    }
    let (mut sections, mut near_walls) = ([[CrossSection::default(); LANES]; BATCH / LANES], 0);
    for (i, named) in each(runners) {
        sections[i / LANES][i % LANES] = named.route.cross_section(batch.movers.along[i]);
    }
    let movers = &mut batch.movers;
    for i in quads(runners) {
        let (runs, along, radius) = (lanes_in(runners, i), f32x4::load(movers.along, i), f32x4::load(radius, i));
        let left = lanes_in(backward, i).select(along, f32x4::load(&roads.length, i) - along);
        runs.select(left, f32x4::load(movers.distance_left, i)).store(movers.distance_left, i);
        let (offset, turn_radius) = (f32x4::load(movers.offset, i), f32x4::load(turn_radius, i));
        let at = CrossSection::place_four(&sections[i / LANES], offset, turn_radius, radius);
        near_walls |= u64::from(ctx.map.may_slide(at, Vec2x4::default(), radius)) << i;
        Vec2x4::select(runs, at, Vec2x4::load(movers.at, i)).store(movers.at, i);
    }
    for (i, named) in each(runners & near_walls) {
        movers.at[i] = named.route.place(ctx.map, movers.along[i], movers.offset[i], turn_radius[i], radius[i]);
    }
}

/// Moves the runners among the four rows from `i` on, along their routes and across them.
#[inline]
fn advance_four(batch: &mut Batch, roads: &mut Roads, i: usize, [runs, backward, turns]: [f32x4; 3]) {
    let Batch { movers, forces, .. } = batch;
    let heading = Vec2x4::load(&roads.heading, i).normalize_or(Vec2x4::splat(Vec2::X));
    heading.store(&mut roads.heading, i);
    let (forward, thrown) = (backward.select(-f32x4::ONE, f32x4::ONE), Vec2x4::load(&forces.thrown, i));
    let from = f32x4::load(movers.along, i);
    let to = from + f32x4::load(&forces.stride, i) * forward + thrown.dot(heading);
    runs.select(clamp(to, f32x4::ZERO, f32x4::load(&roads.length, i)), from).store(movers.along, i);

    // Pushes alone would leave a single file as it is and heap a dense one on its edges, so a crowded runner also
    // leans toward a line of its own.
    let width = f32x4::load(&roads.half_width, i).fast_max(f32x4::splat(ROUTE_HALF_WIDTH));
    let (offset, most) = (f32x4::load(movers.offset, i), f32x4::splat(SIDESTEP_SPEED * DT));
    let lean = (width * f32x4::load(&roads.own_line, i) - offset) * LEAN * f32x4::load(&forces.pressure, i);
    let sidestep = clamp(Vec2x4::load(&forces.shift, i).dot(heading.perp()) + lean, -most, most);
    runs.select(clamp(offset + sidestep + thrown.dot(heading.perp()), -width, width), offset).store(movers.offset, i);

    Vec2x4::select(turns, heading * forward, Vec2x4::load(movers.facing, i)).store(movers.facing, i);
}

#[inline]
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
    let (mut to_route, facing) = (left_at - at, batch.movers.facing[i]);
    let straight = || (left_at - at).normalize_or(facing);
    let way = if ctx.edition.runners_always_rejoin() {
        (route.heading_to(map, at, batch.movers.along[i]).unwrap_or_else(straight), length(to_route))
    } else if (length(to_route) > 8.0 || !map.walkable_line(at, left_at, 0.1))
        && let Some(join) = route.join(map, at)
    {
        (batch.movers.along[i], to_route) = (join.along, route.centre(join.along) - at);
        (join.heading, f32::MAX)
    } else {
        (straight(), f32::MAX)
    };
    // The search for the nearest point is dear, so it waits until the runner is about to arrive.
    let is_beside = || to_route.perp_dot(route.heading(batch.movers.along[i])).abs() <= ROUTE_HALF_WIDTH;
    if length(to_route) > 2.0 * ROUTE_HALF_WIDTH || !is_beside() {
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
