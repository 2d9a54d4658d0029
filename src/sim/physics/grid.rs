//! A uniform grid over some of the actors, rebuilt each tick by counting sort.
//!
//! Its entries are in the order of their cells, so a row of cells is one run of memory that SIMD reads four at a time.

use crate::cpu::{BATCH, LANES, Lanes, Vec2x4, four, lanes_before, prefetch, prefetch_row, row_major, set_bits, warm};
use glam::Vec2;
use std::ops::Range;
use wide::{f32x4, i32x4};

/// Empty rows of cells after the last, so that a loop of fixed length can read past it.
const SPARE_ROWS: usize = 3;
/// A large table is nearly in the order of the cells, so a rebuild soon comes to the entry this much further on.
const ENTRIES_AHEAD: usize = 512;
const CELLS_AHEAD: usize = 32;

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

/// The cells that each of a batch of boxes touches.
pub struct Blocks {
    /// Its top left cell, and the one after its top right.
    start: [u32; BATCH],
    end: [u32; BATCH],
    /// A bit for each that has two rows of cells or more, and three or more.
    pub two_rows: u64,
    pub three_rows: u64,
}

/// Where a grid's cells lie.
#[derive(Clone, Copy, Default)]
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
    fn around(places: &[Vec2], members: &[u32], cell: Option<f32>) -> Self {
        if members.is_empty() {
            return Self { width: 1, ..Self::default() };
        }
        let corner = |&row: &u32| corners(-places[row as usize], places[row as usize]);
        // Four at a time, so that one comparison need not wait for the last.
        let (fours, rest) = members.as_chunks::<LANES>();
        let fours =
            fours.iter().map(|[a, b, c, d]| corner(a).fast_max(corner(b)).fast_max(corner(c).fast_max(corner(d))));
        let [left, top, right, bottom] =
            fours.chain(rest.iter().map(corner)).fold(f32x4::splat(f32::MIN), f32x4::fast_max).to_array();
        let origin = Vec2::new(-left, -top).as_ivec2().as_vec2();
        let span = Vec2::new(right, bottom) - origin;
        let fitting = || ((span + 1.0).element_product() * 3.0 / members.len() as f32).sqrt().max(1.5);
        Self::over(origin, span, 1.0 / cell.unwrap_or_else(fitting))
    }

    fn over(origin: Vec2, span: Vec2, cells_per_tile: f32) -> Self {
        let size = (span * cells_per_tile).as_uvec2() + 1;
        let (width, height) = (size.x as usize, size.y as usize);
        let limits = corners(size.as_vec2(), size.as_vec2() - 1.0);
        Self { width, height, cells_per_tile, origin: corners(origin, origin), limits }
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

    /// The same for one side of four boxes: 0 is the left, and then come the top, the right and the bottom.
    #[inline]
    fn side(&self, side: usize, tiles: f32x4) -> i32x4 {
        let cells = (tiles - self.origin.as_array()[side]) * self.cells_per_tile;
        let (least, most) = ([0.0, 0.0, -1.0, -1.0][side], self.limits.as_array()[side]);
        cells.fast_max(f32x4::splat(least)).fast_min(f32x4::splat(most)).fast_trunc_int() + [0, 0, 1, 1][side]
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

    /// Lists some of the batch that starts at row `first`, for the next [`Self::rebuild`].
    #[inline]
    pub fn add(&mut self, first: usize, mut rows: u64) {
        // Over a range, the room is checked once.
        self.added.extend((0..rows.count_ones()).map(|_| {
            let place = set_bits(rows).next().unwrap_or(0);
            rows &= rows.wrapping_sub(1);
            (first + place) as u32
        }));
    }

    /// Sorts the added rows into cells of a size that gives each a few members.
    pub fn rebuild(&mut self, places: &[Vec2]) {
        self.sort(places, Layout::around(places, &self.added, None), |_, _| ());
        for ((x, y), &row) in self.x.iter_mut().zip(&mut self.y).zip(&self.row) {
            (*x, *y) = places[row as usize].into();
        }
    }

    /// Sorts them into cells of one tile, and leaves `x` and `y` to the caller. `filed` is told each row and its entry.
    #[inline]
    pub fn sort_by_tile(&mut self, places: &[Vec2], map: Vec2, filed: impl FnMut(usize, u32)) {
        // Looking for the edges of a horde that fills much of the map would cost more than it saved.
        let fills_map = map.element_product() < 4.0 * self.added.len() as f32;
        let layout =
            if fills_map { Layout::over(Vec2::ZERO, map, 1.0) } else { Layout::around(places, &self.added, Some(1.0)) };
        self.sort(places, layout, filed);
    }

    #[inline]
    fn sort(&mut self, places: &[Vec2], layout: Layout, mut filed: impl FnMut(usize, u32)) {
        self.count_cells(places, layout);
        let Self { first, x, y, row, added, cells, .. } = self;
        row.resize(added.len(), 0);
        x.resize(added.len() + LANES, 0.0);
        y.resize(added.len() + LANES, 0.0);
        let (first, row) = (&mut first[..], &mut row[..]);
        for ((&member, &cell), &later) in added.iter().zip(&*cells).zip(&cells[CELLS_AHEAD..]) {
            let entry = first[cell as usize] - 1;
            (first[cell as usize], row[entry as usize]) = (entry, member);
            filed(member as usize, entry);
            prefetch(first, later as usize);
            prefetch(row, entry as usize + ENTRIES_AHEAD);
        }
        added.clear();
    }

    /// Leaves in `first` where each cell's entries end.
    fn count_cells(&mut self, places: &[Vec2], layout: Layout) {
        let Self { first, added, cells, .. } = self;
        cells.resize(added.len() + CELLS_AHEAD, 0);
        for (cells, rows) in cells.as_chunks_mut::<LANES>().0.iter_mut().zip(added.chunks(LANES)) {
            let at = Vec2x4::of([0, 1, 2, 3].map(|lane| places[*rows.get(lane).unwrap_or(&rows[0]) as usize]));
            *cells = row_major(layout.side(0, at.x), layout.side(1, at.y), layout.width).cast_unsigned().to_array();
        }
        first.clear();
        first.resize(layout.width * (layout.height + SPARE_ROWS) + 1, 0);
        let first = &mut first[..];
        for (&cell, &later) in cells[..added.len()].iter().zip(&cells[CELLS_AHEAD..]) {
            prefetch(first, later as usize);
            first[cell as usize] += 1;
        }
        let mut total = 0;
        for first in first {
            total += *first;
            *first = total;
        }
        self.layout = layout;
    }

    /// Readies the cache for this many searches between two heights, and gives the entries there.
    pub fn warm(&self, top: f32, bottom: f32, visits: usize) -> Range<usize> {
        let (_, rows) = self.layout.cells_under(Vec2::splat(top), Vec2::splat(bottom));
        let cells = &self.first[rows.start * self.layout.width..=rows.end.max(rows.start) * self.layout.width];
        let entries = cells[0] as usize..cells[cells.len() - 1] as usize;
        warm(cells, visits);
        warm(&self.row[entries.clone()], visits);
        [&self.x, &self.y].into_iter().for_each(|column| warm(&column[entries.clone()], visits));
        entries
    }

    /// The entries in the cells that a box touches, a row of cells at a time.
    #[inline]
    pub fn runs(&self, low: Vec2, high: Vec2) -> impl Iterator<Item = Range<usize>> + Clone {
        let (columns, rows) = self.layout.cells_under(low, high);
        let first = move |row: usize, column: usize| self.first[row * self.layout.width + column] as usize;
        rows.map(move |row| first(row, columns.start)..first(row, columns.end))
    }

    /// For up to a batch of circles, given four at a time as centres and radii.
    #[inline]
    pub fn blocks(&self, circles: impl Iterator<Item = (Vec2x4, f32x4)>) -> Blocks {
        let (layout, mut blocks) = (self.layout, Blocks { start: [0; _], end: [0; _], two_rows: 0, three_rows: 0 });
        for (i, (centre, reach)) in (0..BATCH).step_by(LANES).zip(circles) {
            let (top, bottom) = (layout.side(1, centre.y - reach), layout.side(3, centre.y + reach));
            let (left, right) = (layout.side(0, centre.x - reach), layout.side(2, centre.x + reach));
            let start = row_major(left, top, layout.width);
            blocks.start[i..i + LANES].copy_from_slice(start.cast_unsigned().as_array());
            blocks.end[i..i + LANES].copy_from_slice((start + right - left).cast_unsigned().as_array());
            blocks.two_rows |= u64::from((bottom - top).simd_gt(i32x4::splat(1)).to_bitmask()) << i;
            blocks.three_rows |= u64::from((bottom - top).simd_gt(i32x4::splat(2)).to_bitmask()) << i;
        }
        blocks
    }

    /// Gives for each block the entries in one of its first three rows of cells, even if it has fewer.
    #[inline]
    pub fn runs_in<'a>(&'a self, blocks: &'a Blocks, row: usize) -> impl Fn(usize) -> Range<u32> {
        let first = &self.first[row * self.layout.width..][..=self.layout.width * (self.layout.height + 1)];
        move |i| first[blocks.start[i % BATCH] as usize]..first[blocks.end[i % BATCH] as usize]
    }

    /// Calls `visit` with the row and squared distance of each member in a circle, until it returns false.
    #[inline]
    pub fn each_in_circle(&self, centre: Vec2, radius: f32, mut visit: impl FnMut(usize, f32) -> bool) {
        let runs = self.runs(centre - radius, centre + radius);
        runs.clone().for_each(|run| prefetch_row!(run.start => self.x, self.y, self.row));
        // Who is inside is a branch that nothing can predict, so everyone is written down and only they are kept.
        let (mut inside, mut count) = ([(0, 0.0); BATCH / 2], 0);
        let mut visit_all =
            |inside: &[(u32, f32)]| inside.iter().all(|&(entry, it)| visit(self.row[entry as usize] as usize, it));
        for run in runs {
            for entry in run.clone().step_by(LANES) {
                let (dx, dy) = (four(&self.x, entry) - centre.x, four(&self.y, entry) - centre.y);
                let squared = dx * dx + dy * dy;
                let kept =
                    (squared.simd_le(f32x4::splat(radius * radius)) & lanes_before(run.end - entry)).to_bitmask();
                for (lane, squared) in squared.to_array().into_iter().enumerate() {
                    inside[count % inside.len()] = ((entry + lane) as u32, squared);
                    count += (kept >> lane & 1) as usize;
                }
                if count + LANES > inside.len() && !visit_all(&inside[..std::mem::take(&mut count)]) {
                    return;
                }
            }
        }
        visit_all(&inside[..count]);
    }
}
