//! Emits particles in a few patterns: flashes, sparks, smoke, sprays and rings.

use super::particles::{Motion, Particle, Particles};
use crate::view::assets::Atlas;
use crate::view::palette::{INK, Rgb, WHITE};
use glam::{Vec2, vec2};
use std::f32::consts::{PI, TAU};

pub struct Emitter<'a> {
    pub particles: &'a mut Particles,
    pub atlas: &'a Atlas,
    pub random: &'a mut fastrand::Rng,
    /// Whether the player allows flashes.
    pub flashes: bool,
}

impl Emitter<'_> {
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.random.f32()
    }

    /// Whether to emit an optional effect. The chance falls as the pool fills, so that a big fight stays readable.
    pub fn has_room(&mut self) -> bool {
        self.random.f32() < self.particles.free_share().powi(3)
    }

    /// A direction within `spread` radians of a heading, or any at all if the heading is zero.
    fn scatter(&mut self, heading: Vec2, spread: f32) -> Vec2 {
        let spread = if heading == Vec2::ZERO { PI } else { spread };
        Vec2::from_angle(self.between(-spread, spread)).rotate(heading.normalize_or(Vec2::X))
    }

    pub fn light(&mut self, at: Vec2, radius: f32, colour: Rgb, lasts: f32) {
        if self.flashes {
            let sprite = self.atlas.glow.around(at, radius).flat(colour, 0.7).glowing();
            self.particles.add(Particle { motion: Motion::Light, ..Particle::of(sprite, lasts) });
        }
    }

    pub fn glow(&mut self, at: Vec2, radius: f32, colour: Rgb, lasts: f32) {
        let sprite = self.atlas.glow.around(at, radius).flat(colour, if self.flashes { 0.9 } else { 0.3 }).glowing();
        self.particles.add(Particle::of(sprite, lasts));
    }

    /// Grows from one radius to another.
    pub fn ring(&mut self, at: Vec2, [from, to]: [f32; 2], colour: Rgb, lasts: f32) {
        let sprite = self.atlas.ring.around(at, from).flat(colour, 0.8);
        self.particles.add(Particle { growth: to / from, ..Particle::of(sprite, lasts) });
    }

    pub fn sparks(&mut self, count: u32, at: Vec2, heading: Vec2, speed: f32, colour: Rgb) {
        for _ in 0..count {
            let velocity = self.scatter(heading, 0.9) * speed * self.between(0.4, 1.2);
            let sprite = self.atlas.spark.at(at).sized(vec2(0.36, 0.12)).facing(velocity).tinted(colour).glowing();
            let lasts = self.between(0.14, 0.32);
            self.particles.add(Particle { velocity, drag: 7.0, growth: 0.4, ..Particle::of(sprite, lasts) });
        }
    }

    /// A jagged bolt. Those that it strikes flash white, so it has a dark edge and adds little light.
    pub fn lightning(&mut self, from: Vec2, to: Vec2, colour: Rgb) {
        const LASTS: f32 = 0.3;
        let kinks = (from.distance(to) / 0.35).clamp(3.0, 12.0) as u32;
        let (side, mut start) = ((to - from).normalize_or_zero().perp(), from);
        for kink in 1..=kinks {
            let swerve = if kink == kinks { 0.0 } else { self.between(0.03, 0.2) * [1.0, -1.0][kink as usize % 2] };
            let end = from.lerp(to, kink as f32 / kinks as f32) + side * swerve;
            let stroke = |width| self.atlas.stroke.between(start, end, width);
            let (edge, core) = (colour.map(|channel| channel / 3), if self.flashes { 0.9 } else { 0.3 });
            for (width, colour, opacity) in [(0.28, edge, 0.7), (0.17, colour, 1.0), (0.05, WHITE, core)] {
                self.particles.add(Particle::of(stroke(width).flat(colour, opacity), LASTS));
            }
            start = end;
        }
        self.light(from.midpoint(to), 2.2, colour.map(|channel| channel / 3), LASTS);
    }

    /// A ring, motes and a light.
    pub fn pulse(&mut self, at: Vec2, radius: f32, colour: Rgb) {
        self.ring(at, [radius * 0.25, radius], colour, 0.5);
        self.motes(12, at, radius * 0.7, colour);
        self.light(at, radius + 1.5, colour, 0.5);
    }

    /// Points of light that float up from within a radius.
    pub fn motes(&mut self, count: u32, at: Vec2, radius: f32, colour: Rgb) {
        for _ in 0..count {
            let from = at + self.scatter(Vec2::ZERO, PI) * radius * self.random.f32().sqrt();
            let sprite = self.atlas.glow.around(from, self.between(0.12, 0.22)).tinted(colour).glowing();
            let (rise, lasts) = (self.between(0.8, 2.2), self.between(0.5, 1.0));
            self.particles.add(Particle { rise, growth: 0.4, ..Particle::of(sprite, lasts) });
        }
    }

    pub fn smoke(&mut self, count: u32, at: Vec2, radius: f32, colour: Rgb) {
        for _ in 0..count {
            let velocity = self.scatter(Vec2::ZERO, PI) * radius * self.between(1.0, 5.0);
            let sprite = self.atlas.smoke.around(at, radius * self.between(0.4, 0.7)).tinted(colour).faded(0.42);
            let (spin, lasts) = (self.between(-2.0, 2.0), self.between(0.4, 0.7) + radius * 0.4);
            self.particles.add(Particle { velocity, spin, rise: 0.5, growth: 2.0, ..Particle::of(sprite, lasts) });
        }
    }

    /// Drops or splinters, thrown along a heading, that stay where they land.
    pub fn spray(&mut self, count: u32, at: Vec2, heading: Vec2, colour: Rgb, is_wet: bool) {
        for _ in 0..count {
            let picture = if is_wet { &self.atlas.disc } else { &self.atlas.chip };
            let radius = self.between(0.03, 0.065) * if is_wet { 1.0 } else { 1.5 };
            let velocity = self.scatter(heading, 0.6) * self.between(1.5, 7.5);
            self.throw(Particle {
                velocity,
                ..Particle::of(picture.around(at, radius).tinted(colour).unlit(0.7), 2.0)
            });
        }
    }

    pub fn casing(&mut self, at: Vec2, heading: Vec2) {
        let velocity = self.scatter(heading.perp() * -heading.x.signum() - heading * 0.6, 0.4) * self.between(1.5, 3.0);
        self.throw(Particle { velocity, ..Particle::of(self.atlas.casing.at(at).unlit(0.6), 2.0) });
    }

    fn throw(&mut self, mut particle: Particle) {
        // It starts where it is seen, which is this far above the ground that it will land on.
        const HEIGHT: f32 = 0.3;
        particle.sprite.at.y += HEIGHT;
        let (rise, spin) = (self.between(1.0, 4.5), self.between(-18.0, 18.0));
        self.particles.add(Particle { motion: Motion::Fall, height: HEIGHT, rise, spin, drag: 3.0, ..particle });
    }

    pub fn decal(&mut self, at: Vec2, radius: f32, colour: Rgb, opacity: f32) {
        let picture = self.atlas.stain[self.random.u32(..self.atlas.stain.len() as u32) as usize];
        let decal = picture.at(at).scaled(2.0 * radius / picture.size.x).turned(self.between(0.0, TAU));
        self.particles.add_decal(decal.tinted(colour).faded(opacity));
    }

    pub fn explosion(&mut self, at: Vec2, radius: f32, colour: Rgb) {
        let plenty = self.has_room();
        self.light(at, radius * 2.0 + 2.5, colour, 0.35);
        self.ring(at, [radius * 0.3, radius], colour, 0.3);
        self.decal(at, (radius * 0.5).min(1.0), INK, 0.4);
        if plenty {
            self.smoke(5, at, (radius * 0.6).min(1.6), [96, 92, 104]);
            self.sparks(14, at, Vec2::ZERO, 9.0 * radius.min(2.5), colour);
            self.spray(5, at, Vec2::ZERO, [74, 62, 56], false);
        }
        let fireball = self.atlas.blast.around(at, radius * 0.5).turned(self.between(0.0, TAU)).unlit(1.0);
        let fireball = fireball.faded(if self.flashes { 1.0 } else { 0.5 });
        self.particles.add(Particle { growth: 1.8, ..Particle::of(fireball, 0.24) });
        self.glow(at, radius, WHITE, 0.09);
    }
}
