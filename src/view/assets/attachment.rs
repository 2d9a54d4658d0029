//! A sprite that is attached to an actor and aimed: a gun in the hand, or a tower's head.

use crate::content::Look;
use crate::view::render::{Picture, Sprite};
use glam::Vec2;

#[derive(Clone, Copy, Debug)]
pub struct Attachment {
    pub sprite: Sprite,
    /// From its pivot to its muzzle, when it points right. One without a muzzle stays upright.
    pub muzzle: Vec2,
}

impl Attachment {
    pub(super) fn of(picture: Picture, look: &Look, scale: f32) -> Self {
        Self { sprite: picture.at(Vec2::ZERO).scaled(scale).tinted(look.tint), muzzle: picture.mount * scale }
    }
}
