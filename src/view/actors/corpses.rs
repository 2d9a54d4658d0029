//! What lies on the ground: corpses, pickups, and the parked dead of the graveyard.

use super::frame::Frame;
use super::layers::Layers;
use super::noise::Luck;
use crate::sim::{DT, Fall};
use glam::{IVec2, Vec2, vec2};
use std::f32::consts::PI;

const TUMBLE_SECONDS: f32 = 0.3;
/// The dead dim over this many seconds, so that the living stand out against them.
const COOLING_SECONDS: f32 = 3.0;
/// A pickup blinks for its last seconds.
const LAST_CALL: f32 = 4.0;
const MOST_GLOWING_PICKUPS: usize = 150;

pub fn draw(frame: &Frame, layers: &mut Layers) {
    corpses(frame, layers);
    pickups(frame, layers);
    graveyard(frame, layers);
}

fn corpses(frame: &Frame, layers: &mut Layers) {
    let corpses = &frame.world.corpses;
    // The table is a ring, and the newest lie on top.
    let oldest = corpses.number.partition_point(|number| Some(number) >= corpses.number.first());
    for row in (oldest..corpses.len()).chain(0..oldest).filter(|&row| frame.sees(corpses.at[row])) {
        let (heading, since) = (corpses.heading[row], frame.since(corpses.died_at[row]));
        let is_face_down = corpses.fall[row] == Fall::FaceDown;
        let picture = frame.wardrobe[corpses.kind[row]].corpses[usize::from(is_face_down)];
        let lie = Luck::of(IVec2::splat(corpses.number[row] as i32), 9).between(-0.3, 0.3)
            + 0.25 * heading.y * heading.x.signum();
        let shade = (255.0 - 30.0 * (since / COOLING_SECONDS).min(1.0)) as u8;
        let corpse = picture.moved_to(corpses.at[row]).mirrored((heading.x < 0.0) == is_face_down).tinted([shade; 3]);
        if since >= TUMBLE_SECONDS {
            layers.floor.push(corpse.turned(lie));
        } else {
            let left = 1.0 - since / TUMBLE_SECONDS;
            let in_the_air = corpse.moved_to(corpse.at - Vec2::Y * 0.32 * libm::sinf(left * PI));
            let flash = if frame.options.flashes { (left * 3.0 - 1.9).max(0.0) } else { 0.0 };
            let tumbling =
                in_the_air.turned(lie - 1.3 * left * left * heading.x.signum()).flashed(flash).unlit(0.35 * left);
            layers.props.push((corpse.at.y, tumbling));
        }
    }
}

fn pickups(frame: &Frame, layers: &mut Layers) {
    let pickups = &frame.world.pickups;
    for (nth, row) in (0..pickups.len()).filter(|&row| frame.sees(pickups.at[row])).enumerate() {
        let (at, look) = (pickups.at[row], &frame.level[pickups.kind[row]].look);
        let left = pickups.gone_at[row].saturating_sub(frame.world.clock) as f32 * DT;
        let age = frame.level[pickups.kind[row]].lasts - left;
        let opacity = if left < LAST_CALL { 0.6 + 0.4 * frame.wave(2.5, 0.0) } else { 1.0 };
        let bounce = 0.6 * libm::sinf((age / 0.35).clamp(0.0, 1.0) * PI);
        let height = 0.14 + 0.05 * frame.wave(0.9, pickups.gone_at[row] as f32 % 7.0) + bounce;
        layers
            .props
            .push((at.y, frame.wardrobe[pickups.kind[row]].moved_to(at - Vec2::Y * height).faded(opacity).unlit(1.0)));
        if nth < MOST_GLOWING_PICKUPS {
            let (colour, radius) = look.light.map_or((frame.palette.gold, 0.9), |light| (light.color, light.radius));
            layers.floor.push(frame.stock.shadow.at(at + Vec2::Y * 0.18).sized(vec2(0.45, 0.2)));
            layers.lights.push(frame.light(at, radius, colour, 0.6 * opacity));
        }
    }
}

/// Only the profiler's camera comes here.
fn graveyard(frame: &Frame, layers: &mut Layers) {
    let parked = || frame.world.graveyard.parked();
    // It is up and to the left of the map, so a camera that follows play need not look through it.
    if frame.camera.is_free() && frame.seen.min.cmplt(Vec2::ZERO).all() {
        let in_view = parked().filter(|&(_, at)| frame.sees(at));
        layers.floor.extend(in_view.map(|(kind, at)| frame.wardrobe[kind].corpses[0].moved_to(at).unlit(1.0)));
    }
}
