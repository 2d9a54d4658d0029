//! Where each actor of a batch is drawn, and its gait. Neither looks up a kind, so the loops vectorise.

use crate::cpu::BATCH;
use crate::view::assets::Gait;
use crate::view::frame::Frame;
use glam::Vec2;
use std::ops::Range;

/// A column for each field of a [`Gait`]: as an array of them, half of the gain is lost.
pub struct Walkers {
    pub at: [Vec2; BATCH],
    phase: [u32; BATCH],
    steps: [u32; BATCH],
    side: [u32; BATCH],
}

impl Walkers {
    pub const NONE: Self = Self { at: [Vec2::ZERO; BATCH], phase: [0; BATCH], steps: [0; BATCH], side: [0; BATCH] };

    #[inline]
    pub fn load(&mut self, frame: &Frame, rows: Range<usize>) {
        // Slicing every column to one length lets the compiler drop the bounds checks.
        let (actors, lag, count) = (&frame.world.actors, frame.lag, rows.len().min(BATCH));
        let [at, velocity, facing] =
            [&actors.body.at, &actors.body.velocity, &actors.body.facing].map(|column| &column[rows.start..]);
        let (at, velocity, facing) = (&at[..count], &velocity[..count], &facing[..count]);
        let id = &actors.tags.id[rows.start..][..count];
        for i in 0..count {
            self.at[i] = at[i] - velocity[i] * lag;
        }
        for i in 0..count {
            Gait { phase: self.phase[i], steps: self.steps[i], side: self.side[i] } =
                Gait::of(id[i].slot, velocity[i], facing[i]);
        }
    }

    #[inline]
    pub fn gait(&self, i: usize) -> Gait {
        Gait { phase: self.phase[i], steps: self.steps[i], side: self.side[i] }
    }
}
