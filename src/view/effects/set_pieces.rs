//! The effects of what a level stages: gates, gifts, teleports, changes of phase, and the end of a timed wave.

use super::event_effects::EventEffects;
use super::particles::{Motion, Particle};
use crate::content::{Area, Gift};
use crate::sim::{ActorRef, PlayerId};
use crate::view::palette::{DUST, EARTH, HEX, Rgb, WHITE};
use crate::view::render::Sprite;
use glam::{Vec2, vec2};

/// Seconds for which the game freezes when a boss changes.
const PHASE_HIT_STOP: f32 = 0.14;

impl EventEffects<'_> {
    pub(super) fn gate(&mut self, area: Area, opens: bool) {
        for _ in 0..6 {
            let share = vec2(self.emitter.between(0.0, 1.0), self.emitter.between(0.0, 1.0));
            self.emitter.smoke(1, area.min + (area.max - area.min) * share, 0.45, DUST);
        }
        self.camera.shake(if opens { 0.25 } else { 0.45 });
    }

    /// Its picture rises over the warden.
    pub(super) fn gift(&mut self, player: PlayerId, gift: Gift) {
        let (world, atlas) = (self.sim.world(), self.emitter.atlas);
        let Some(at) = world.warden_row(player).map(|row| world.actors.body.at[row]) else { return };
        let icon = match gift {
            Gift { weapon: Some(weapon), .. } if let Some(gun) = self.sprite_sets[weapon].gun => gun.sprite,
            Gift { buff: Some(_), .. } => atlas.icon_star.around(at, 0.25),
            Gift { lives: 1.., .. } => atlas.icon_life.at(at),
            Gift { money: 1.., .. } => atlas.pickup_coin.at(at),
            _ if gift.health > 0.0 => atlas.pickup_health.at(at),
            _ => atlas.pickup_ammo.at(at),
        };
        if self.emitter.has_room() {
            let icon = icon.moved_to(at - Vec2::Y * 0.9).unlit(1.0);
            self.emitter.particles.add(Particle { rise: 0.7, growth: 1.25, ..Particle::of(icon, 1.1) });
            self.emitter.ring(at, [0.3, 0.9], self.palette.gold, 0.3);
            self.emitter.motes(4, at, 0.5, self.palette.gold);
        }
    }

    /// A row of ghosts leads the eye from where it was.
    pub(super) fn teleport(&mut self, who: ActorRef, from: Vec2) {
        const GHOSTS: u32 = 4;
        let (colour, radius) = (self.colour_of(who), self.sprite_sets[who.kind].width * 0.7);
        for ghost in 0..GHOSTS {
            let share = ghost as f32 / GHOSTS as f32;
            let figure = self.figure(ActorRef { at: from.lerp(who.at, share), ..who }).mirrored(who.at.x < from.x);
            self.emitter.particles.add(Particle::of(figure.flat(colour, 0.7).glowing(), 0.25 + 0.3 * share));
        }
        self.emitter.ring(from, [radius * 1.4, 0.1], colour, 0.35);
        self.emitter.pulse(who.at, radius + 0.4, colour);
    }

    pub(super) fn phase(&mut self, who: ActorRef) {
        let (colour, width) = (self.colour_of(who), self.sprite_sets[who.kind].width);
        let aura = self.figure(who).flat(colour, if self.emitter.flashes { 1.0 } else { 0.4 }).glowing();
        self.emitter.particles.add(Particle { growth: 1.7, ..Particle::of(aura, 0.5) });
        self.emitter.pulse(who.at, width + 0.4, colour);
        if self.sim.level()[who.kind].look.boss {
            *self.hit_stop = self.hit_stop.max(PHASE_HIT_STOP);
            self.camera.shake(0.8);
            self.emitter.ring(who.at, [0.6, 4.5], colour, 0.6);
            self.emitter.sparks(24, who.at, Vec2::ZERO, 16.0, WHITE);
        }
    }

    pub(super) fn sink(&mut self, who: ActorRef, has_room: bool) {
        let (figure, lasts) = (self.figure(who), self.emitter.between(0.7, 1.3));
        self.emitter.particles.add(Particle { motion: Motion::Sink, ..Particle::of(figure, lasts) });
        if has_room {
            self.emitter.smoke(1, figure.at, 0.4, EARTH);
            self.emitter.motes(1, figure.at, 0.3, HEX);
        }
    }

    pub(super) fn figure(&self, who: ActorRef) -> Sprite {
        let sprites = &self.sprite_sets[who.kind];
        sprites.still().moved_to(who.at + Vec2::Y * sprites.feet)
    }

    fn colour_of(&self, who: ActorRef) -> Rgb {
        let kind = &self.sim.level()[who.kind];
        let usual = if kind.control.is_some() { self.palette.friend } else { HEX };
        kind.look.light.map_or(usual, |light| light.color)
    }
}
