//! Draws a simulation and its events, and sounds them. It reads the tables and never writes to them.

mod atlas;
#[cfg(test)]
mod benchmark;
mod bursts;
mod camera;
mod crowd;
mod cues;
mod depth;
mod effects;
mod figures;
mod frame;
mod gestures;
mod gpu;
mod ground;
mod icons;
mod layers;
mod noise;
mod omens;
mod palette;
mod particles;
mod pointers;
mod ranges;
mod remains;
mod rounds;
mod routes;
mod scene;
mod sight_lines;
mod signs;
pub mod sound;
mod sprite;
#[cfg(test)]
mod tests;
mod wardrobe;

pub use camera::Camera;
pub use palette::Palette;
pub use routes::is_hostile;

use crate::content::{KindId, Level, Look};
use crate::sim::{ActorId, Sim};
use glam::{IVec2, Vec2};
use gpu::Gpu;
use icons::Icons;
use macroquad::{color::Color, math::Rect};
use scene::Scene;
use sound::Sound;
use std::sync::Arc;
use wardrobe::Outfit;

/// The player's comfort settings.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// From 0 to 1.
    pub shake: f32,
    pub flashes: bool,
    pub colour_blind: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { shake: 1.0, flashes: true, colour_blind: false }
    }
}

/// What the player is doing that the simulation does not know.
#[derive(Clone, Copy, Debug, Default)]
pub struct Marks {
    /// The point in the world that the warden aims at.
    pub aim: Option<Vec2>,
    pub selected: Option<ActorId>,
    /// A tower that is being placed.
    pub build: Option<(KindId, IVec2)>,
    /// Whether to show the leader's crown, the next wave's routes and the badges for what is off screen.
    pub pointers: bool,
    /// Each gets a badge while it is off screen.
    pub bosses: [Option<ActorId>; 2],
    /// Pixels that the HUD takes at the left, top, right and bottom, which the badges keep out of.
    pub inset: [f32; 4],
}

/// Of the last frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counters {
    pub sprites: usize,
    pub draw_calls: usize,
    pub particles: usize,
}

pub struct View {
    pub camera: Camera,
    gpu: Gpu,
    icons: Icons,
    scene: Option<Scene>,
    counters: Counters,
}

impl View {
    /// Needs the window.
    pub fn new() -> Self {
        let (gpu, (size, density)) = (Gpu::new(), gpu::window_size());
        let icons = Icons::new(gpu.atlas());
        Self { camera: Camera::new(size, density), gpu, icons, scene: None, counters: Counters::default() }
    }

    /// Starts afresh on a simulation that is new, reloaded or wound to another time.
    pub fn enter(&mut self, sim: &Sim) {
        scene_for(&mut self.scene, &mut self.gpu, sim.level()).forget();
        self.camera.cut();
    }

    /// Takes in the events of the tick that has just run.
    pub fn observe(&mut self, sim: &Sim) {
        scene_for(&mut self.scene, &mut self.gpu, sim.level()).observe(sim, &mut self.camera);
    }

    /// Fills the window. `blend` goes from the tick before (0) to the last (1), and `dt` is in game seconds.
    pub fn draw(&mut self, sim: &Sim, blend: f32, dt: f32, options: &Options, marks: &Marks) {
        let (size, density) = gpu::window_size();
        self.camera.resize(size, density);
        let scene = scene_for(&mut self.scene, &mut self.gpu, sim.level());
        scene.compose(sim, &mut self.camera, blend, dt, options, marks);
        self.gpu.upload(&scene.layers);
        self.counters = Counters {
            sprites: scene.layers.in_order().iter().map(|layer| layer.len()).sum(),
            draw_calls: self.gpu.paint(&self.camera, sim.level().map.size().as_vec2(), scene.seconds),
            particles: scene.particles.len(),
        };
    }

    /// Plays the sounds of the ticks observed since the last call, and has the music follow the fight.
    pub fn sound_off(&mut self, sim: &Sim, sound: &mut Sound) {
        scene_for(&mut self.scene, &mut self.gpu, sim.level()).cues.play(sim.level(), sound);
        sound.set_intensity(cues::intensity(sim));
    }

    /// Seconds for which the simulation should hold, to let a great blow land.
    pub fn take_hit_stop(&mut self) -> f32 {
        self.scene.as_mut().map_or(0.0, |scene| std::mem::take(&mut scene.hit_stop))
    }

    pub fn counters(&self) -> Counters {
        self.counters
    }

    /// Draws on screen anything that a `look` could name.
    pub fn draw_icon(&self, name: &str, within: Rect, colour: Color) {
        if let Some(outfit) = Outfit::find(name, 1) {
            self.icons.draw(&outfit, within, colour);
        }
    }

    /// For another painter: each piece of a look's picture, and where it is in [`Self::atlas`].
    pub fn lay_out_look(&self, look: &Look, within: Rect) -> Vec<(Rect, Rect)> {
        let level = self.scene.as_ref().map(|scene| &*scene.level);
        wardrobe::portrait(look, level).map_or(Vec::new(), |outfit| icons::lay_out(&outfit, within))
    }

    /// Square, with premultiplied alpha.
    pub fn atlas(&self) -> &macroquad::texture::Texture2D {
        &self.icons.atlas
    }

    pub fn draw_look(&self, look: &Look, within: Rect, colour: Color) {
        let level = self.scene.as_ref().map(|scene| &*scene.level);
        if let Some(outfit) = wardrobe::portrait(look, level) {
            let [red, green, blue] = look.tint.map(|channel| f32::from(channel) / 255.0);
            self.icons.draw(&outfit, within, Color::new(colour.r * red, colour.g * green, colour.b * blue, colour.a));
        }
    }
}

/// The scene of this level, which is set up the first time that it is asked for.
fn scene_for<'a>(scene: &'a mut Option<Scene>, gpu: &mut Gpu, level: &Arc<Level>) -> &'a mut Scene {
    scene.take_if(|scene| !Arc::ptr_eq(&scene.level, level));
    scene.get_or_insert_with(|| {
        let scene = Scene::of(level);
        let (side, pixels) = scene.ground.overview();
        gpu.set_overview(side, &pixels);
        scene
    })
}
