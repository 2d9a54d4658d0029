//! Random numbers seeded by position, so that the ground looks the same each time that its sprites are built.

use glam::{IVec2, Vec2, ivec2, vec2};

/// A generator seeded by a tile and a salt, which keeps its uses on one tile independent.
pub struct TileRng(fastrand::Rng);

impl TileRng {
    pub fn of(tile: IVec2, salt: u32) -> Self {
        let place = u64::from(tile.x as u32) << 32 | u64::from(tile.y as u32);
        let seed = (place ^ u64::from(salt) << 24).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self(fastrand::Rng::with_seed(seed ^ seed >> 29))
    }

    pub fn unit(&mut self) -> f32 {
        self.0.f32()
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    pub fn chance(&mut self, of: f32) -> bool {
        self.unit() < of
    }

    /// A point at most `reach` from the origin on each axis.
    pub fn offset(&mut self, reach: f32) -> Vec2 {
        vec2(self.between(-reach, reach), self.between(-reach, reach))
    }

    /// Mostly the first, which is the plain one.
    pub fn pick_plain<'a, T>(&mut self, among: &'a [T]) -> &'a T {
        if self.chance(0.55) { &among[0] } else { self.pick(among) }
    }

    pub fn pick<'a, T>(&mut self, among: &'a [T]) -> &'a T {
        &among[self.0.u32(..among.len() as u32) as usize]
    }
}

/// Bilinear value noise with cells of `size` tiles, from 0 to 1.
pub fn value_noise(at: Vec2, size: f32, salt: u32) -> f32 {
    let (cell, within) = ((at / size).floor().as_ivec2(), (at / size).fract_gl());
    let corner = |x, y| TileRng::of(cell + ivec2(x, y), salt).unit();
    let row = |y| corner(0, y) + (corner(1, y) - corner(0, y)) * within.x;
    row(0) + (row(1) - row(0)) * within.y
}
