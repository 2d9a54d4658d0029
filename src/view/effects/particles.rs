//! Short-lived bits that are only for show, and the stains that they leave.

use super::frame::Frame;
use super::layers::Layers;
use super::sprite::Sprite;
use glam::Vec2;

const MOST_PARTICLES: usize = 3_000;
const GRAVITY: f32 = 22.0;
/// Stains are kept in a square of this many cells, which repeats across the map.
const STAIN_CELLS: i32 = 96;
const STAIN_CELLS_PER_TILE: f32 = 1.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Motion {
    /// Slows in the air, and fades.
    #[default]
    Drift,
    /// Thrown up; when it lands it stays as a stain.
    Fall,
    /// Like a drift, but in the light map.
    Light,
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
    pub age: f32,
}

impl Particle {
    pub fn of(sprite: Sprite, lasts: f32) -> Self {
        let (motion, velocity) = (Motion::Drift, Vec2::ZERO);
        Self { sprite, motion, velocity, drag: 5.0, height: 0.0, rise: 0.0, spin: 0.0, growth: 1.0, lasts, age: 0.0 }
    }

    fn look(&self) -> Sprite {
        let spent = self.age / self.lasts;
        let eased = 1.0 - (1.0 - spent).powi(3);
        let sprite =
            self.sprite.moved_to(self.sprite.at - Vec2::Y * self.height).scaled(1.0 + (self.growth - 1.0) * eased);
        let sprite = if self.spin == 0.0 { sprite } else { sprite.turned(self.spin * (self.age + 1.0)) };
        if self.motion == Motion::Fall { sprite } else { sprite.faded(1.0 - spent * spent) }
    }
}

pub struct Particles {
    live: Vec<Particle>,
    /// Two to a cell, a pool and a speck, each replacing the last: a long fight cannot pile up work for the GPU.
    stains: Vec<[Option<Sprite>; 2]>,
}

impl Default for Particles {
    fn default() -> Self {
        Self { live: Vec::with_capacity(MOST_PARTICLES), stains: vec![[None; 2]; STAIN_CELLS.pow(2) as usize] }
    }
}

impl Particles {
    pub fn len(&self) -> usize {
        self.live.len()
    }

    /// The share of the room that is left. Effects thin out as it falls, rather than stop all at once.
    pub fn room(&self) -> f32 {
        1.0 - self.live.len() as f32 / MOST_PARTICLES as f32
    }

    pub fn clear(&mut self) {
        self.live.clear();
        self.stains.fill([None; 2]);
    }

    pub fn add(&mut self, particle: Particle) {
        if self.live.len() < MOST_PARTICLES {
            self.live.push(particle);
        }
    }

    pub fn pool(&mut self, stain: Sprite) {
        self.stains[cell_of(stain.at)][0] = Some(stain);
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
                    self.stains[cell_of(particle.sprite.at)][1] = Some(particle.look().faded(0.7).unlit(0.0));
                    return false;
                }
            }
            particle.age < particle.lasts
        });
    }

    pub fn draw_stains(&self, frame: &Frame, layers: &mut Layers) {
        if frame.is_close() {
            layers.floor.extend(self.stains.iter().flatten().flatten().filter(|stain| frame.sees(stain.at)));
        }
    }

    pub fn draw(&self, layers: &mut Layers) {
        for particle in &self.live {
            let layer = if particle.motion == Motion::Light { &mut layers.lights } else { &mut layers.air };
            layer.push(particle.look());
        }
    }
}

fn cell_of(at: Vec2) -> usize {
    let cell = (at * STAIN_CELLS_PER_TILE).as_ivec2().rem_euclid(glam::IVec2::splat(STAIN_CELLS));
    (cell.y * STAIN_CELLS + cell.x) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_of_particles_is_capped_and_leaves_one_speck_where_it_fell() {
        let mut particles = Particles::default();
        let thrown = Particle { motion: Motion::Fall, rise: 3.0, ..Particle::of(Sprite::default(), 5.0) };
        (0..2 * MOST_PARTICLES).for_each(|_| particles.add(thrown));
        assert_eq!(particles.len(), MOST_PARTICLES);
        (0..60).for_each(|_| particles.step(1.0 / 60.0));
        assert_eq!((particles.len(), particles.stains.iter().flatten().flatten().count()), (0, 1));
    }
}
