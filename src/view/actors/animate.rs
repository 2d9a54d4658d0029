//! Procedural animation of one actor's sprite: spawning, recoil, lunges, hit flashes, wind-ups and status tints.

use super::animations::{Animation, Animations, MAX_ANIMATION_TICKS};
use crate::content::FactionId;
use crate::sim::Status;
use crate::view::frame::Frame;
use crate::view::palette::FROST;
use crate::view::render::Sprite;
use glam::vec2;

const WINDING_UP: Status = Status::STRIKE_WINDUP.union(Status::ABILITY_WINDUP);

pub fn animate(frame: &Frame, animations: &Animations, row: usize, mut sprite: Sprite) -> Sprite {
    let (actors, clock) = (&frame.world.actors, frame.world.clock);
    let facing = actors.body.facing[row];
    let (animation, began) = animations.of(actors.tags.id[row]);
    if clock.wrapping_sub(began) < MAX_ANIMATION_TICKS {
        let since = frame.since(began);
        match animation {
            Animation::Idle => {}
            Animation::Spawn => {
                let left = 1.0 - (since / 0.3).min(1.0);
                sprite = sprite.stretched(vec2(1.0 + 0.3 * left, 1.0 - left * left));
            }
            Animation::Recoil if actors.steering.speed[row] > 0.0 => sprite.at -= facing * 0.06 * fade_out(since, 0.12),
            Animation::Recoil => {}
            Animation::Lunge => sprite.at += facing * 0.3 * fade_out(since, 0.2),
        }
    }
    if frame.world.actors.effects.is_slowed(row, frame.world.clock) {
        sprite = sprite.tinted(FROST).flashed(0.12);
    }
    if actors.effects.burn[row].is_some() {
        // A burn hurts all the time, and flashing for it would hide the sprite.
        sprite = sprite.tinted([255, 190, 140]).unlit(1.0);
    } else if actors.health.hurt_at[row] != 0 && clock.wrapping_sub(actors.health.hurt_at[row]) < MAX_ANIMATION_TICKS {
        let flinch = fade_out(frame.since(actors.health.hurt_at[row]), 0.14);
        // A big actor is hit all the time too, and a shield has a flash of its own.
        let is_bare = actors.body.radius[row] < 0.6 && actors.health.shield[row] == 0.0;
        let most = if frame.options.flashes && is_bare { 1.0 } else { 0.3 };
        sprite = sprite
            .stretched(vec2(1.0 + 0.16 * flinch * most, 1.0 - 0.12 * flinch * most))
            .flashed((1.4 * flinch).min(1.0) * most);
    }
    let is_fixture = actors.steering.speed[row] == 0.0 && actors.tags.faction[row] == FactionId::PLAYER;
    if actors.tags.status[row].intersects(WINDING_UP) && !is_fixture {
        sprite = sprite
            .turned(-0.2 * facing.x + 0.04 * frame.sine(14.0, 0.0))
            .scaled(1.1)
            .tinted([255, 200, 190])
            .unlit(1.0);
    } else if actors.tags.status[row].contains(Status::DASHING) {
        sprite = sprite.turned(0.3 * actors.body.velocity[row].normalize_or_zero().x).flashed(0.35);
    }
    sprite
}

/// From 1 down to 0 over `lasts` seconds.
pub fn fade_out(since: f32, lasts: f32) -> f32 {
    (1.0 - since / lasts).clamp(0.0, 1.0)
}
