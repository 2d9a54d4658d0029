//! A uniform grid over some of the actors, rebuilt each tick by counting sort.
//!
//! Its entries are in the order of their cells, so a row of cells is one run of memory that SIMD reads four at a time.

use glam::{IVec2, Vec2};
use std::ops::Range;
use wide::f32x4;

pub const LANES: usize = 4;

#[derive(Default)]
pub struct Grid {
    /// It covers only the box round its members.
    origin: Vec2,
    cells_per_tile: f32,
    size: IVec2,
    /// Where each cell's entries begin.
    first: Vec<u32>,
    /// By entry. Both are padded, so that the last entry can be read as one of four.
    pub x: Vec<f32>,
    pub y: Vec<f32>,
    pub row: Vec<u32>,
    /// The rows for the next rebuild, and the cell of each.
    enlisted: Vec<u32>,
    cells: Vec<u32>,
}

impl Grid {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.row.is_empty()
    }

    #[inline]
    pub fn at(&self, entry: usize) -> Vec2 {
        Vec2::new(self.x[entry], self.y[entry])
    }

    #[inline]
    pub fn enlist(&mut self, row: usize) {
        self.enlisted.push(row as u32);
    }

    /// Sorts the enlisted rows into cells of this many tiles, or of a size that gives each a few members.
    pub fn rebuild(&mut self, places: &[Vec2], cell: Option<f32>) {
        let count = self.enlisted.len();
        self.row.resize(count, 0);
        if count == 0 {
            self.size = IVec2::ZERO;
            return;
        }
        let members = self.enlisted.iter().map(|&row| places[row as usize]);
        let (low, high) = members.clone().fold((Vec2::MAX, Vec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
        self.origin = low.as_ivec2().as_vec2();
        let span = high - self.origin;
        let fitting = || ((span + 1.0).element_product() * 3.0 / count as f32).sqrt().max(1.5);
        self.cells_per_tile = 1.0 / cell.unwrap_or_else(fitting);
        self.size = (span * self.cells_per_tile).as_ivec2() + 1;

        let (origin, scale, width) = (self.origin, self.cells_per_tile, self.size.x);
        self.cells.clear();
        self.cells.extend(members.map(|at| {
            let cell = ((at - origin) * scale).as_ivec2();
            (cell.y * width + cell.x) as u32
        }));
        self.first.clear();
        self.first.resize(self.size.element_product() as usize + 1, 0);
        self.cells.iter().for_each(|&cell| self.first[cell as usize] += 1);
        let mut total = 0;
        for first in &mut self.first {
            total += *first;
            *first = total;
        }
        self.x.resize(count + LANES, 0.0);
        self.y.resize(count + LANES, 0.0);
        for (&row, &cell) in self.enlisted.iter().zip(&self.cells) {
            self.first[cell as usize] -= 1;
            let (entry, at) = (self.first[cell as usize] as usize, places[row as usize]);
            (self.x[entry], self.y[entry], self.row[entry]) = (at.x, at.y, row);
        }
        self.enlisted.clear();
    }

    /// The entries in the cells that a box touches, a row of cells at a time.
    #[inline]
    pub fn runs(&self, low: Vec2, high: Vec2) -> impl Iterator<Item = Range<usize>> {
        let cell = |at: Vec2| ((at - self.origin) * self.cells_per_tile).as_ivec2();
        let (low, high) = (cell(low).max(IVec2::ZERO), cell(high).min(self.size - 1));
        let rows = if low.x <= high.x { low.y..high.y + 1 } else { 0..0 };
        rows.map(move |y| {
            let start = y * self.size.x;
            self.first[(start + low.x) as usize] as usize..self.first[(start + high.x + 1) as usize] as usize
        })
    }

    /// Calls `visit` with the row and squared distance of each member in a circle, until it returns false.
    #[inline]
    pub fn each_in_circle(&self, centre: Vec2, radius: f32, mut visit: impl FnMut(usize, f32) -> bool) {
        for run in self.runs(centre - radius, centre + radius) {
            for entry in run.clone().step_by(LANES) {
                let (dx, dy) = (four(&self.x, entry) - centre.x, four(&self.y, entry) - centre.y);
                let squared = dx * dx + dy * dy;
                let inside = squared.simd_le(f32x4::splat(radius * radius)) & lanes_before(run.end - entry);
                for lane in set_lanes(inside) {
                    if !visit(self.row[entry + lane] as usize, squared.as_array()[lane]) {
                        return;
                    }
                }
            }
        }
    }
}

#[inline]
pub fn four(column: &[f32], first: usize) -> f32x4 {
    let lanes = &column[first..first + LANES];
    f32x4::from_array([lanes[0], lanes[1], lanes[2], lanes[3]])
}

/// A mask of the first `count` lanes.
#[inline]
pub fn lanes_before(count: usize) -> f32x4 {
    f32x4::from_array([0.0, 1.0, 2.0, 3.0]).simd_lt(f32x4::splat(count as i32 as f32))
}

#[inline]
pub fn set_lanes(mask: f32x4) -> impl Iterator<Item = usize> {
    let mut bits = mask.to_bitmask();
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize % LANES);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

/// Floats that are not negative sort as their bits do, and a loop over integers is one that compilers vectorise.
pub fn greatest(lengths: &[f32]) -> f32 {
    f32::from_bits(lengths.iter().fold(0, |most, length| most.max(length.to_bits() as i32)) as u32)
}
