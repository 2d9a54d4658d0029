//! Whether a wall or water is near a point, in one read.

use glam::{IVec2, Vec2, ivec2};
use wide::{f32x4, i32x4};

use super::tiles::{FAR, Map, STEPS, TOUCH, Tile};
use crate::cpu::{Vec2x4, prefetch, row_major, warm};

/// One bit for each tile of a three by three block, so that one read answers for the whole neighbourhood.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Neighbourhood(u16);

impl Neighbourhood {
    const FULL: Neighbourhood = Neighbourhood(0x1ff);

    #[inline]
    const fn bit(offset: IVec2) -> u16 {
        1 << (offset.y * 3 + offset.x + 4)
    }

    /// The top left tile, with this many more columns and rows.
    #[inline]
    fn top_left(columns: i32, rows: i32) -> Option<Neighbourhood> {
        Some(Neighbourhood([0b001, 0b011, 0b111].get(columns as usize)? * [0o001, 0o011, 0o111].get(rows as usize)?))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn has(self, offset: IVec2) -> bool {
        self.0 & Self::bit(offset) != 0
    }

    /// Whether a step from the middle would enter one of these tiles or cut its corner.
    #[inline]
    pub fn blocks(self, step: IVec2) -> bool {
        self.0 & (Self::bit(step) | Self::bit(step.with_x(0)) | Self::bit(step.with_y(0))) != 0
    }
}

impl Map {
    /// Whether a wall may lie within `reach` of a point along each axis. It never says no where one does.
    #[inline]
    pub fn wall_around(&self, centre: Vec2, reach: Vec2) -> bool {
        self.any_around(&self.walls_around, centre, reach)
    }

    /// The same for wall or water.
    #[inline]
    pub(super) fn barrier_around(&self, centre: Vec2, reach: Vec2) -> bool {
        self.any_around(&self.unwalkable_around, centre, reach)
    }

    /// A bit for each of four points, from the lowest.
    #[inline]
    pub fn walls_around_four(&self, centre: Vec2x4, reach: f32x4) -> u32 {
        self.any_around_four(&self.walls_around, centre, Vec2x4 { x: reach, y: reach })
    }

    #[inline]
    pub(super) fn barriers_around_four(&self, centre: Vec2x4, reach: Vec2x4) -> u32 {
        self.any_around_four(&self.unwalkable_around, centre, reach)
    }

    /// Readies the cache for this many calls of [`Self::wall_around`] between two heights.
    pub fn warm_walls(&self, top: f32, bottom: f32, visits: usize) {
        let [first, last] = [top, bottom + 1.0].map(|y| ((y as i32).clamp(0, self.size().y) * self.size().x) as usize);
        warm(&self.walls_around[first..last], visits);
    }

    /// One read answers for a box of up to three tiles each way; a larger one always may hold something.
    #[inline]
    fn any_around(&self, neighbourhoods: &[Neighbourhood], centre: Vec2, reach: Vec2) -> bool {
        // A tile further on, truncating is flooring, and the low corner is the middle of the block over the box.
        let (low, high) = (centre + (1.0 - TOUCH) - reach, centre + (1.0 + TOUCH) + reach);
        let corners = f32x4::from_array([low.x, low.y, high.x, high.y]);
        let [x, y, right, bottom] =
            corners.fast_max(f32x4::ZERO).fast_min(f32x4::splat(FAR)).fast_trunc_int().to_array();
        match (self.index(ivec2(x, y)), Neighbourhood::top_left(right - x, bottom - y)) {
            (Some(index), Some(covered)) => neighbourhoods[index].0 & covered.0 != 0,
            _ => true,
        }
    }

    /// [`Self::any_around`] in lanes.
    #[inline]
    fn any_around_four(&self, neighbourhoods: &[Neighbourhood], centre: Vec2x4, reach: Vec2x4) -> u32 {
        let span = |centre: f32x4, reach: f32x4| {
            let [low, high] = [centre + (1.0 - TOUCH) - reach, centre + (1.0 + TOUCH) + reach]
                .map(|it| it.fast_max(f32x4::ZERO).fast_min(f32x4::splat(FAR)).fast_trunc_int());
            (low, high - low)
        };
        let ((x, columns), (y, rows)) = (span(centre.x, reach.x), span(centre.y, reach.y));
        let above = |lanes: i32x4, limit: i32| lanes.simd_gt(i32x4::splat(limit));
        let covered = |more: i32x4, lines: [i32; 3]| {
            let [first, second, third] = lines.map(i32x4::splat);
            first | second & above(more, 0) | third & above(more, 1)
        };
        let covered = covered(columns, [0o111, 0o222, 0o444]) & covered(rows, [0o007, 0o070, 0o700]);
        let unknown = above(x, self.size().x - 1) | above(y, self.size().y - 1) | above(columns, 2) | above(rows, 2);
        let indices = (row_major(x, y, self.size().x as usize) & !unknown).to_array();
        // Whoever asks goes down the map.
        prefetch(neighbourhoods, (indices[0] + 2 * self.size().x) as usize);
        let found = i32x4::from_array(indices.map(|index| neighbourhoods[index as u32 as usize].0.into()));
        (above(found & covered, 0) | unknown).to_bitmask()
    }

    #[inline]
    pub(super) fn unwalkable_around(&self, tile: IVec2) -> Neighbourhood {
        self.index(tile).map_or(Neighbourhood::FULL, |index| self.unwalkable_around[index])
    }

    pub(super) fn neighbourhoods_of(&self, counts: impl Fn(Tile) -> bool) -> Vec<Neighbourhood> {
        let block = |tile: IVec2| {
            let offsets = STEPS.into_iter().chain([IVec2::ZERO]);
            Neighbourhood(offsets.filter(|&offset| counts(self.tile(tile + offset))).map(Neighbourhood::bit).sum())
        };
        let mut neighbourhoods = Vec::with_capacity(self.size().element_product() as usize);
        neighbourhoods.extend(self.all_tiles().map(block));
        neighbourhoods
    }
}
