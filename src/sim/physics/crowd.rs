//! The small round bodies: which of them a segment may touch, and how they push each other apart.

use super::grid::{Disc, Grid, LANES, four, greatest, lanes_before, set_lanes};
use crate::cache::warm;
use crate::map::{centre_of, tile_of};
use crate::sim::rng::scramble;
use crate::sim::storage::{BATCH, Workers, bits};
use crate::sim::time::Tick;
use glam::{IVec2, Vec2};
use wide::f32x4;

/// The largest radius in the crowd.
pub const WIDEST: f32 = 0.5;
/// The longest step that a search of the crowd allows for.
pub const LONGEST_STEP: f32 = 0.2;
/// However many stand on one spot, each reads only this many from a row of cells.
const NEIGHBOURS_IN_A_RUN: usize = 3 * LANES;
/// The share of an overlap that a body gives up in a tick, to one with less way to go, as much, and more.
const YIELDS: [f32; 3] = [0.5, 0.3, 0.08];
/// Searches are this much too generous, so that rounding here never overrules rapier.
const SLACK: f32 = 0.005;
const ABSENT: u32 = u32::MAX;
/// A fixed body has less way to go than anyone, so everyone gives way to it.
const FIXED: f32 = -1.0;

#[derive(Default)]
pub struct Crowd {
    pub grid: Grid,
    /// By entry.
    radius: Vec<f32>,
    distance_left: Vec<f32>,
    /// Of a circle that holds it throughout its step.
    reach: Vec<f32>,
    /// The greatest `radius` and `reach`.
    widest: f32,
    furthest: f32,
    /// By row; past the last entry for whoever is not in the crowd.
    pub entries: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
pub struct Push {
    pub shift: Vec2,
    /// The sum of the overlaps, which is there even where the pushes cancel.
    pub pressure: f32,
}

impl Crowd {
    pub fn rebuild(
        &mut self,
        at: &[Vec2],
        radius: &[f32],
        steps: &[f32],
        distance_left: impl Fn(usize) -> Option<f32>,
    ) {
        self.grid.rebuild(at, Some(1.0));
        let count = self.grid.row.len();
        self.radius.resize(count + LANES, 0.0);
        self.reach.resize(count + LANES, 0.0);
        self.distance_left.resize(count + LANES, 0.0);
        self.entries.clear();
        self.entries.resize(at.len(), ABSENT);
        for (entry, &row) in self.grid.row.iter().enumerate() {
            let row = row as usize;
            self.radius[entry] = radius[row];
            self.reach[entry] = radius[row] + if steps[row] > LONGEST_STEP { 0.0 } else { steps[row] };
            self.distance_left[entry] = distance_left(row).unwrap_or(FIXED);
            self.entries[row] = entry as u32;
        }
        (self.widest, self.furthest) = (greatest(&self.radius[..count]), greatest(&self.reach[..count]));
    }

    pub fn count_on(&self, tile: IVec2) -> usize {
        let centre = centre_of(tile);
        self.grid.runs(centre, centre).flatten().filter(|&entry| tile_of(self.grid.at(entry)) == tile).count()
    }

    pub fn warm(&self, visits: usize) {
        self.grid.warm(visits);
        warm(&self.reach, visits);
    }

    /// A bit for each disc of a batch, set if it may touch anyone.
    pub fn may_touch(&self, batch: &[Disc]) -> u64 {
        let mut starts = [[0; 2]; BATCH];
        let too_many = bits(batch.iter().zip(&mut starts).map(|(disc, starts)| {
            let (low, high) = disc.bounds(self.furthest + SLACK);
            self.grid.two_runs(low, high).is_none_or(|[upper, lower]| {
                // An empty run reads the first entries instead, which are always in the cache.
                *starts = [&upper, &lower].map(|run| run.start as u32 * u32::from(run.start != run.end));
                (upper.end > upper.start + LANES) | (lower.end > lower.start + LANES)
            })
        }));
        // Lanes past the end of a run can only add a false alarm, so they need no mask.
        let touched = bits(batch.iter().zip(&starts).map(|(disc, starts)| {
            let four_touch = |first: usize| {
                let (dx, dy) = (four(&self.grid.x, first) - disc.centre.x, four(&self.grid.y, first) - disc.centre.y);
                let reach = four(&self.reach, first) + (disc.radius + SLACK);
                (dx * dx + dy * dy).simd_le(reach * reach)
            };
            (four_touch(starts[0] as usize) | four_touch(starts[1] as usize)).any()
        }));
        too_many | touched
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

    /// In the order of the entries, so that each body's neighbours are already in the cache.
    pub fn push_apart(&self, workers: &Workers, clock: Tick, pushes: &mut Vec<Push>) {
        pushes.resize(self.grid.row.len(), Push::default());
        workers.for_each_chunk(1, &mut pushes[..], |first, pushes| {
            for (push, entry) in pushes.iter_mut().zip(first..) {
                *push = self.push_on(entry, clock);
            }
        });
    }

    #[inline]
    fn push_on(&self, me: usize, clock: Tick) -> Push {
        let (at, radius, ours) = (self.grid.at(me), self.radius[me], f32x4::splat(self.distance_left[me]));
        let reach = radius + self.widest;
        let [mut shift_x, mut shift_y, mut pressure] = [f32x4::ZERO; 3];
        for mut run in self.grid.runs(at - reach, at + reach) {
            if run.end > run.start + NEIGHBOURS_IN_A_RUN {
                let spare = (run.len() - NEIGHBOURS_IN_A_RUN + 1) as u64;
                run.start += (scramble((me as u64) << 32 | u64::from(clock)) % spare) as usize;
                run.end = run.start + NEIGHBOURS_IN_A_RUN;
            }
            let mut entry = run.start;
            loop {
                // Bodies on one point part along a direction that their entries decide.
                let rank = f32x4::splat((me as i32 - entry as i32) as f32) - f32x4::from_array([0.0, 1.0, 2.0, 3.0]);
                let nudge = rank.fast_max(f32x4::splat(-3.0)).fast_min(f32x4::splat(3.0)) * 1e-4;
                let dx = f32x4::splat(at.x) - four(&self.grid.x, entry) + nudge;
                let dy = f32x4::splat(at.y) - four(&self.grid.y, entry) + nudge * [1.0, -0.5, 0.4, -1.3][me % 4];
                let distance = (dx * dx + dy * dy + 1e-12).sqrt();
                let counts = lanes_before(run.end - entry) & rank.simd_ne(f32x4::ZERO);
                let overlap = (four(&self.radius, entry) + radius - distance).fast_max(f32x4::ZERO) & counts;

                let theirs = four(&self.distance_left, entry);
                let [more, even, less] = YIELDS.map(f32x4::splat);
                let share = theirs.simd_lt(ours).select(more, theirs.simd_gt(ours).select(less, even));
                let scale = overlap * share / distance;
                (shift_x, shift_y, pressure) = (shift_x + dx * scale, shift_y + dy * scale, pressure + overlap);
                entry += LANES;
                if entry >= run.end {
                    break;
                }
            }
        }
        Push { shift: Vec2::new(total(shift_x), total(shift_y)), pressure: total(pressure) }
    }
}

/// In a fixed order, which a platform's own horizontal sum does not promise.
#[inline]
fn total(lanes: f32x4) -> f32 {
    let [a, b, c, d] = lanes.to_array();
    (a + c) + (b + d)
}
