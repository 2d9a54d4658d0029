//! The small round bodies, and which of them a segment may touch.

use super::disc::Discs;
use super::grid::Grid;
use crate::cpu::{BATCH, LANES, Lanes, Vec2x4, bits, four, greatest, lanes_before, set_lanes, warm};
use crate::map::{centre_of, tile_of};
use crate::sim::storage::{Workers, column_slices};
use glam::{IVec2, Vec2};
use std::ops::Range;
use wide::f32x4;

/// The largest radius in the crowd.
pub const WIDEST: f32 = 0.5;
/// The longest step that a search of the crowd allows for.
pub const LONGEST_STEP: f32 = 0.2;
/// Searches are this much too generous, so that rounding here never overrules rapier.
pub const SLACK: f32 = 0.005;
const ABSENT: u32 = u32::MAX;
/// A fixed body has less way to go than anyone, so everyone gives way to it.
const FIXED: f32 = -1.0;

#[derive(Default)]
pub struct Crowd {
    pub grid: Grid,
    /// By entry.
    pub radius: Vec<f32>,
    pub distance_left: Vec<f32>,
    /// Of a circle that holds it throughout its step.
    reach: Vec<f32>,
    /// The greatest `radius` and `reach`.
    pub widest: f32,
    furthest: f32,
    /// By row; past the last entry for whoever is not in the crowd.
    pub entries: Vec<u32>,
}

/// By row.
#[derive(Clone, Copy)]
pub struct BodyColumns<'a> {
    pub at: &'a [Vec2],
    pub radius: &'a [f32],
    pub steps: &'a [f32],
}

column_slices! {
    struct Entries {
        x: f32,
        y: f32,
        radius: f32,
        reach: f32,
        distance_left: f32,
    }
}

impl Crowd {
    #[inline]
    pub fn rebuild(
        &mut self,
        workers: &Workers,
        map: Vec2,
        bodies: BodyColumns,
        way: impl Fn(usize) -> Option<f32> + Sync,
    ) {
        let (Self { grid, radius, reach, distance_left, entries, .. }, rows) = (&mut *self, bodies.at.len());
        entries.clear();
        entries.resize(rows, ABSENT);
        grid.sort_by_tile(bodies.at, map, |row, entry| entries[row] = entry);

        let count = grid.row.len();
        let [radius, reach, distance_left] = [radius, reach, distance_left].map(|column| {
            column.resize(count + LANES, 0.0);
            &mut column[..count]
        });
        let (members, at, radii, steps) = (&grid.row, bodies.at, &bodies.radius[..rows], &bodies.steps[..rows]);
        let columns = Entries { x: &mut grid.x[..count], y: &mut grid.y[..count], radius, reach, distance_left };
        workers.for_each_chunk(1, columns, |first, Entries { x, y, radius, reach, distance_left }| {
            let members = &members[first..];
            for i in (0..x.len()).step_by(LANES) {
                let rows = [0, 1, 2, 3].map(|lane| *members.get(i + lane).unwrap_or(&members[i]) as usize);
                let (at, own) = (Vec2x4::of(rows.map(|row| at[row])), f32x4::of(rows.map(|row| radii[row])));
                let step = f32x4::of(rows.map(|row| steps[row]));
                at.x.store(x, i);
                at.y.store(y, i);
                own.store(radius, i);
                (own + (step & step.simd_le(f32x4::splat(LONGEST_STEP)))).store(reach, i);
                f32x4::of(rows.map(|row| way(row).unwrap_or(FIXED))).store(distance_left, i);
            }
        });
        (self.widest, self.furthest) = (greatest(&self.radius[..count]), greatest(&self.reach[..count]));
    }

    pub fn count_on(&self, tile: IVec2) -> usize {
        let centre = centre_of(tile);
        self.grid.runs(centre, centre).flatten().filter(|&entry| tile_of(self.grid.at(entry)) == tile).count()
    }

    /// Readies the cache for this many searches between two heights, and gives the rows of those who stand there.
    pub fn warm(&self, top: f32, bottom: f32, visits: usize) -> &[u32] {
        let entries = self.grid.warm(top - self.furthest, bottom + self.furthest, visits);
        [&self.reach, &self.radius].into_iter().for_each(|column| warm(&column[entries.clone()], visits));
        &self.grid.row[entries]
    }

    /// A bit for each disc of a batch, set if it may touch anyone. Loops of a fixed length are never mispredicted, so
    /// this reads four entries from each of two rows of cells, and says yes where that is not all.
    pub fn may_touch(&self, batch: &[Discs]) -> u64 {
        let (grid, reach) = (&self.grid, &self.reach[..]);
        let blocks = grid.blocks(batch.iter().map(|discs| (discs.centre, discs.radius + (self.furthest + SLACK))));
        let (x, y, [upper, lower]) =
            (&grid.x[..reach.len()], &grid.y[..reach.len()], [0, 1].map(|row| grid.runs_in(&blocks, row)));
        let mut touches = [false; BATCH];
        for (i, touches) in touches.iter_mut().enumerate().take(batch.len() * LANES) {
            let Discs { centre, radius } = &batch[i / LANES];
            let [own_x, own_y, own] = [&centre.x, &centre.y, radius].map(|lanes| lanes.as_array()[i % LANES]);
            // Lanes past the end of a run can only add a false alarm, so they need no mask.
            let four_touch = |run: &Range<u32>| {
                let (dx, dy) = (four(x, run.start as usize) - own_x, four(y, run.start as usize) - own_y);
                let reach = four(reach, run.start as usize) + (own + SLACK);
                (dx * dx + dy * dy).simd_le(reach * reach)
            };
            let (upper, lower) = (upper(i), lower(i));
            let longest = (upper.end - upper.start).max(lower.end - lower.start);
            *touches = (four_touch(&upper) | four_touch(&lower)).any() | (longest > LANES as u32);
        }
        blocks.three_rows | bits(&touches, |&touches| touches)
    }

    /// Calls `visit` with the row, centre and radius of each body that comes near a segment, until it returns false.
    #[inline]
    pub fn each_near(&self, from: Vec2, heading: Vec2, length: f32, mut visit: impl FnMut(usize, Vec2, f32) -> bool) {
        let (to, margin) = (from + heading * length, self.furthest + SLACK);
        for run in self.grid.runs(from.min(to) - margin, from.max(to) + margin) {
            let mut entry = run.start;
            loop {
                let (dx, dy) = (four(&self.grid.x, entry) - from.x, four(&self.grid.y, entry) - from.y);
                let along = (dx * heading.x + dy * heading.y).fast_max(f32x4::ZERO).fast_min(f32x4::splat(length));
                let (dx, dy) = (dx - along * heading.x, dy - along * heading.y);
                let reach = four(&self.reach, entry) + SLACK;
                for lane in set_lanes((dx * dx + dy * dy).simd_le(reach * reach) & lanes_before(run.end - entry)) {
                    let entry = entry + lane;
                    if !visit(self.grid.row[entry] as usize, self.grid.at(entry), self.radius[entry]) {
                        return;
                    }
                }
                entry += LANES;
                if entry >= run.end {
                    break;
                }
            }
        }
    }

    /// Calls `visit` with the row, centre and radius of each fixed body that may touch a box.
    pub fn each_fixed_in(&self, low: Vec2, high: Vec2, mut visit: impl FnMut(usize, Vec2, f32)) {
        for entry in self.grid.runs(low - self.widest, high + self.widest).flatten() {
            if self.distance_left[entry] == FIXED {
                visit(self.grid.row[entry] as usize, self.grid.at(entry), self.radius[entry]);
            }
        }
    }
}
