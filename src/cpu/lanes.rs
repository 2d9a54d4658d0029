//! SIMD: four rows in the four lanes of a register. That is SSE2 on x86-64, NEON on ARM and `simd128` on the web.
//!
//! Each operation rounds as glam's does on one row, so a loop gives the same bits in lanes as without.

use super::batch::set_bits;
use glam::Vec2;
use std::ops::{Add, Mul, Sub};
use wide::{f32x4, i32x4};

pub const LANES: usize = 4;

#[derive(Clone, Copy, Default)]
pub struct Vec2x4 {
    pub x: f32x4,
    pub y: f32x4,
}

impl Vec2x4 {
    #[inline]
    pub fn splat(all: Vec2) -> Self {
        Self { x: f32x4::splat(all.x), y: f32x4::splat(all.y) }
    }

    #[inline]
    pub fn dot(self, other: Self) -> f32x4 {
        self.x * other.x + self.y * other.y
    }

    #[inline]
    pub fn perp(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    #[inline]
    pub fn length(self) -> f32x4 {
        self.dot(self).sqrt()
    }

    #[inline]
    pub fn normalize_or(self, fallback: Self) -> Self {
        let scale = f32x4::ONE / self.length();
        Self::select(scale.is_finite() & scale.simd_gt(f32x4::ZERO), self * scale, fallback)
    }

    #[inline]
    pub fn clamp_length_max(self, most: f32) -> Self {
        let is_long = self.dot(self).simd_gt(f32x4::splat(most * most));
        if is_long.none() {
            return self;
        }
        let length = self.length();
        Self::select(is_long, Self { x: self.x / length * most, y: self.y / length * most }, self)
    }

    #[inline]
    pub fn select(mask: f32x4, set: Self, clear: Self) -> Self {
        Self { x: mask.select(set.x, clear.x), y: mask.select(set.y, clear.y) }
    }
}

impl Add for Vec2x4 {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Vec2x4 {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<f32x4> for Vec2x4 {
    type Output = Self;

    #[inline]
    fn mul(self, by: f32x4) -> Self {
        Self { x: self.x * by, y: self.y * by }
    }
}

/// Four rows of a column. Lanes past its end read as zero, and are not written.
pub trait Lanes: Copy {
    type Row: Copy + Default;

    fn of(rows: [Self::Row; LANES]) -> Self;
    fn rows(self) -> [Self::Row; LANES];

    #[inline]
    fn load(column: &[Self::Row], first: usize) -> Self {
        match column.get(first..first + LANES) {
            Some(rows) => Self::of([rows[0], rows[1], rows[2], rows[3]]),
            None => load_some(&column[first..]),
        }
    }

    #[inline]
    fn store(self, column: &mut [Self::Row], first: usize) {
        match column.get_mut(first..first + LANES) {
            Some(rows) => rows.copy_from_slice(&self.rows()),
            None => store_some(self, &mut column[first..]),
        }
    }
}

// Inlined, these two would send every load and store through the stack.
#[cold]
#[inline(never)]
fn load_some<L: Lanes>(rows: &[L::Row]) -> L {
    L::of(std::array::from_fn(|lane| rows.get(lane).copied().unwrap_or_default()))
}

#[cold]
#[inline(never)]
fn store_some<L: Lanes>(lanes: L, rows: &mut [L::Row]) {
    rows.copy_from_slice(&lanes.rows()[..rows.len()]);
}

impl Lanes for f32x4 {
    type Row = f32;

    #[inline]
    fn of(rows: [f32; LANES]) -> Self {
        Self::from_array(rows)
    }

    #[inline]
    fn rows(self) -> [f32; LANES] {
        self.to_array()
    }
}

impl Lanes for Vec2x4 {
    type Row = Vec2;

    #[inline]
    fn of([a, b, c, d]: [Vec2; LANES]) -> Self {
        let (low, high) = (f32x4::from_array([a.x, a.y, b.x, b.y]), f32x4::from_array([c.x, c.y, d.x, d.y]));
        let (even, odd) = (low.interleave_low(high), low.interleave_high(high));
        Self { x: even.interleave_low(odd), y: even.interleave_high(odd) }
    }

    #[inline]
    fn rows(self) -> [Vec2; LANES] {
        let (low, high) = (self.x.interleave_low(self.y).to_array(), self.x.interleave_high(self.y).to_array());
        [Vec2::new(low[0], low[1]), Vec2::new(low[2], low[3]), Vec2::new(high[0], high[1]), Vec2::new(high[2], high[3])]
    }
}

/// Four entries of a column that is padded for the purpose.
#[inline]
pub fn four(column: &[f32], first: usize) -> f32x4 {
    let lanes = &column[first..first + LANES];
    f32x4::from_array([lanes[0], lanes[1], lanes[2], lanes[3]])
}

/// [`f32::clamp`]. A platform's own least and greatest may give either zero for the other.
#[inline]
pub fn clamp(value: f32x4, low: f32x4, high: f32x4) -> f32x4 {
    let value = value.simd_lt(low).select(low, value);
    value.simd_gt(high).select(high, value)
}

/// Places in a table of fewer than 2^24 cells. SSE2 multiplies floats in lanes, and not integers.
#[inline]
pub fn row_major(column: i32x4, row: i32x4, width: usize) -> i32x4 {
    (row.round_float() * width as i32 as f32).fast_trunc_int() + column
}

/// The first row of each four in a batch that have any of their bits set.
#[inline]
pub fn quads(rows: u64) -> impl Iterator<Item = usize> {
    set_bits((rows | rows >> 1 | rows >> 2 | rows >> 3) & 0x1111_1111_1111_1111).map(|first| first & !(LANES - 1) & 63)
}

/// A mask of those of the four rows from `first` on whose bits are set.
#[inline]
pub fn lanes_in(rows: u64, first: usize) -> f32x4 {
    let each = i32x4::from_array([1, 2, 4, 8]);
    f32x4::from_bits((i32x4::splat((rows >> first) as i32) & each).simd_eq(each).cast_unsigned())
}

/// A mask of the first `count` lanes.
#[inline]
pub fn lanes_before(count: usize) -> f32x4 {
    f32x4::from_bits(i32x4::splat(count as i32).simd_gt(i32x4::from_array([0, 1, 2, 3])).cast_unsigned())
}

#[inline]
pub fn set_lanes(mask: f32x4) -> impl Iterator<Item = usize> {
    set_bits(mask.to_bitmask().into()).map(|lane| lane % LANES)
}

/// Floats that are not negative sort as their bits do, and a loop over integers is one that compilers vectorise.
pub fn greatest(lengths: &[f32]) -> f32 {
    f32::from_bits(lengths.iter().fold(0, |most, length| most.max(length.to_bits() as i32)) as u32)
}

#[cfg(test)]
mod tests {
    use super::{LANES, Lanes, Vec2x4, clamp, lanes_in, quads, set_lanes};
    use glam::Vec2;
    use wide::f32x4;

    #[test]
    fn lanes_give_the_bits_that_glam_does() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut number = || [0.0, -0.0, 1e-30, 1e25, rng.f32() - 0.5, rng.f32() * 0.2][rng.usize(..6)];
        let bits = |rows: [Vec2; LANES]| rows.map(|row| row.to_array().map(f32::to_bits));
        for _ in 0..2000 {
            let rows = [(); LANES].map(|()| Vec2::new(number(), number()));
            let lanes = Vec2x4::of(rows);
            let unit = lanes.normalize_or(Vec2x4::splat(Vec2::Y));
            assert_eq!(bits(unit.rows()), bits(rows.map(|row| row.normalize_or(Vec2::Y))));
            assert_eq!(bits(lanes.clamp_length_max(0.12).rows()), bits(rows.map(|row| row.clamp_length_max(0.12))));
            assert_eq!(bits(lanes.perp().rows()), bits(rows.map(Vec2::perp)));
            let clamped = clamp(lanes.x, f32x4::ZERO, f32x4::splat(0.1)).rows();
            assert_eq!(clamped.map(f32::to_bits), rows.map(|row| row.x.clamp(0.0, 0.1).to_bits()));
        }
    }

    #[test]
    fn the_end_of_a_column_is_padded_when_read_and_left_out_when_written() {
        let mut column = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0];
        let last = f32x4::load(&column, 4);
        assert_eq!(last.rows(), [5.0, 6.0, 0.0, 0.0]);
        (last + 10.0).store(&mut column, 4);
        assert_eq!(column, [1.0, 2.0, 3.0, 4.0, 15.0, 16.0]);
    }

    #[test]
    fn a_batchs_bits_are_found_again_four_at_a_time() {
        let rows = 1 << 63 | 1 << 9 | 0b1011;
        let found = quads(rows).flat_map(|first| set_lanes(lanes_in(rows, first)).map(move |lane| first + lane));
        assert_eq!(found.collect::<Vec<_>>(), [0, 1, 3, 9, 63]);
    }
}
