//! The columns that movement reads and writes, as running and walking are lent them.

use crate::content::Components;
use crate::cpu::{BATCH, bits};
use crate::sim::physics::Push;
use crate::sim::state::{Effects, Paths, StatusBatch, Steer, Steering, Tags};
use crate::sim::storage::column_slices;
use glam::Vec2;
use std::mem::discriminant;
use std::ops::Range;

/// The most tiles that a crowd can push someone in a tick.
pub const MAX_PUSH: f32 = 0.12;

/// Only read, so every thread sees all the rows.
pub struct Inputs<'a> {
    pub tags: &'a Tags,
    pub steering: &'a Steering,
    pub effects: &'a Effects,
    pub radius: &'a [f32],
    pub paths: &'a Paths,
    pub pushes: &'a [Push],
}

column_slices! {
    /// Written, so each thread has its own rows.
    pub struct Movers {
        at: Vec2,
        velocity: Vec2,
        facing: Vec2,
        steer: Steer,
        distance_left: f32,
        knockback: Vec2,
        along: f32,
        offset: f32,
    }
}

/// Up to 64 movers, and what acts on each in this tick.
pub struct Batch<'a> {
    /// The row of the first.
    pub first: usize,
    pub movers: Movers<'a>,
    pub forces: &'a mut Forces,
    /// Of the next batch, whose stretches of road are asked for while this one runs.
    pub next_along: &'a [f32],
    pub statuses: StatusBatch<'a>,
}

/// As distances.
#[derive(Clone)]
pub struct Forces {
    pub stride: [f32; BATCH],
    /// A knock-back, dash or charge.
    pub thrown: [Vec2; BATCH],
    /// The two parts of the crowd's [`Push`].
    pub shift: [Vec2; BATCH],
    pub pressure: [f32; BATCH],
}

impl Forces {
    pub const NONE: Self =
        Self { stride: [0.0; BATCH], thrown: [Vec2::ZERO; BATCH], shift: [Vec2::ZERO; BATCH], pressure: [0.0; BATCH] };
}

/// Each mask has a bit for those with any of what is asked for.
impl Batch<'_> {
    #[inline]
    pub fn rows(&self) -> Range<usize> {
        self.first..self.first + self.movers.at.len()
    }

    #[inline]
    pub fn with_component(&self, inputs: &Inputs, wanted: Components) -> u64 {
        bits(&inputs.tags.components[self.rows()], |components| components.intersects(wanted))
    }

    /// Any field counts as the same way of steering.
    #[inline]
    pub fn steered(&self, wanted: Steer) -> u64 {
        bits(self.movers.steer, |steer| discriminant(steer) == discriminant(&wanted))
    }
}
