//! Batches: a system takes 64 rows at a time through several short loops, with a bit for each row that needs the next.
//!
//! One long loop makes the processor wait out each square root, miss of the cache and mispredicted branch in turn.
//! In a short loop it works on many rows at once.

/// One row for each bit of a `u64`.
pub const BATCH: usize = u64::BITS as usize;

/// The first answer is the lowest bit.
#[inline]
pub fn bits(answers: impl Iterator<Item = bool>) -> u64 {
    answers.enumerate().fold(0, |bits, (place, answer)| bits | u64::from(answer) << place)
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
