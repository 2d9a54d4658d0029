//! The window's picture and sound, as the player's settings want them.

use super::playing::WorldView;
use super::save::{Settings, fraction};
use super::ui::Cue;
use crate::audio::Audio;
use crate::content::{Area, Pack};
use crate::sim::Sim;
use crate::view::{Marks, Options, View};
use glam::Vec2;
use std::sync::Arc;

pub struct Output {
    pub view: View,
    sound: Audio,
    options: Options,
}

impl Output {
    /// Needs the window to be open.
    pub fn open() -> Self {
        Self { view: View::new(), sound: Audio::new(), options: Options::default() }
    }

    pub fn follow_settings(&mut self, settings: &Settings) {
        self.options =
            Options { shake: fraction(settings.shake), flashes: settings.flashes, colour_blind: settings.colour_blind };
    }

    pub fn update_sound(&mut self, settings: &Settings, cue: Option<Cue>, dt: f32) {
        let [effects, music] =
            [settings.effects, settings.music].map(|part| fraction(part) * fraction(settings.volume));
        self.sound.set_volumes(effects, music);
        match cue {
            Some(Cue::Move | Cue::Back) => self.sound.play("ui_move", 0.7),
            Some(Cue::Confirm) => self.sound.play("ui_accept", 0.8),
            Some(Cue::Refuse) => self.sound.play("ui_deny", 0.8),
            Some(Cue::Feat) => self.sound.play("feat", 1.0),
            None => {}
        }
        self.sound.update(dt);
    }
}

impl WorldView for Output {
    fn use_packs(&mut self, world: Option<&Arc<Pack>>, screen: Option<&Arc<Pack>>) {
        self.view.use_packs(world, screen);
        self.sound.use_pack(world);
    }

    fn enter(&mut self, sim: &Sim) {
        self.view.enter(sim);
    }

    fn observe(&mut self, sim: &Sim) {
        self.view.observe(sim);
    }

    fn take_hit_stop(&mut self) -> f32 {
        self.view.take_hit_stop()
    }

    fn draw(&mut self, sim: &Sim, blend: f32, passed: f32, marks: &Marks) {
        self.view.draw(sim, blend, passed, &self.options, marks);
    }

    fn play_sounds(&mut self, sim: &Sim) {
        self.view.play_sounds(sim, &mut self.sound);
    }

    fn set_music_intensity(&mut self, intensity: f32) {
        self.sound.set_intensity(intensity);
    }

    fn follow_player(&mut self) {
        self.view.camera.follow();
    }

    fn frame_area(&mut self, area: Area) {
        self.view.camera.frame(area);
    }

    fn to_world(&self, pixel: Vec2) -> Vec2 {
        self.view.camera.to_world(pixel)
    }

    fn visible(&self) -> Area {
        self.view.camera.visible()
    }
}
