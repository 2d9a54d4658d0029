//! The random picks of a bot that has run out of ideas.

use fastrand::Rng;
use glam::Vec2;

pub const SPOTS_TRIED: usize = 200;

pub fn near(at: Vec2, range: f32, rng: &mut Rng) -> Vec2 {
    at + Vec2::from_angle(rng.f32() * std::f32::consts::TAU) * range * rng.f32()
}

pub fn any<T>(things: impl Iterator<Item = T>, rng: &mut Rng) -> Option<T> {
    things.max_by_key(|_| rng.u32(..))
}
