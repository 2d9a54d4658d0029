//! The hash that replays store. It is frozen, and has its own arithmetic, since a crate's may change between versions.

use glam::Vec2;

pub fn mix(parts: impl IntoIterator<Item = u64>) -> u64 {
    parts.into_iter().fold(1, |so_far: u64, part| {
        let product = (so_far ^ part).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        product ^ product >> 29
    })
}

pub fn point_bits(at: Vec2) -> u64 {
    u64::from(at.x.to_bits()) << 32 | u64::from(at.y.to_bits())
}
