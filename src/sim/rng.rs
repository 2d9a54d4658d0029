//! Random draws that do not depend on the order in which rows are visited.

use super::time::Tick;
use fastrand::Rng;
use glam::Vec2;

/// Each draws from its own stream. The order is part of the rules, so a new one goes last.
#[derive(Clone, Copy)]
pub enum Purpose {
    Spawn,
    Scatter,
    Wander,
    Shot,
    Strike,
    Action,
    Drop,
    Boon,
    Stress,
    Reaction,
}

/// One tick's source of generators.
#[derive(Clone, Copy)]
pub struct TickRng(u64);

impl TickRng {
    pub fn new(seed: u64, tick: Tick) -> Self {
        Self(scramble(scramble(seed) ^ u64::from(tick)))
    }

    /// `subject` tells apart those who draw for one purpose in one tick.
    pub fn stream(self, purpose: Purpose, subject: u32) -> Rng {
        Rng::with_seed(scramble(self.0 ^ ((purpose as u64) << 32 | u64::from(subject))))
    }
}

pub fn between(rng: &mut Rng, [least, most]: [f32; 2]) -> f32 {
    least + (most - least) * rng.f32()
}

pub fn random_heading(rng: &mut Rng) -> Vec2 {
    Vec2::from_angle(rng.f32() * std::f32::consts::TAU)
}

/// Spreads every bit of the input over the output, so that near seeds give unrelated draws.
pub fn scramble(bits: u64) -> u64 {
    Rng::with_seed(bits).u64(..)
}
