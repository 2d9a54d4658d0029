//! The flickering lights of the scenery.

use crate::view::frame::Frame;
use crate::view::palette::Rgb;
use crate::view::render::Layers;
use glam::Vec2;

#[derive(Clone, Copy, Debug)]
pub struct Lamp {
    pub at: Vec2,
    pub radius: f32,
    pub colour: Rgb,
    /// Where its flame burns, if one shows.
    pub flame: Option<Vec2>,
}

pub fn draw_lamp(lamp: &Lamp, frame: &Frame, layers: &mut Layers) {
    let phase = lamp.at.x * 1.7 + lamp.at.y * 2.9;
    let flicker = 0.9 + 0.05 * (frame.sine(1.3, phase) + frame.sine(3.1, phase * 2.0));
    layers.lights.push(frame.light(lamp.at, lamp.radius, lamp.colour, flicker));
    if let Some(flame) = lamp.flame {
        layers.air.push(frame.atlas.glow.around(flame, lamp.radius * 0.17).flat(lamp.colour, 0.55 * flicker).glowing());
        layers.air.push(frame.atlas.glow.around(flame, 0.12).faded(flicker).glowing());
    }
}
