//! A rectangle of the atlas, with its size and anchor points in the world.

use glam::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Picture {
    /// Left, top, width and height in the atlas, in pixels.
    pub rect: [u16; 4],
    /// In tiles, as are the rest.
    pub size: Vec2,
    /// The point that stands on the thing's position, from the top left.
    pub pivot: Vec2,
    /// Where the next part attaches, from the pivot.
    pub mount: Vec2,
    /// The body radius that it is drawn for, or 0.
    pub radius: f32,
}

impl Picture {
    /// Draws nothing.
    pub const BLANK: Self = Self { rect: [0; 4], size: Vec2::ONE, pivot: Vec2::ZERO, mount: Vec2::ZERO, radius: 0.0 };

    pub fn scaled(self, by: f32) -> Self {
        Self { size: self.size * by, pivot: self.pivot * by, mount: self.mount * by, ..self }
    }

    pub fn centred(self) -> Self {
        Self { pivot: self.size / 2.0, ..self }
    }
}
