//! Health bars, and the marker on an actor that the bullets in flight will kill.

use crate::content::Components;
use crate::sim::Status;
use crate::view::actors::RECENTLY_HURT_TICKS;
use crate::view::frame::Frame;
use crate::view::palette::INK;
use crate::view::render::Layers;
use glam::{Vec2, vec2};

pub fn draw_health_bar(frame: &Frame, row: usize, layers: &mut Layers) {
    let actors = &frame.world.actors;
    if actors.health.is_doomed(row) {
        return layers.overlay.push(frame.atlas.doomed.at(frame.head_of(row) - Vec2::Y * 0.16));
    }
    let is_hostile = actors.tags.status[row].contains(Status::HOSTILE);
    let is_stale = is_hostile && frame.world.clock.wrapping_sub(actors.health.hurt_at[row]) > RECENTLY_HURT_TICKS;
    if actors.health.left(row) >= actors.health.max[row]
        || is_stale
        || !actors.tags.components[row].contains(Components::HEALTH)
    {
        return;
    }
    let size = vec2((actors.body.radius[row] * 1.6).clamp(0.42, 2.0), frame.pixels(2.0).max(0.055));
    let centre = frame.head_of(row) - Vec2::Y * 0.1;
    let share = |health: f32| (health / actors.health.max[row]).clamp(0.0, 1.0);
    let bar = |share: f32| {
        frame.atlas.white.at(centre - Vec2::X * size.x * (1.0 - share) / 2.0).sized(size * vec2(share, 1.0))
    };
    layers.overlay.push(frame.atlas.white.at(centre).sized(size + frame.pixels(2.0)).flat(INK, 0.8));
    if actors.health.claimed[row] > 0.0 {
        // The part that bullets in flight have claimed.
        layers.overlay.push(bar(share(actors.health.left(row))));
    }
    let colour = if is_hostile { frame.palette.bad } else { frame.palette.good };
    layers.overlay.push(bar(share(actors.health.left(row) - actors.health.claimed[row])).tinted(colour));
}
