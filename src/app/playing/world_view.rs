//! What the screens need of whatever shows and sounds the world. The window has the real one, and tests a stand-in.

use crate::content::{Area, Pack};
use crate::sim::Sim;
use crate::view::Marks;
use glam::Vec2;
use std::sync::Arc;

pub trait WorldView {
    /// Says, in each frame, whose pictures and sounds the world has, and whose the screen on top. `None` is the game's.
    fn use_packs(&mut self, world: Option<&Arc<Pack>>, screen: Option<&Arc<Pack>>);

    /// Starts afresh on a simulation that is new, reloaded or wound to another time.
    fn enter(&mut self, sim: &Sim);

    /// Takes in the events of the tick that has just run.
    fn observe(&mut self, sim: &Sim);

    /// Seconds for which the simulation should hold, to let a great blow land.
    fn take_hit_stop(&mut self) -> f32;

    /// `blend` goes from the tick before (0) to the last (1), and `passed` is in game seconds.
    fn draw(&mut self, sim: &Sim, blend: f32, passed: f32, marks: &Marks);

    /// Plays the sounds of the ticks observed since the last call, and has the music follow the fight.
    fn play_sounds(&mut self, sim: &Sim);

    /// For a world that is seen and not heard. From 0 to 1.
    fn set_music_intensity(&mut self, intensity: f32);

    fn follow_player(&mut self);

    fn frame_area(&mut self, area: Area);

    fn to_world(&self, pixel: Vec2) -> Vec2;

    fn visible(&self) -> Area;
}
