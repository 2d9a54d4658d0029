//! The ring on the ground that several indicators put under an actor.

use crate::view::frame::Frame;
use crate::view::palette::Rgb;
use crate::view::render::Sprite;
use glam::vec2;

/// `spread` scales it from the width of the actor's body.
pub fn foot_ring(frame: &Frame, row: usize, spread: f32, colour: Rgb, opacity: f32) -> Sprite {
    let width = (frame.world.actors.body.radius[row].max(0.25) * 2.0 + 0.3) * spread;
    frame.atlas.ring.at(frame.feet_of(row)).sized(vec2(width, width * 0.55)).flat(colour, opacity)
}
