//! A capped pool of particles, and the decals that they leave on the ground.

use crate::view::frame::Frame;
use crate::view::render::{Layers, Sprite};
use glam::{Vec2, vec2};

const MAX_PARTICLES: usize = 3_000;
const GRAVITY: f32 = 22.0;
/// Decals are kept in a grid of this many cells a side, which wraps round across the map.
const DECAL_CELLS: i32 = 96;
const DECAL_CELLS_PER_TILE: f32 = 1.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Motion {
    /// Slows in the air, and fades.
    #[default]
    Drift,
    /// Thrown up; when it lands it stays as a decal.
    Fall,
    /// Like a drift, but in the light map.
    Light,
    /// Goes down into the ground, feet first.
    Sink,
}

/// A step reads every field, so unlike the simulation's tables these are kept as whole structs.
#[derive(Clone, Copy, Debug)]
pub struct Particle {
    pub sprite: Sprite,
    pub motion: Motion,
    pub velocity: Vec2,
    /// The rate at which it slows, per second.
    pub drag: f32,
    /// Above the ground, and its rate of change.
    pub height: f32,
    pub rise: f32,
    /// Radians a second.
    pub spin: f32,
    /// Its size at the end, as a share of its first.
    pub growth: f32,
    pub lasts: f32,
    /// Below 0 it has yet to appear.
    pub age: f32,
}

impl Particle {
    pub fn of(sprite: Sprite, lasts: f32) -> Self {
        let (motion, velocity) = (Motion::Drift, Vec2::ZERO);
        Self { sprite, motion, velocity, drag: 5.0, height: 0.0, rise: 0.0, spin: 0.0, growth: 1.0, lasts, age: 0.0 }
    }

    fn current_sprite(&self) -> Sprite {
        let spent = self.age / self.lasts;
        let eased = 1.0 - (1.0 - spent).powi(3);
        let sprite =
            self.sprite.moved_to(self.sprite.at - Vec2::Y * self.height).scaled(1.0 + (self.growth - 1.0) * eased);
        let sprite = if self.spin == 0.0 { sprite } else { sprite.turned(self.spin * (self.age + 1.0)) };
        match self.motion {
            Motion::Fall => sprite,
            Motion::Sink => sprite.stretched(vec2(1.0, 1.0 - spent * spent)).tinted([(255.0 - 170.0 * spent) as u8; 3]),
            Motion::Drift | Motion::Light => sprite.faded(1.0 - spent * spent),
        }
    }
}

pub struct Particles {
    live: Vec<Particle>,
    /// Two to a cell, a large one and a landed particle, each replacing the last: a long fight cannot pile up work for the GPU.
    decals: Vec<[Option<Sprite>; 2]>,
}

impl Default for Particles {
    fn default() -> Self {
        Self { live: Vec::with_capacity(MAX_PARTICLES), decals: vec![[None; 2]; DECAL_CELLS.pow(2) as usize] }
    }
}

impl Particles {
    pub fn len(&self) -> usize {
        self.live.len()
    }

    /// The share of the pool that is free. Effects thin out as it falls, rather than stop all at once.
    pub fn free_share(&self) -> f32 {
        1.0 - self.live.len() as f32 / MAX_PARTICLES as f32
    }

    pub fn clear(&mut self) {
        self.live.clear();
        self.decals.fill([None; 2]);
    }

    pub fn add(&mut self, particle: Particle) {
        if self.live.len() < MAX_PARTICLES {
            self.live.push(particle);
        }
    }

    pub fn add_decal(&mut self, decal: Sprite) {
        self.decals[cell_of(decal.at)][0] = Some(decal);
    }

    pub fn step(&mut self, dt: f32) {
        self.live.retain_mut(|particle| {
            particle.age += dt;
            particle.sprite.at += particle.velocity * dt;
            particle.velocity /= 1.0 + particle.drag * dt;
            particle.height += particle.rise * dt;
            if particle.motion == Motion::Fall {
                particle.rise -= GRAVITY * dt;
                if particle.height < 0.0 {
                    particle.height = 0.0;
                    self.decals[cell_of(particle.sprite.at)][1] = Some(particle.current_sprite().faded(0.7).unlit(0.0));
                    return false;
                }
            }
            particle.age < particle.lasts
        });
    }

    pub fn draw_decals(&self, frame: &Frame, layers: &mut Layers) {
        if frame.is_zoomed_in() {
            layers.floor.extend(self.decals.iter().flatten().flatten().filter(|decal| frame.in_view(decal.at)));
        }
    }

    pub fn draw(&self, layers: &mut Layers) {
        for particle in self.live.iter().filter(|particle| particle.age >= 0.0) {
            let layer = if particle.motion == Motion::Light { &mut layers.lights } else { &mut layers.air };
            layer.push(particle.current_sprite());
        }
    }
}

fn cell_of(at: Vec2) -> usize {
    let cell = (at * DECAL_CELLS_PER_TILE).as_ivec2().rem_euclid(glam::IVec2::splat(DECAL_CELLS));
    (cell.y * DECAL_CELLS + cell.x) as usize
}

#[cfg(test)]
mod tests {
    use super::{MAX_PARTICLES, Motion, Particle, Particles};
    use crate::view::render::Sprite;

    #[test]
    fn a_flood_of_particles_is_capped_and_leaves_one_decal_where_it_fell() {
        let mut particles = Particles::default();
        let thrown = Particle { motion: Motion::Fall, rise: 3.0, ..Particle::of(Sprite::default(), 5.0) };
        (0..2 * MAX_PARTICLES).for_each(|_| particles.add(thrown));
        assert_eq!(particles.len(), MAX_PARTICLES);
        (0..60).for_each(|_| particles.step(1.0 / 60.0));
        assert_eq!((particles.len(), particles.decals.iter().flatten().flatten().count()), (0, 1));
    }
}
