//! The columns that movement reads and writes, as running and walking are lent them.

use crate::sim::physics::Push;
use crate::sim::state::{Effects, Paths, Steer, Steering, Tags};
use crate::sim::storage::{BATCH, column_slices};
use glam::Vec2;

/// The most tiles that a crowd can push someone in a tick.
pub const MAX_PUSH: f32 = 0.12;

/// Only read, so every thread sees all the rows.
pub struct Inputs<'a> {
    pub tags: &'a Tags,
    pub steering: &'a Steering,
    pub effects: &'a Effects,
    pub radius: &'a [f32],
    pub paths: &'a Paths,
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
    pub forces: &'a [Forces; BATCH],
    pub push: &'a [Push; BATCH],
}

/// As distances.
#[derive(Clone, Copy, Default)]
pub struct Forces {
    pub stride: f32,
    /// A knock-back, dash or charge.
    pub thrown: Vec2,
}
