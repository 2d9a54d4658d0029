//! Finds the enemies near a place.

use crate::sim::Sim;
use glam::Vec2;

pub fn nearest_enemy(sim: &Sim, from: Vec2, range: f32) -> Option<Vec2> {
    enemies_near(sim, from, range).min_by(|a, b| a.distance_squared(from).total_cmp(&b.distance_squared(from)))
}

pub fn enemies_near(sim: &Sim, from: Vec2, range: f32) -> impl Iterator<Item = Vec2> {
    let (level, mut places) = (sim.level(), Vec::new());
    let note = |row, _| places.push(sim.world().actors.body.at[row]);
    sim.physics().query().each_in_range(level.hostile_factions(), from, range, note);
    places.into_iter()
}
