//! Quicker arithmetic, for hot loops that take one row at a time.

use glam::Vec2;

/// [`Vec2::length`], to the bit. glam takes its root from libm, which on the web works it out with no instruction for it.
#[inline]
pub fn length(vector: Vec2) -> f32 {
    vector.length_squared().sqrt()
}

/// [`Vec2::try_normalize`], likewise.
#[inline]
pub fn unit(vector: Vec2) -> Option<Vec2> {
    let scale = 1.0 / length(vector);
    (scale.is_finite() && scale > 0.0).then(|| vector * scale)
}

/// For a number from -0.5 to 65,535. `as` would do, but its checks are slow and do not vectorise.
#[inline]
pub fn nearest_whole(number: f32) -> u16 {
    // Adding 1.5 × 2^23 leaves it in the low bits.
    (number + 12_582_912.0).to_bits() as u16
}
