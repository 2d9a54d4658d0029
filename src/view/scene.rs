//! Composes one level's frames as layers of sprites. It needs no window, so tests can look at what would be drawn.

use super::atlas::Stock;
use super::bursts::Bursts;
use super::camera::{Camera, Subject};
use super::crowd::Crowd;
use super::cues::Cues;
use super::effects::Effects;
use super::frame::{Frame, MARGIN};
use super::gestures::Gestures;
use super::ground::Ground;
use super::layers::Layers;
use super::particles::Particles;
use super::wardrobe::Wardrobe;
use super::{Marks, Options, Palette, pointers, ranges, remains, rounds, routes, sight_lines, signs};
use crate::content::{Area, Level};
use crate::sim::{DT, Sim};
use glam::Vec2;
use std::sync::Arc;

/// The view's clock starts again after this many seconds, before an `f32` grows too coarse to animate with.
const CLOCK_WRAPS: f32 = 3_600.0;

pub struct Scene {
    pub level: Arc<Level>,
    pub layers: Layers,
    pub ground: Ground,
    pub particles: Particles,
    pub cues: Cues,
    pub seconds: f32,
    pub hit_stop: f32,
    stock: Stock,
    wardrobe: Wardrobe,
    crowd: Crowd,
    gestures: Gestures,
    /// The view's own: nothing for show may draw on the simulation's dice.
    random: fastrand::Rng,
    /// As of the last frame.
    options: Options,
    /// Where the warden last stood, so that the camera stays there when it falls.
    last_stood: Option<Vec2>,
}

impl Scene {
    pub fn of(level: &Arc<Level>) -> Self {
        Self {
            level: level.clone(),
            layers: Layers::default(),
            ground: Ground::of(level),
            particles: Particles::default(),
            cues: Cues::default(),
            seconds: 0.0,
            hit_stop: 0.0,
            stock: Stock::load(),
            wardrobe: Wardrobe::of(level),
            crowd: Crowd::default(),
            gestures: Gestures::default(),
            random: fastrand::Rng::with_seed(0),
            options: Options::default(),
            last_stood: None,
        }
    }

    pub fn forget(&mut self) {
        self.particles.clear();
        self.gestures.clear();
        self.cues.clear();
        (self.hit_stop, self.last_stood) = (0.0, None);
    }

    pub fn observe(&mut self, sim: &Sim, camera: &mut Camera) {
        self.gestures.observe(sim.world(), sim.events());
        self.cues.observe(sim, camera.visible());
        let Self { particles, stock, random, wardrobe, hit_stop, options, .. } = self;
        let bursts = Bursts { particles, stock, random, flashes: options.flashes };
        let palette = Palette::of(options.colour_blind);
        Effects { sim, wardrobe, palette, seen: seen_by(camera), bursts, camera, hit_stop }.show_tick();
    }

    pub fn compose(&mut self, sim: &Sim, camera: &mut Camera, blend: f32, dt: f32, options: &Options, marks: &Marks) {
        let (world, lag) = (sim.world(), (1.0 - blend.clamp(0.0, 1.0)) * DT);
        let lag = if world.outcome.is_some() { 0.0 } else { lag };
        self.options = *options;
        self.seconds = (self.seconds + dt) % CLOCK_WRAPS;
        let warden = world.warden_row().map(|row| world.actors.at[row] - world.actors.velocity[row] * lag);
        self.last_stood = warden.or(self.last_stood);
        camera.track(self.last_stood.map(|at| Subject { at, aim: marks.aim }), self.level.map.size().as_vec2(), dt);
        camera.settle(options.shake, dt);

        let frame = &Frame {
            sim,
            level: &self.level,
            world,
            stock: &self.stock,
            wardrobe: &self.wardrobe,
            camera,
            options,
            marks,
            palette: Palette::of(options.colour_blind),
            seen: seen_by(camera),
            lag,
            seconds: self.seconds,
        };
        let layers = &mut self.layers;
        layers.clear(frame.seen);
        self.particles.draw_stains(frame, layers);
        self.ground.draw(frame, layers);
        remains::draw(frame, layers);
        if marks.pointers {
            routes::preview(frame, layers);
        }
        self.crowd.draw(frame, &self.gestures, layers);
        self.particles.draw(layers);
        rounds::draw(frame, layers);
        signs::draw(frame, &self.crowd.notable, layers);
        ranges::draw(frame, layers);
        sight_lines::draw(frame, layers);
        if marks.pointers {
            pointers::draw(frame, layers);
        }
        // Stepped last, so that even the briefest flash is seen once on a slow machine.
        self.particles.step(dt);
    }
}

fn seen_by(camera: &Camera) -> Area {
    let Area { min, max } = camera.visible();
    Area { min: min - MARGIN, max: max + MARGIN }
}
