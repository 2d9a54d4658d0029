//! The part of an actor's walk cycle that is the same for every kind.

use glam::Vec2;

/// In a walk cycle, for each way that it faces.
pub(super) const POSES: usize = 4;
/// Slower than this, in tiles a second, an actor stands still.
const STANDING: f32 = 0.2;

#[derive(Clone, Copy)]
pub struct Gait {
    /// In 256ths of a pose. Each slot starts on another foot, so that a crowd does not march in step.
    pub phase: u32,
    /// A mask over the step, which holds one who stands at the first pose.
    pub steps: u32,
    /// The first of the poses that face its way.
    pub side: u32,
}

impl Gait {
    #[inline]
    pub fn of(slot: u32, velocity: Vec2, facing: Vec2) -> Self {
        Self {
            phase: slot.wrapping_mul(371),
            steps: if velocity.length_squared() > STANDING * STANDING { POSES as u32 - 1 } else { 0 },
            // The bias keeps one that walks straight up or down from flipping at every step.
            side: if facing.x < -0.15 { POSES as u32 } else { 0 },
        }
    }
}
