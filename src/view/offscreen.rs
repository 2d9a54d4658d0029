//! Does all of a frame's work that needs no window, for `bench --frames`.

use super::assets::Pictures;
use super::camera::Camera;
use super::marks::Marks;
use super::options::Options;
use super::scene::Scene;
use crate::content::Area;
use crate::sim::{DT, Sim};
use glam::{Vec2, vec2};

const SCREEN: Vec2 = vec2(1920.0, 1080.0);

/// Its camera holds the whole map, so nothing is culled.
pub struct Offscreen {
    scene: Scene,
    camera: Camera,
}

impl Offscreen {
    pub fn of(sim: &Sim) -> Self {
        let mut camera = Camera::new(SCREEN, 1.0);
        camera.frame(Area { min: Vec2::ZERO, max: sim.level().map.size().as_vec2() });
        Self { scene: Scene::of(sim.level(), Pictures::BAKED), camera }
    }

    pub fn observe(&mut self, sim: &Sim) {
        self.scene.sounds.clear();
        self.scene.observe(sim, &mut self.camera);
    }

    pub fn compose(&mut self, sim: &Sim) {
        self.scene.compose(sim, &mut self.camera, 0.5, DT, &Options::default(), &Marks::default());
    }
}
