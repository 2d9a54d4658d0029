//! Keeps a walking circle out of wall and water.

use glam::{IVec2, Vec2, ivec2};
use wide::f32x4;

use super::tiles::{Map, centre_of, tile_of};
use crate::cpu::Vec2x4;

/// Against walls nobody is wider than this, so everyone fits a gap of one tile.
pub(super) const MAX_RADIUS: f32 = 0.45;
/// Nor thinner than this, so rounding never leaves a centre on a wall's edge.
pub(super) const MIN_RADIUS: f32 = 0.01;
/// The longest move made at once near a wall.
const STRIDE: f32 = 0.25;

impl Map {
    /// Moves a circle whose centre is on floor the least way that clears wall and water.
    #[inline]
    pub fn push_out(&self, at: Vec2, radius: f32) -> Vec2 {
        let tile = tile_of(at);
        let blocked = self.unwalkable_around(tile);
        if blocked.is_empty() || blocked.has(IVec2::ZERO) {
            return at;
        }
        // The circle is less than a tile wide, so only the three tiles at its nearest corner can touch it.
        let radius = radius.clamp(MIN_RADIUS, MAX_RADIUS);
        let centre = centre_of(tile);
        let way = IVec2::select(at.cmplt(centre), IVec2::NEG_ONE, IVec2::ONE);
        let outward = way.as_vec2();
        let corner = centre + outward * 0.5;
        let sides = glam::BVec2::new(blocked.has(way.with_y(0)), blocked.has(way.with_x(0)));
        if sides.any() {
            let too_close = (corner - at).abs().cmplt(Vec2::splat(radius));
            Vec2::select(sides & too_close, corner - outward * radius, at)
        } else if blocked.has(way) && at.distance_squared(corner) < radius * radius {
            corner + (at - corner).normalize_or(-outward * std::f32::consts::FRAC_1_SQRT_2) * radius
        } else {
            at
        }
    }

    /// Where a circle ends up when it tries to take `step`, sliding along what it meets. Always on floor.
    #[inline]
    pub fn slide(&self, from: Vec2, step: Vec2, radius: f32) -> Vec2 {
        if self.is_free(from, step, radius) { from + step } else { self.slide_in_strides(from, step, radius) }
    }

    /// Whether a circle can surely take `step` without touching wall or water.
    #[inline]
    fn is_free(&self, from: Vec2, step: Vec2, radius: f32) -> bool {
        !self.barrier_around(from, step.abs() + radius.clamp(MIN_RADIUS, MAX_RADIUS))
    }

    /// A bit for each of four circles, from the lowest, set if its step may have to [slide](Self::slide).
    #[inline]
    pub fn may_slide(&self, from: Vec2x4, step: Vec2x4, radius: f32x4) -> u32 {
        let radius = radius.fast_max(f32x4::splat(MIN_RADIUS)).fast_min(f32x4::splat(MAX_RADIUS));
        self.barriers_around_four(from, Vec2x4 { x: step.x.abs() + radius, y: step.y.abs() + radius })
    }

    /// `at` if it is on floor, or else the centre of a floor tile in the nearest ring that has one.
    pub fn nearest_floor(&self, at: Vec2) -> Option<Vec2> {
        if self.is_floor(tile_of(at)) {
            return Some(at);
        }
        let middle = tile_of(at).min(self.size() - 1).max(IVec2::ZERO);
        (0..self.size().max_element()).find_map(|ring| {
            (-ring..=ring)
                .flat_map(|i| [ivec2(i, -ring), ivec2(i, ring), ivec2(-ring, i), ivec2(ring, i)])
                .filter(|&offset| self.is_floor(middle + offset))
                .map(|offset| centre_of(middle + offset))
                .min_by(|a, b| a.distance_squared(at).total_cmp(&b.distance_squared(at)))
        })
    }

    fn slide_in_strides(&self, from: Vec2, step: Vec2, radius: f32) -> Vec2 {
        let mut at = self.nearest_floor(from).unwrap_or(from);
        let step = if step.is_finite() { step } else { Vec2::ZERO };
        let longest = step.abs().max_element();
        let strides = ((longest / STRIDE) as u32).saturating_add(1);
        let stride = step / strides as f32;
        let stride = if longest > 1e6 { step * (STRIDE / longest) } else { stride };
        let across_the_map = (self.size().element_sum() as f32 / STRIDE) as u32;
        for _ in 0..strides.min(across_the_map) {
            // One axis at a time, so that nobody slips between two walls that meet at a corner.
            let moved = self.stop_at_edge(self.stop_at_edge(at, stride.with_y(0.0)), stride.with_x(0.0));
            let before = std::mem::replace(&mut at, self.push_out(moved, radius));
            if before == at {
                break;
            }
        }
        at
    }

    #[inline]
    fn stop_at_edge(&self, from: Vec2, step: Vec2) -> Vec2 {
        let to = from + step;
        if self.is_floor(tile_of(to)) {
            return to;
        }
        let low = tile_of(from).as_vec2();
        to.clamp(low + MIN_RADIUS, low + (1.0 - MIN_RADIUS))
    }
}
