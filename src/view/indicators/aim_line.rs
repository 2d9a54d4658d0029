//! The player's crosshair and aim line, which turns to a warning when a shot could hurt a hostage.

use crate::view::frame::Frame;
use crate::view::palette::{HALO, Rgb};
use crate::view::player::LocalPlayer;
use crate::view::render::Layers;
use crate::view::rules;
use glam::Vec2;

pub fn draw_aim_line(frame: &Frame, layers: &mut Layers) {
    let Some((aim, LocalPlayer { row, weapon, .. })) = frame.marks.aim.zip(frame.player) else { return };
    let from = frame.position_of(row);
    let way = (aim - from).normalize_or(frame.world.actors.body.facing[row]);
    let mut colour: Rgb = HALO;
    if let Some(weapon) = weapon.map(|weapon| &frame.level[weapon]) {
        let reach = rules::bullet_reach(weapon, &frame.sim.boost(row));
        let caster = frame.sim.physics().query();
        let clear = caster.sweep(from, way, reach, |other, _| other == row).map_or(reach, |cast| cast.distance);
        if let Some(hostage) = rules::endangered_hostage(frame.sim, weapon, from, way, reach, clear) {
            colour = frame.palette.bad;
            let at = frame.position_of(hostage);
            let end = from + way * (at - from).dot(way).max(0.7);
            layers.overlay.push(frame.line(from + way * 0.7, end, 0.2).flat(colour, 0.22));
            layers.overlay.push(frame.line(from + way * 0.7, end, 0.06).tinted(colour));
            layers
                .overlay
                .extend(frame.circle(at, 0.68 + 0.05 * frame.sine(2.5, 0.0), 0.07).map(|side| side.tinted(colour)));
            layers.overlay.push(frame.atlas.alert.at(frame.head_of(hostage) - Vec2::Y * 0.6).scaled(1.3));
        } else {
            let length = clear.min(weapon.range).min(30.0);
            let dash = |along: f32| frame.line(from + way * along, from + way * (along + 0.16), 0.04);
            let starts = (2..).map(|dash| dash as f32 * 0.42).take_while(|&along| along + 0.16 < length);
            layers.overlay.extend(starts.map(|along| dash(along).flat(HALO, 0.6 - 0.4 * along / length)));
        }
    }
    let radius = frame.pixels(13.0).max(0.36);
    layers.overlay.push(frame.atlas.crosshair.around(aim, radius).tinted(colour));
}
