//! Draws corpses, and the dead actors that are parked outside the map for reuse.

use crate::sim::{CorpsePose, GRAVEYARD_CORNER};
use crate::view::frame::Frame;
use crate::view::noise::TileRng;
use crate::view::palette::HALO;
use crate::view::render::Layers;
use glam::{IVec2, Vec2};
use std::f32::consts::PI;

const TUMBLE_SECONDS: f32 = 0.3;
/// The dead dim over this many seconds, so that the living stand out against them.
const DIM_SECONDS: f32 = 3.0;
const MAX_TRAILS: usize = 60;

pub fn draw_corpses(frame: &Frame, layers: &mut Layers) {
    let corpses = &frame.world.corpses;
    draw_bowling_trails(frame, layers);
    // The newest lie on top.
    for row in corpses.oldest_first().filter(|&row| frame.in_view(corpses.at[row]) && !corpses.is_gone[row]) {
        let (heading, since) = (corpses.heading[row], frame.since(corpses.died_at[row]));
        let is_face_down = corpses.pose[row] == CorpsePose::FaceDown;
        let picture = frame.sprite_sets[corpses.kind[row]].corpses[usize::from(is_face_down)];
        let rest_angle = TileRng::of(IVec2::splat(corpses.number[row] as i32), 9).between(-0.3, 0.3)
            + 0.25 * heading.y * heading.x.signum();
        let shade = (255.0 - 30.0 * (since / DIM_SECONDS).min(1.0)) as u8;
        let corpse = picture.moved_to(corpses.at[row]).mirrored((heading.x < 0.0) == is_face_down).tinted([shade; 3]);
        if since >= TUMBLE_SECONDS {
            layers.floor.push(corpse.turned_further(rest_angle));
        } else {
            let left = 1.0 - since / TUMBLE_SECONDS;
            let in_the_air = corpse.moved_to(corpse.at - Vec2::Y * 0.32 * libm::sinf(left * PI));
            let flash = if frame.options.flashes { (left * 3.0 - 1.9).max(0.0) } else { 0.0 };
            let tumbling = in_the_air
                .turned_further(rest_angle - 1.3 * left * left * heading.x.signum())
                .flashed(flash)
                .unlit(0.35 * left);
            layers.props.push((corpse.at.y, tumbling));
        }
    }
}

/// A corpse that will hurt whoever it meets leaves a streak, for as long as that lasts.
fn draw_bowling_trails(frame: &Frame, layers: &mut Layers) {
    let corpses = &frame.world.corpses;
    let rows = frame.world.bowls.corpse.iter().map(|number| (number % u64::from(frame.level.rules.corpses)) as usize);
    for row in rows.filter(|&row| frame.in_view(corpses.at[row])).take(MAX_TRAILS) {
        let (at, heading, since) = (corpses.at[row], corpses.heading[row], frame.since(corpses.died_at[row]));
        let (tail, strength) = (at - heading * (since * 9.0).min(1.8), 1.2 - 1.5 * since);
        layers.floor.push(frame.atlas.glow.between(tail, at + heading * 0.8, 1.1).flat(HALO, 0.6 * strength).glowing());
        let lines = [-0.2, 0.0, 0.2].map(|side| heading.perp() * side);
        layers.floor.extend(lines.map(|side| frame.line(tail + side, at + side, 0.035).flat(HALO, 0.7 * strength)));
    }
}

/// Only the profiler's camera comes here.
pub fn draw_graveyard(frame: &Frame, layers: &mut Layers) {
    let parked = || frame.world.graveyard.parked();
    // A camera that follows play never reaches it, and so skips the scan.
    if frame.camera.is_free() && frame.cull_area.min.cmple(GRAVEYARD_CORNER).all() {
        let in_view = parked().filter(|&(_, at)| frame.in_view(at));
        layers.floor.extend(in_view.map(|(kind, at)| frame.sprite_sets[kind].corpses[0].moved_to(at).unlit(1.0)));
    }
}
