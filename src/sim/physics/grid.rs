//! A uniform grid over some of the actors, rebuilt each tick by counting sort.
//!
//! Its entries are in the order of their cells, so a row of cells is one run of memory that SIMD reads four at a time.

use crate::cache::warm;
use crate::sim::storage::set_bits;
use glam::Vec2;
use std::ops::Range;
use wide::{f32x4, i32x4};

pub const LANES: usize = 4;

/// A circle round one step of a bullet.
#[derive(Clone, Copy, Default)]
pub struct Disc {
    pub centre: Vec2,
    pub radius: f32,
}

impl Disc {
    #[inline]
    pub fn around_step(from: Vec2, heading: Vec2, length: f32) -> Self {
        Self { centre: from + heading * (length / 2.0), radius: length / 2.0 }
    }

    /// The lowest and highest corner of its box, widened by `margin`.
    #[inline]
    pub(super) fn bounds(&self, margin: f32) -> (Vec2, Vec2) {
        (self.centre - (self.radius + margin), self.centre + (self.radius + margin))
    }
}

#[derive(Default)]
pub struct Grid {
    layout: Layout,
    /// Where each cell's entries begin.
    first: Vec<u32>,
    /// By entry. Both are padded, so that the last entry can be read as one of four.
    pub x: Vec<f32>,
    pub y: Vec<f32>,
    pub row: Vec<u32>,
    /// The rows for the next rebuild, and the cell of each.
    added: Vec<u32>,
    cells: Vec<u32>,
}

/// Where a grid's cells lie.
#[derive(Default)]
struct Layout {
    width: usize,
    height: usize,
    cells_per_tile: f32,
    /// Each as `[x, y, x, y]`, to place both corners of a box at once.
    origin: f32x4,
    limits: f32x4,
}

impl Layout {
    /// It covers only the box round the members.
    fn around(members: impl ExactSizeIterator<Item = Vec2>, cell: Option<f32>) -> Self {
        let count = members.len();
        if count == 0 {
            return Self { width: 1, ..Self::default() };
        }
        let (low, high) = members.fold((Vec2::MAX, Vec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
        let origin = low.as_ivec2().as_vec2();
        let span = high - origin;
        let fitting = || ((span + 1.0).element_product() * 3.0 / count as f32).sqrt().max(1.5);
        let cells_per_tile = 1.0 / cell.unwrap_or_else(fitting);
        let size = (span * cells_per_tile).as_uvec2() + 1;
        let (width, height) = (size.x as usize, size.y as usize);
        let limits = corners(size.as_vec2(), size.as_vec2() - 1.0);
        Self { width, height, cells_per_tile, origin: corners(origin, origin), limits }
    }

    #[inline]
    fn cell_of(&self, member: Vec2) -> u32 {
        let (columns, rows) = self.cells_under(member, member);
        (rows.start * self.width + columns.start) as u32
    }

    /// Columns and rows. Clamping first spares the checks that make `as i32` slow.
    #[inline]
    fn cells_under(&self, low: Vec2, high: Vec2) -> (Range<usize>, Range<usize>) {
        let cells = (corners(low, high) - self.origin) * self.cells_per_tile;
        let cells = cells.fast_max(corners(Vec2::ZERO, Vec2::NEG_ONE)).fast_min(self.limits).fast_trunc_int();
        let [left, top, right, bottom] =
            (cells + i32x4::from_array([0, 0, 1, 1])).to_array().map(|it| it as u32 as usize);
        (left..right, top..bottom)
    }
}

#[inline]
fn corners(low: Vec2, high: Vec2) -> f32x4 {
    f32x4::from_array([low.x, low.y, high.x, high.y])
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
    pub fn add(&mut self, row: usize) {
        self.added.push(row as u32);
    }

    /// Sorts the added rows into cells of this many tiles, or of a size that gives each a few members.
    pub fn rebuild(&mut self, places: &[Vec2], cell: Option<f32>) {
        let Self { layout, first, x, y, row, added, cells } = self;
        let members = added.iter().map(|&row| places[row as usize]);
        *layout = Layout::around(members.clone(), cell);
        cells.clear();
        cells.extend(members.map(|at| layout.cell_of(at)));

        // Two spare rows let `two_runs` read past the last one.
        first.clear();
        first.resize(layout.width * (layout.height + 2) + 1, 0);
        row.resize(added.len(), 0);
        x.resize(added.len() + LANES, 0.0);
        y.resize(added.len() + LANES, 0.0);
        let (first, x, y, row) = (&mut first[..], &mut x[..], &mut y[..], &mut row[..]);
        cells.iter().for_each(|&cell| first[cell as usize] += 1);
        let mut total = 0;
        for first in first.iter_mut() {
            total += *first;
            *first = total;
        }
        for (member, &cell) in added.drain(..).zip(&*cells) {
            first[cell as usize] -= 1;
            let (entry, at) = (first[cell as usize] as usize, places[member as usize]);
            (x[entry], y[entry], row[entry]) = (at.x, at.y, member);
        }
    }

    pub fn warm(&self, visits: usize) {
        warm(&self.first, visits);
        warm(&self.row, visits);
        [&self.x, &self.y].into_iter().for_each(|column| warm(column, visits));
    }

    /// The entries in the cells that a box touches, a row of cells at a time.
    #[inline]
    pub fn runs(&self, low: Vec2, high: Vec2) -> impl Iterator<Item = Range<usize>> {
        let (columns, rows) = self.layout.cells_under(low, high);
        rows.map(move |row| self.run(row, &columns))
    }

    /// Two runs that hold all of [`Self::runs`], if two can. A loop of fixed length is never mispredicted.
    #[inline]
    pub fn two_runs(&self, low: Vec2, high: Vec2) -> Option<[Range<usize>; 2]> {
        let (columns, rows) = self.layout.cells_under(low, high);
        (rows.end <= rows.start + 2).then(|| [self.run(rows.start, &columns), self.run(rows.start + 1, &columns)])
    }

    #[inline]
    fn run(&self, row: usize, columns: &Range<usize>) -> Range<usize> {
        let first = |column: usize| self.first[row * self.layout.width + column] as usize;
        first(columns.start)..first(columns.end)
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
    set_bits(mask.to_bitmask().into()).map(|lane| lane % LANES)
}

/// Floats that are not negative sort as their bits do, and a loop over integers is one that compilers vectorise.
pub fn greatest(lengths: &[f32]) -> f32 {
    f32::from_bits(lengths.iter().fold(0, |most, length| most.max(length.to_bits() as i32)) as u32)
}
