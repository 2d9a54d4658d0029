//! Measurements of actors that several systems share.

use crate::content::{KindId, Level};
use crate::map::tile_of;
use crate::sim::physics::distance_to_outline;
use crate::sim::state::{Body, Tags};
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
