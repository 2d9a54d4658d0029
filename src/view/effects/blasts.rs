//! The effects of what fills a circle: a weapon's splash, and a buff that spreads.

use super::event_effects::EventEffects;
use super::particles::Particle;
use crate::content::{BuffId, WeaponId};
use crate::view::assets::BulletStyle;
use crate::view::palette::{DUST, LANTERN};
use glam::Vec2;
use std::f32::consts::TAU;

/// A larger ring would be more than a sprite can be, and off the screen at once.
const MAX_RADIUS: f32 = 30.0;

impl EventEffects<'_> {
    /// Only powder shakes the screen. What a boon sets off comes too often for that.
    pub(super) fn blast(&mut self, weapon: WeaponId, at: Vec2, has_room: bool) {
        let (look, weapon) = (&self.sprite_sets[weapon], &self.sim.level()[weapon]);
        let (emitter, radius) = (&mut self.emitter, weapon.splash.clamp(0.3, MAX_RADIUS));
        if look.style == BulletStyle::Magic {
            emitter.ring(at, [radius * 0.3, radius], look.colour, 0.35);
            emitter.glow(at, radius, look.colour.map(|channel| channel / 2), 0.2);
            emitter.motes(6, at, radius, look.colour);
        } else if radius < 1.0 {
            emitter.glow(at, radius, look.colour, 0.2);
            emitter.sparks(4 * u32::from(has_room), at, Vec2::ZERO, 9.0 * radius, look.colour);
        } else if !weapon.foes_only {
            emitter.explosion(at, radius, LANTERN);
            let distance = at.distance(self.camera.visible().centre());
            self.camera.shake((0.35 + 0.15 * radius).min(0.8) - 0.025 * distance);
        } else if look.style == BulletStyle::Flame {
            emitter.glow(at, radius, look.colour.map(|channel| channel / 2), 0.3);
            emitter.light(at, radius + 1.5, look.colour, 0.3);
            for _ in 0..6 * u32::from(has_room) {
                let way = Vec2::from_angle(emitter.between(0.0, TAU));
                let flame = emitter.atlas.round_flame.at(at).facing(Vec2::Y).unlit(1.0);
                let velocity = way * radius * emitter.between(3.0, 6.0);
                emitter.particles.add(Particle { velocity, rise: 0.8, growth: 0.6, ..Particle::of(flame, 0.4) });
            }
        } else {
            emitter.ring(at, [radius * 0.3, radius], DUST, 0.25);
            emitter.smoke(6 * u32::from(has_room), at, radius * 0.4, DUST);
        }
    }

    /// Rings one after another, as from a bell.
    pub(super) fn spread(&mut self, buff: BuffId, at: Vec2, radius: f32) {
        let (colour, radius) = (self.sprite_sets[buff].colour.unwrap_or(DUST), radius.clamp(0.3, MAX_RADIUS));
        for echo in (0..(radius as u32 / 2).clamp(1, 3)).map(|echo| echo as f32) {
            let ring = self.emitter.atlas.ring.around(at, radius / 8.0).flat(colour, 0.75 - 0.22 * echo);
            let ring = Particle::of(ring, 0.3 + 0.04 * radius);
            self.emitter.particles.add(Particle { growth: 8.0, age: -0.13 * echo, ..ring });
        }
    }
}
