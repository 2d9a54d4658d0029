//! What tells an elite from the crowd: a badge for each trait, a ring and a glow in its colour, and how far it strikes back.

use super::foot_ring::foot_ring;
use super::telegraphs::reach_of;
use crate::view::actors::RECENTLY_HURT_TICKS;
use crate::view::assets::BADGE_SIZE;
use crate::view::frame::Frame;
use crate::view::palette::INK;
use crate::view::render::Layers;
use glam::{Vec2, vec2};

const MAX_BADGES: usize = 4;
/// The radius of the dark disc behind a badge.
const PLATE: f32 = BADGE_SIZE * 0.62;
/// Left for the health bar.
const HEADROOM: f32 = 0.24;

/// The top of an actor and its badges, over which other markers go.
pub fn top_of(frame: &Frame, row: usize) -> Vec2 {
    let is_elite = frame.sprite_sets[frame.world.actors.tags.kind[row]].is_elite;
    frame.head_of(row) - Vec2::Y * if is_elite { 2.0 * PLATE + 0.1 } else { 0.0 }
}

pub fn draw_elite(frame: &Frame, row: usize, layers: &mut Layers) {
    let (actors, atlas) = (&frame.world.actors, frame.atlas);
    let (kind, at) = (actors.tags.kind[row], frame.position_of(row));
    let traits = &frame.level[kind].traits[..frame.level[kind].traits.len().min(MAX_BADGES)];
    let is_under_fire = frame.world.clock.wrapping_sub(actors.health.hurt_at[row]) <= RECENTLY_HURT_TICKS
        && actors.health.hurt_at[row] != 0;
    for (nth, &buff) in traits.iter().enumerate() {
        let look = &frame.sprite_sets[buff];
        let (colour, out) = (look.colour.unwrap_or(frame.palette.gold), 1.15 + 0.3 * nth as f32);
        layers.floor.extend([out, out + 0.07, out + 0.14].map(|spread| foot_ring(frame, row, spread, colour, 1.0)));
        if nth == 0 {
            // Over the crowd, which hides the ring.
            let (middle, pulse) = (frame.feet_of(row).midpoint(frame.head_of(row)), frame.sine(0.8, 0.0));
            let glow = atlas.glow.around(middle, frame.sprite_sets[kind].height);
            layers.air.push(glow.flat(colour, 0.24 + 0.05 * pulse).glowing());
            layers.lights.push(frame.light(at, 2.2, colour, 0.35));
        }

        let across = (2 * nth + 1) as f32 - traits.len() as f32;
        let place = frame.head_of(row) + vec2(across * PLATE, -HEADROOM - PLATE);
        layers.overlay.push(atlas.disc.around(place, PLATE).tinted(colour));
        layers.overlay.push(atlas.disc.around(place, PLATE * 0.88).tinted(INK));
        layers.overlay.extend(look.badge.map(|badge| badge.moved_to(place).scaled(0.86)));

        // What a hit or a death sets off has no wind-up, so the warning comes with the first wound.
        let reach = frame.level[buff].actions().find_map(|action| reach_of(frame.level, action));
        if let Some(reach) = reach.filter(|_| is_under_fire) {
            layers.floor.extend(frame.circle(at, reach, 0.05).step_by(2).map(|side| side.flat(colour, 0.7)));
        }
    }
}
