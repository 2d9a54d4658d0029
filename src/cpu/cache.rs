//! Asks for rows before they are needed.
//!
//! A read that misses the cache costs as much as some hundreds of instructions. A loop that asks for the row that it
//! will come to a little later does its work while that one is on its way. The web has no way to ask.

use std::hint::black_box;
use std::ops::Range;

const LINE_BYTES: usize = 64;
/// Memory gives about this many lines in order in the time that it takes to find one.
const LINES_FOR_A_MISS: usize = 16;
/// How many items ahead of itself a loop over scattered rows asks.
pub const AHEAD: usize = 4;

/// The row need not exist.
#[inline(always)]
pub fn prefetch<T>(column: &[T], row: usize) {
    prefetch_index::prefetch_index(column, row);
}

#[inline(always)]
pub fn prefetch_rows<T>(column: &[T], rows: Range<usize>) {
    rows.step_by((LINE_BYTES / size_of::<T>()).max(1)).for_each(|row| prefetch(column, row));
}

/// [`prefetch`] for one row of several columns.
macro_rules! prefetch_row {
    ($row:expr => $($column:expr),+ $(,)?) => {{
        let row = $row;
        $($crate::cpu::prefetch(&$column, row);)+
    }};
}
pub(crate) use prefetch_row;

/// Reads part of a table in order, if that costs less than `visits` scattered reads of it would lose.
#[inline]
pub fn warm<T: Copy>(part: &[T], visits: usize) {
    if visits * LINES_FOR_A_MISS >= size_of_val(part) / LINE_BYTES {
        part.iter().step_by((LINE_BYTES / size_of::<T>()).max(1)).for_each(|&it| _ = black_box(it));
    }
}
