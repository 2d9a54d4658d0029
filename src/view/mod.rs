//! Draws a simulation and its events. It reads the tables and never writes to them.
//!
//! Start at `scene.rs`, which has `ground`, `actors`, `effects` and `indicators` fill the layers of a frame with
//! sprites from `assets`. Only `render` talks to the GPU.

mod actors;
mod assets;
#[cfg(test)]
mod benchmark;
mod camera;
mod effects;
mod following;
mod frame;
mod ground;
mod indicators;
mod marks;
mod noise;
#[cfg(not(target_arch = "wasm32"))]
mod offscreen;
mod options;
mod pack_pictures;
mod palette;
mod render;
mod scene;
mod shield;
#[cfg(test)]
mod tests;
mod theme;

pub use assets::unpack;
pub use camera::Camera;
pub use ground::Plate;
pub use marks::{Cursor, Marks, Predicted};
#[cfg(not(target_arch = "wasm32"))]
pub use offscreen::Offscreen;
pub use options::Options;
pub use palette::{Emblem, Livery, Palette, SHIELD};
pub use shield::Shield;
pub use theme::ThemeLook;

use crate::audio::{Audio, music_intensity};
use crate::content::{Level, Look, Pack};
use crate::sim::Sim;
use assets::{ATLAS_SIZE, PictureSet, Pictures, atlas_pixels, icon_for};
use macroquad::{color::Color, math::Rect};
use pack_pictures::PackPictures;
use render::{Gpu, IconPainter, window_size};
use scene::Scene;
use std::sync::Arc;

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
    icons: IconPainter,
    pictures: PackPictures,
    scene: Option<Scene>,
    counters: Counters,
}

impl View {
    /// Needs the window.
    pub fn new() -> Self {
        let (gpu, (size, density)) = (Gpu::new(ATLAS_SIZE, &atlas_pixels(&[])), window_size());
        let icons = IconPainter::new(gpu.atlas());
        Self {
            camera: Camera::new(size, density),
            gpu,
            icons,
            pictures: PackPictures::default(),
            scene: None,
            counters: Counters::default(),
        }
    }

    /// Says whose pictures the world is drawn with, and whose the screen over it. `None` is the game's own.
    pub fn use_packs(&mut self, world: Option<&Arc<Pack>>, screen: Option<&Arc<Pack>>) {
        if self.pictures.follow(world, screen, &mut self.gpu) {
            self.scene = None;
        }
    }

    /// Starts afresh on a simulation that is new, reloaded or moved to another tick.
    pub fn enter(&mut self, sim: &Sim) {
        scene_for(&mut self.scene, &mut self.gpu, self.pictures.in_world(), sim.level()).reset();
        self.camera.cut();
    }

    /// Takes in the events of the tick that has just run.
    pub fn observe(&mut self, sim: &Sim) {
        scene_for(&mut self.scene, &mut self.gpu, self.pictures.in_world(), sim.level()).observe(sim, &mut self.camera);
    }

    /// Fills the window. `blend` goes from the tick before (0) to the last (1), and `dt` is in game seconds.
    pub fn draw(&mut self, sim: &Sim, blend: f32, dt: f32, options: &Options, marks: &Marks) {
        let (size, density) = window_size();
        self.camera.resize(size, density);
        let scene = scene_for(&mut self.scene, &mut self.gpu, self.pictures.in_world(), sim.level());
        scene.compose(sim, &mut self.camera, blend, dt, options, marks);
        self.gpu.upload(&scene.layers);
        self.counters = Counters {
            sprites: scene.layers.in_order().iter().map(|layer| layer.len()).sum(),
            draw_calls: self.gpu.paint(
                &self.camera,
                sim.level().map.size().as_vec2(),
                scene.seconds,
                scene.light(&self.camera),
            ),
            particles: scene.particles.len(),
        };
    }

    /// Plays the sounds of the ticks observed since the last call, and has the music follow the fight.
    pub fn play_sounds(&mut self, sim: &Sim, audio: &mut Audio) {
        scene_for(&mut self.scene, &mut self.gpu, self.pictures.in_world(), sim.level())
            .sounds
            .play(sim.level(), audio);
        audio.set_theme(sim.level().theme);
        audio.set_intensity(music_intensity(sim));
    }

    /// Seconds for which the simulation should freeze, to give a hit weight.
    pub fn take_hit_stop(&mut self) -> f32 {
        self.scene.as_mut().map_or(0.0, |scene| std::mem::take(&mut scene.hit_stop))
    }

    pub fn counters(&self) -> Counters {
        self.counters
    }

    /// Draws on screen anything that a `look` could name.
    pub fn draw_icon(&self, name: &str, within: Rect, colour: Color) {
        if let Some(pictures) = PictureSet::find(self.pictures.on_screen(), name, 1) {
            self.icons.draw(&pictures.lay_out(within), colour);
        }
    }

    /// For drawing with egui: each piece of a look's picture, and where it is in [`Self::atlas`], from 0 to 1.
    pub fn lay_out_look(&self, look: &Look, within: Rect) -> Vec<(Rect, Rect)> {
        let level = self.scene.as_ref().map(|scene| &*scene.level);
        let pieces = icon_for(self.pictures.on_screen(), look, level).map_or(Vec::new(), |set| set.lay_out(within));
        let size = self.atlas().size();
        let share = |from: Rect| Rect::new(from.x / size.x, from.y / size.y, from.w / size.x, from.h / size.y);
        pieces.into_iter().map(|(place, source)| (place, share(source))).collect()
    }

    /// With premultiplied alpha.
    pub fn atlas(&self) -> &macroquad::texture::Texture2D {
        &self.icons.atlas
    }

    pub fn draw_look(&self, look: &Look, within: Rect, colour: Color) {
        let level = self.scene.as_ref().map(|scene| &*scene.level);
        if let Some(pictures) = icon_for(self.pictures.on_screen(), look, level) {
            let [red, green, blue] = look.tint.map(|channel| f32::from(channel) / 255.0);
            let tinted = Color::new(colour.r * red, colour.g * green, colour.b * blue, colour.a);
            self.icons.draw(&pictures.lay_out(within), tinted);
        }
    }
}

/// The scene of this level, which is set up the first time that it is asked for.
fn scene_for<'a>(
    scene: &'a mut Option<Scene>,
    gpu: &mut Gpu,
    pictures: &Pictures,
    level: &Arc<Level>,
) -> &'a mut Scene {
    scene.take_if(|scene| !Arc::ptr_eq(&scene.level, level));
    scene.get_or_insert_with(|| {
        let scene = Scene::of(level, pictures);
        let (side, pixels) = scene.scenery.overview();
        gpu.set_overview(side, &pixels);
        scene
    })
}
