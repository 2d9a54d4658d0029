//! Batches: a system takes 64 rows at a time through several short loops, with a bit for each row that needs the next.
//!
//! One long loop makes the processor wait out each square root, miss of the cache and mispredicted branch in turn.
//! In a short loop it works on many rows at once.

use wide::i8x64;

/// One row for each bit of a `u64`.
pub const BATCH: usize = u64::BITS as usize;

/// A bit for each of up to 64 rows that passes a test. The first is the lowest.
#[inline]
pub fn bits<T>(rows: &[T], test: impl Fn(&T) -> bool) -> u64 {
    // Compilers vectorise a loop that writes bytes, and not one that shifts bits.
    let mut answers = [0; BATCH];
    let mut answer = |rows: &[T]| answers.iter_mut().zip(rows).for_each(|(byte, row)| *byte = -i8::from(test(row)));
    match rows.first_chunk::<BATCH>() {
        Some(whole) => answer(whole),
        None => answer(rows),
    }
    i8x64::from(answers).to_bitmask()
}

/// The places of the bits that are set.
#[inline]
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}

/// Replaces `found` with the rows that pass a test, in order.
#[inline]
pub fn list_rows<T>(column: &[T], found: &mut Vec<usize>, test: impl Fn(&T) -> bool) {
    found.clear();
    for (batch, first) in column.chunks(BATCH).zip((0..).step_by(BATCH)) {
        found.extend(set_bits(bits(batch, &test)).map(|i| first + i));
    }
}
