//! Measurements and places that several systems share.

use crate::content::{KindId, Level, Spawner};
use crate::map::tile_of;
use crate::sim::context::TickContext;
use crate::sim::physics::distance_to_outline;
use crate::sim::state::{Body, Tags};
use fastrand::Rng;
use glam::{IVec2, Vec2};

/// The room between two actors' bodies.
pub fn gap_between(level: &Level, tags: &Tags, body: &Body, row: usize, other: usize) -> f32 {
    let offset = body.at[row] - body.at[other];
    let to_edge =
        level[tags.kind[other]].body.map_or(offset.length(), |body| distance_to_outline(body.outline, offset));
    to_edge - body.radius[row]
}

pub fn half_size(level: &Level, kind: KindId) -> Vec2 {
    level[kind].body.map_or(Vec2::ZERO, |body| body.outline.half_size())
}

/// The corners of the box that an actor stands on: a little inside its body, so that it may touch the next tile.
pub fn standing_box(level: &Level, kind: KindId, at: Vec2) -> (Vec2, Vec2) {
    let half = (half_size(level, kind) - 0.05).max(Vec2::ZERO);
    (at - half, at + half)
}

/// The first and last tile that an actor of this kind stands on.
pub fn footprint(level: &Level, kind: KindId, at: Vec2) -> (IVec2, IVec2) {
    let (min, max) = standing_box(level, kind, at);
    (tile_of(min), tile_of(max))
}

/// Anywhere on a spawner.
pub fn spawn_point(spawner: &Spawner, rng: &mut Rng) -> Vec2 {
    if spawner.floor.is_empty() {
        return spawner.at;
    }
    let patch = spawner.floor[rng.u32(..spawner.floor.len() as u32) as usize];
    // Short of the edges, where rounding could land in the next tile.
    patch.min + (patch.max - patch.min) * (Vec2::new(rng.f32(), rng.f32()) * 0.9 + 0.05)
}

/// `at`, or the nearest floor if that is in a shut gate, or is water or wall under a flyer.
pub fn footing(ctx: TickContext, at: Vec2) -> Vec2 {
    const CLEARANCE: f32 = 0.3;
    if ctx.map.is_floor(tile_of(at)) {
        return at;
    }
    // Out through the gateway's own sides, and not through the wall that it is set in.
    let beside = ctx.ground.shut_areas().iter().find(|gate| gate.contains(at)).and_then(|gate| {
        let (low, high) = (gate.min - CLEARANCE, gate.max + CLEARANCE);
        let exits = [at.with_x(low.x), at.with_x(high.x), at.with_y(low.y), at.with_y(high.y)];
        let exits = exits.into_iter().filter(|&exit| ctx.map.is_floor(tile_of(exit)));
        exits.min_by(|a, b| a.distance_squared(at).total_cmp(&b.distance_squared(at)))
    });
    beside.or_else(|| ctx.map.nearest_floor(at)).unwrap_or(at)
}
