//! How the crowd's bodies push each other apart.

use super::crowd::{Crowd, SLACK};
use crate::cpu::{BATCH, LANES, Vec2x4, four, lanes_before, set_bits};
use crate::sim::rng::scramble;
use crate::sim::storage::{Columns, Workers};
use crate::sim::time::Tick;
use glam::Vec2;
use std::ops::Range;
use wide::f32x4;

/// However many stand on one spot, each reads only this many from a row of cells.
const NEIGHBOURS_IN_A_RUN: u32 = 3 * LANES as u32;
/// Two bodies that touch are at most a tile apart.
const ROWS_OF_CELLS: usize = 3;
/// The share of an overlap that a body gives up in a tick, to one with less way to go, as much, and more.
const YIELDS: [f32; 3] = [0.5, 0.3, 0.08];

#[derive(Clone, Copy, Default)]
pub struct Push {
    pub shift: Vec2,
    /// The sum of the overlaps, which is there even where the pushes cancel.
    pub pressure: f32,
}

/// A body, and the entries from one row of cells that it has still to be tested against.
#[derive(Clone, Copy, Default)]
struct Neighbours {
    me: u32,
    start: u32,
    end: u32,
}

/// Whether a body has neighbours, and how many, are branches that nothing can predict. So a list of them is made with
/// no branch, and worked through in one flat loop. Every run is written and only some are kept, hence the spare place.
type List = [Neighbours; BATCH * ROWS_OF_CELLS + 1];

/// In the order of the entries, so that each body's neighbours are already in the cache.
pub fn push_apart(crowd: &Crowd, workers: &Workers, clock: Tick, pushes: &mut Vec<Push>) {
    pushes.resize(crowd.grid.row.len(), Push::default());
    workers.for_each_chunk(1, &mut pushes[..], |first, pushes| {
        let (mut list, mut sums) = ([Neighbours::default(); _], [[f32x4::ZERO; 3]; BATCH]);
        for (first, pushes) in pushes.batches(first) {
            let listed = list_neighbours(crowd, first, pushes.len(), &mut list);
            let (list, mut next, mut pushed) = (&mut list[..listed], 0, 0u64);
            while let Some(neighbours) = list.get_mut(next) {
                if neighbours.end - neighbours.start > NEIGHBOURS_IN_A_RUN {
                    *neighbours = neighbours.sample(clock);
                }
                let (i, [x, y, pressure]) =
                    ((neighbours.me as usize - first) % BATCH, push_of_four(crowd, *neighbours));
                (sums[i], pushed) = ([sums[i][0] + x, sums[i][1] + y, sums[i][2] + pressure], pushed | 1 << i);
                neighbours.start += LANES as u32;
                next += usize::from(neighbours.start >= neighbours.end);
            }
            pushes.fill(Push::default());
            for i in set_bits(pushed) {
                // In a fixed order, which a platform's own horizontal sum does not promise.
                let [x, y, pressure] = std::mem::take(&mut sums[i]);
                let [a, b, c, d] = f32x4::transpose([x, y, pressure, f32x4::ZERO]);
                let [x, y, pressure, _] = ((a + c) + (b + d)).to_array();
                pushes[i] = Push { shift: Vec2::new(x, y), pressure };
            }
        }
    });
}

impl Neighbours {
    /// It changes from tick to tick, so that nobody is ignored for good.
    #[inline(never)]
    fn sample(self, clock: Tick) -> Self {
        let spare = u64::from(self.end - self.start - NEIGHBOURS_IN_A_RUN + 1);
        let start = self.start + (scramble(u64::from(self.me) << 32 | u64::from(clock)) % spare) as u32;
        Self { start, end: start + NEIGHBOURS_IN_A_RUN, ..self }
    }
}

/// Lists the runs that may hold an overlap, for `count` entries from `first` on, and says how many there are.
#[inline]
fn list_neighbours(crowd: &Crowd, first: usize, count: usize, list: &mut List) -> usize {
    let (grid, x, y) = (&crowd.grid, &crowd.grid.x[..], &crowd.grid.y[..crowd.grid.x.len()]);
    let blocks = grid.blocks(
        (first..first + count)
            .step_by(LANES)
            .map(|entry| (Vec2x4 { x: four(x, entry), y: four(y, entry) }, four(&crowd.radius, entry) + crowd.widest)),
    );
    let (reach, mut listed) = (f32x4::splat(2.0 * crowd.widest + SLACK), 0);
    let all = u64::MAX >> (BATCH - count);
    for (row, bodies) in [all, all & blocks.two_rows, all & blocks.three_rows].into_iter().enumerate() {
        let run_of = grid.runs_in(&blocks, row);
        for i in set_bits(bodies) {
            let (me, Range { start, end }) = (first + i, run_of(i));
            let (dx, dy) = (four(x, start as usize) - x[me], four(y, start as usize) - y[me]);
            let others = !(1 << (me as u32).wrapping_sub(start).min(LANES as u32));
            let near = (dx * dx + dy * dy).simd_le(reach * reach).to_bitmask() & others;
            list[listed] = Neighbours { me: me as u32, start, end };
            listed += usize::from((near != 0) | (end - start > LANES as u32));
        }
    }
    listed
}

/// The shift along each axis and the pressure, from each of the next four neighbours.
#[inline]
fn push_of_four(crowd: &Crowd, Neighbours { me, start, end }: Neighbours) -> [f32x4; 3] {
    let (me, entry, grid) = (me as usize, start as usize, &crowd.grid);
    // Bodies on one point part along a direction that their entries decide.
    let rank = f32x4::splat((me as i32 - entry as i32) as f32) - f32x4::from_array([0.0, 1.0, 2.0, 3.0]);
    let nudge = rank.fast_max(f32x4::splat(-3.0)).fast_min(f32x4::splat(3.0)) * 1e-4;
    let dx = f32x4::splat(grid.x[me]) - four(&grid.x, entry) + nudge;
    let dy = f32x4::splat(grid.y[me]) - four(&grid.y, entry) + nudge * [1.0, -0.5, 0.4, -1.3][me % 4];
    let distance = (dx * dx + dy * dy + 1e-12).sqrt();
    let counts = lanes_before((end - start) as usize) & rank.simd_ne(f32x4::ZERO);
    let overlap = (four(&crowd.radius, entry) + crowd.radius[me] - distance).fast_max(f32x4::ZERO) & counts;

    let (ours, theirs) = (f32x4::splat(crowd.distance_left[me]), four(&crowd.distance_left, entry));
    let [more, even, less] = YIELDS.map(f32x4::splat);
    let share = theirs.simd_lt(ours).select(more, theirs.simd_gt(ours).select(less, even));
    let scale = overlap * share / distance;
    [dx * scale, dy * scale, overlap]
}
