//! Health and shield bars, and the marker on an actor that the bullets in flight will kill.

use super::elites::top_of;
use crate::content::Components;
use crate::sim::Status;
use crate::view::actors::RECENTLY_HURT_TICKS;
use crate::view::frame::Frame;
use crate::view::palette::{INK, SHIELD};
use crate::view::render::Layers;
use crate::view::shield::Shield;
use glam::{Vec2, vec2};

pub fn draw_health_bar(frame: &Frame, row: usize, layers: &mut Layers) {
    let (actors, shield) = (&frame.world.actors, Shield::of(frame.sim, row));
    if actors.health.is_doomed(row) {
        return layers.overlay.push(frame.atlas.doomed.at(top_of(frame, row) - Vec2::Y * 0.16));
    }
    let flash = shield.map_or(0.0, |shield| shield.flash);
    if flash > 0.0 {
        draw_bubble(frame, row, flash, layers);
    }
    let is_hostile = actors.tags.status[row].contains(Status::HOSTILE);
    let is_stale = is_hostile && frame.world.clock.wrapping_sub(actors.health.hurt_at[row]) > RECENTLY_HURT_TICKS;
    let is_whole = actors.health.left(row) >= actors.health.max[row] && shield.is_none_or(|shield| shield.share >= 1.0);
    if (is_whole || is_stale) && flash == 0.0 || !actors.tags.components[row].contains(Components::HEALTH) {
        return;
    }
    let size = vec2((actors.body.radius[row] * 1.6).clamp(0.42, 2.0), frame.pixels(2.0).max(0.055));
    let trough = |centre| frame.atlas.white.at(centre).sized(size + frame.pixels(2.0)).flat(INK, 0.8);
    let bar = |centre: Vec2, share: f32| {
        let share = share.clamp(0.0, 1.0);
        frame.atlas.white.at(centre - Vec2::X * size.x * (1.0 - share) / 2.0).sized(size * vec2(share, 1.0))
    };
    let (centre, max) = (frame.head_of(row) - Vec2::Y * 0.1, actors.health.max[row]);
    layers.overlay.push(trough(centre));
    // What the bullets in flight have claimed shows white. The shield takes its part of that first.
    let claimed = (actors.health.claimed[row] - actors.health.shield[row]).max(0.0);
    if claimed > 0.0 {
        layers.overlay.push(bar(centre, actors.health.left(row) / max));
    }
    let colour = if is_hostile { frame.palette.bad } else { frame.palette.good };
    layers.overlay.push(bar(centre, (actors.health.left(row) - claimed) / max).tinted(colour));
    if let Some(Shield { share, .. }) = shield {
        let above = centre - Vec2::Y * (size.y + frame.pixels(1.5));
        layers.overlay.extend([trough(above), bar(above, share).tinted(SHIELD)]);
    }
}

fn draw_bubble(frame: &Frame, row: usize, flash: f32, layers: &mut Layers) {
    let sprites = &frame.sprite_sets[frame.world.actors.tags.kind[row]];
    let (at, radius) = (frame.feet_of(row).midpoint(frame.head_of(row)), sprites.width.max(sprites.height) * 0.62);
    let strength = flash * if frame.options.flashes { 0.9 } else { 0.35 };
    layers.air.push(frame.atlas.bubble.around(at, radius * (1.1 - 0.1 * flash)).flat(SHIELD, strength).glowing());
}
