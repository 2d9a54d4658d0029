//! The effects of what boons and traits do: overkill that leaps, corpses that bowl or rise, and digging.

use super::event_effects::EventEffects;
use super::particles::{Motion, Particle};
use crate::content::KindId;
use crate::sim::{ActorRef, Status};
use crate::view::palette::{DUST, EARTH, HALO, HEX, WHITE};
use glam::{Vec2, vec2};
use std::f32::consts::PI;

/// In tiles.
const MOLEHILL_SPACING: f32 = 0.7;
const MAX_MOLEHILLS: usize = 48;

impl EventEffects<'_> {
    /// A golden arc, which is drawn from the slain to the next.
    pub(super) fn overkill(&mut self, from: Vec2, to: Vec2) {
        const PIECES: u32 = 8;
        let (gold, height) = (self.palette.gold, 0.35 + 0.15 * from.distance(to));
        let point = |share: f32| from.lerp(to, share) - Vec2::Y * height * libm::sinf(share * PI);
        for piece in 0..PIECES {
            let [start, end] = [piece, piece + 1].map(|step| step as f32 / PIECES as f32);
            for (width, colour) in [(0.3, gold), (0.1, WHITE)] {
                let stroke = self.emitter.atlas.stroke.between(point(start), point(end), width * (0.4 + 0.6 * end));
                self.emitter
                    .particles
                    .add(Particle { age: -0.07 * start, ..Particle::of(stroke.flat(colour, 1.0), 0.26) });
            }
        }
        self.emitter.ring(to, [0.2, 0.6], gold, 0.3);
        self.emitter.sparks(4, to, to - from, 7.0, gold);
    }

    pub(super) fn bowl(&mut self, at: Vec2, heading: Vec2) {
        self.emitter.ring(at + heading * 0.3, [0.2, 0.75], HALO, 0.22);
        self.emitter.sparks(6, at + heading * 0.3, heading, 9.0, HALO);
        self.emitter.smoke(2, at, 0.35, DUST);
    }

    /// A shaft of light in the colour of the side that it joins.
    pub(super) fn raise(&mut self, kind: KindId, at: Vec2) {
        let level = self.sim.level();
        let colour = if level.hostile_factions().contains(level[kind].faction) { HEX } else { self.palette.friend };
        let shaft = self.emitter.atlas.glow.at(at - Vec2::Y * 0.5).sized(vec2(0.9, 2.8)).flat(colour, 0.5).glowing();
        self.emitter.particles.add(Particle { rise: 0.8, ..Particle::of(shaft, 0.6) });
        self.emitter.ring(at, [0.2, 0.7], colour, 0.4);
    }

    /// It goes under where it was, and a line of molehills runs up its road to where it comes out.
    pub(super) fn burrow(&mut self, who: ActorRef, from: Vec2) {
        let figure = self.figure(ActorRef { at: from, ..who }).mirrored(who.at.x < from.x);
        self.emitter.particles.add(Particle { motion: Motion::Sink, ..Particle::of(figure, 0.3) });
        for at in [from, who.at] {
            self.emitter.decal(at + Vec2::Y * 0.2, 0.5, [38, 28, 24], 0.8);
            self.emitter.spray(8, at, Vec2::ZERO, EARTH, false);
            self.emitter.smoke(3, at, 0.45, EARTH);
        }

        let (level, actors) = (self.sim.level(), &self.sim.world().actors);
        let road = actors.row(who.id).and_then(|row| {
            let back = if actors.tags.status[row].contains(Status::BACKWARD) { 1.0 } else { -1.0 };
            Some((&level[actors.steering.route[row]?].route, actors.motion.along[row], back))
        });
        let behind = |tiles: f32| match road {
            Some((route, along, back)) => route.centre((along + back * tiles).clamp(0.0, route.length)),
            None => who.at.move_towards(from, tiles),
        };
        let hills = (1..MAX_MOLEHILLS).map(|hill| behind(hill as f32 * MOLEHILL_SPACING));
        let hills = hills.take_while(|at| at.distance(from) > 1.0);
        let count = hills.clone().count() as f32;
        for (nth, at) in hills.enumerate() {
            let size = vec2(0.6, 0.4) * self.emitter.between(0.8, 1.2);
            let at = at + vec2(self.emitter.between(-0.12, 0.12), self.emitter.between(0.0, 0.3));
            let hill = self.emitter.atlas.smoke.at(at).sized(size).flat([104, 76, 54], 1.0);
            self.emitter.particles.add(Particle { age: -0.3 * (1.0 - nth as f32 / count), ..Particle::of(hill, 0.9) });
        }
    }
}
