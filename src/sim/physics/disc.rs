//! A bullet's step, and the circles round a batch of steps, which the broad phase tests.

use crate::cpu::{BATCH, LANES, Lanes, Vec2x4};
use glam::Vec2;
use wide::f32x4;

/// One bullet's way in this tick.
#[derive(Clone, Copy, Default)]
pub struct Step {
    pub from: Vec2,
    /// A unit vector.
    pub heading: Vec2,
    pub length: f32,
    /// Its row.
    pub bullet: u32,
}

/// Four of them.
#[derive(Clone, Copy, Default)]
pub struct Discs {
    pub centre: Vec2x4,
    pub radius: f32x4,
}

impl Discs {
    /// Lanes past the last step repeat it.
    #[inline]
    pub fn around<'a>(batch: &[Step], discs: &'a mut [Self; BATCH / LANES]) -> &'a [Self] {
        for (discs, steps) in discs.iter_mut().zip(batch.chunks(LANES)) {
            let steps = [0, 1, 2, 3].map(|lane| &steps[lane.min(steps.len() - 1)]);
            let radius = f32x4::of(steps.map(|step| step.length)) * 0.5;
            let (from, heading) = (Vec2x4::of(steps.map(|step| step.from)), Vec2x4::of(steps.map(|step| step.heading)));
            *discs = Self { centre: from + heading * radius, radius };
        }
        &discs[..batch.len().div_ceil(LANES)]
    }

    /// A bit for each disc of a batch, from a bit for each of four.
    #[inline]
    pub fn bits(batch: &[Self], test: impl Fn(&Self) -> u32) -> u64 {
        batch.iter().rev().fold(0, |bits, discs| bits << LANES | u64::from(test(discs)))
    }
}
