//! Which tiles a straight line passes: the cheap question asked before a ray is cast or a way is searched for.

use glam::{IVec2, Vec2, ivec2};

use super::tiles::{Map, STEPS, TOUCH, Tile, centre_of, tile_of};

impl Map {
    /// Whether the segment may touch a wall. It never says no to one that does.
    #[inline]
    pub fn wall_near(&self, a: Vec2, b: Vec2) -> bool {
        self.wall_around(a.midpoint(b), (b - a).abs() / 2.0)
            && self.any_tile_along(a, b, TOUCH, |tile| self.tile(tile) == Tile::Wall)
    }

    /// Whether the segment stays on floor and passes every jutting corner by `clearance`.
    /// Its ends may lie closer, so that someone pressed against a wall can still walk away from it or along it.
    pub fn walkable_line(&self, a: Vec2, b: Vec2, clearance: f32) -> bool {
        let line = b - a;
        let length_squared = line.length_squared();
        let grazes = |corner: Vec2| {
            let (along, aside) = (line.dot(corner - a), line.perp_dot(corner - a));
            along > 0.0 && along < length_squared && aside * aside < clearance * clearance * length_squared
        };
        let is_in_the_way = |tile: IVec2| {
            let centre = centre_of(tile);
            let half = 0.5 + TOUCH;
            let crosses = line.perp_dot(centre - a).abs() <= half * line.abs().element_sum()
                && a.min(b).cmple(centre + half).all()
                && a.max(b).cmpge(centre - half).all();
            let juts = |way: IVec2| self.is_floor(tile + way.with_x(0)) && self.is_floor(tile + way.with_y(0));
            crosses || STEPS[4..].iter().any(|&way| grazes(centre + way.as_vec2() * 0.5) && juts(way))
        };
        !self.barrier_around(a.midpoint(b), line.abs() / 2.0 + clearance)
            || !self.any_tile_along(a, b, clearance.max(TOUCH), |tile| !self.is_floor(tile) && is_in_the_way(tile))
    }

    /// Tests the tiles within `margin` of a segment, a row at a time. One that leaves the map has met a wall.
    #[inline]
    fn any_tile_along(&self, a: Vec2, b: Vec2, margin: f32, test: impl Fn(IVec2) -> bool) -> bool {
        if self.index(tile_of(a)).is_none() || self.index(tile_of(b)).is_none() {
            return true;
        }
        let (top, bottom) = if a.y <= b.y { (a, b) } else { (b, a) };
        let is_level = bottom.y - top.y < 1e-6;
        let slope = if is_level { 0.0 } else { (bottom.x - top.x) / (bottom.y - top.y) };
        let span = |low: f32, high: f32| {
            let [first, last] = tile_of(Vec2::new(low - margin, high + margin)).to_array();
            first..last + 1
        };
        span(top.y, bottom.y).any(|row| {
            let (above, below) = (row as f32 - margin, row as f32 + 1.0 + margin);
            let enters = if is_level || above <= top.y { top.x } else { top.x + (above - top.y) * slope };
            let leaves = if is_level || below >= bottom.y { bottom.x } else { top.x + (below - top.y) * slope };
            let (left, right) = if enters < leaves { (enters, leaves) } else { (leaves, enters) };
            span(left, right).any(|column| test(ivec2(column, row)))
        })
    }
}
