//! Draws pickups, which bounce as they drop, bob, and blink before they expire.

use crate::sim::DT;
use crate::view::frame::Frame;
use crate::view::render::Layers;
use glam::{Vec2, vec2};
use std::f32::consts::PI;

/// A pickup blinks for its last seconds.
const BLINK_SECONDS: f32 = 4.0;
const MAX_GLOWING_PICKUPS: usize = 150;

pub fn draw_pickups(frame: &Frame, layers: &mut Layers) {
    let pickups = &frame.world.pickups;
    for (nth, row) in (0..pickups.len()).filter(|&row| frame.in_view(pickups.at[row])).enumerate() {
        let (at, look) = (pickups.at[row], &frame.level[pickups.kind[row]].look);
        let left = frame.world.pickups.expires_at[row].saturating_sub(frame.world.clock) as f32 * DT;
        let age = frame.level[frame.world.pickups.kind[row]].lasts - left;
        let opacity = if left < BLINK_SECONDS { 0.6 + 0.4 * frame.sine(2.5, 0.0) } else { 1.0 };
        let bounce = 0.6 * libm::sinf((age / 0.35).clamp(0.0, 1.0) * PI);
        let height = 0.14 + 0.05 * frame.sine(0.9, pickups.expires_at[row] as f32 % 7.0) + bounce;
        layers.props.push((
            at.y,
            frame.sprite_sets[pickups.kind[row]].moved_to(at - Vec2::Y * height).faded(opacity).unlit(1.0),
        ));
        if nth < MAX_GLOWING_PICKUPS {
            let (colour, radius) = look.light.map_or((frame.palette.gold, 0.9), |light| (light.color, light.radius));
            layers.floor.push(frame.atlas.shadow.at(at + Vec2::Y * 0.18).sized(vec2(0.45, 0.2)));
            layers.lights.push(frame.light(at, radius, colour, 0.6 * opacity));
        }
    }
}
