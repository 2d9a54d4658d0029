//! Each player's crosshair and aim line, which turns to a warning when a shot could hurt a hostage or a warden.

use crate::content::{Components, Weapon};
use crate::sim::{RayHit, Sim, gun_range};
use crate::view::frame::Frame;
use crate::view::palette::{HALO, Rgb};
use crate::view::render::Layers;
use glam::Vec2;

/// A hostage this near to the line of fire, in tiles, counts as on it.
const TOO_CLOSE: f32 = 0.15;

pub fn draw_aim_line(frame: &Frame, layers: &mut Layers) {
    for (player, cursor) in frame.marks.each_cursor() {
        if let Some((aim, row)) = cursor.aim.zip(frame.world.warden_row(player)) {
            let colour = if frame.world.players.len() > 1 { frame.colour_of(player) } else { HALO };
            draw_one(frame, row, aim, colour, layers);
        }
    }
}

fn draw_one(frame: &Frame, row: usize, aim: Vec2, own_colour: Rgb, layers: &mut Layers) {
    let (from, weapon, mut colour) = (frame.position_of(row), frame.weapon_of(row), own_colour);
    let way = (aim - from).normalize_or(frame.world.actors.body.facing[row]);
    if let Some(weapon) = weapon.map(|weapon| &frame.level[weapon]) {
        let boost = frame.sim.boost(row);
        let reach = weapon.flight_distance(&boost);
        let query = frame.sim.physics().query();
        let hit = query.sweep(from, way, reach, |_| Vec2::ZERO, |other, _| other == row);
        if let Some(hostage) = endangered_hostage(frame.sim, weapon, from, way, reach, hit) {
            colour = frame.palette.bad;
            let at = frame.position_of(hostage);
            let end = from + way * (at - from).dot(way).max(0.7);
            layers.overlay.push(frame.line(from + way * 0.7, end, 0.2).flat(colour, 0.22));
            layers.overlay.push(frame.line(from + way * 0.7, end, 0.06).tinted(colour));
            layers
                .overlay
                .extend(frame.circle(at, 0.68 + 0.05 * frame.sine(2.5, 0.0), 0.07).map(|side| side.tinted(colour)));
            layers.overlay.push(frame.atlas.alert.at(frame.head_of(hostage) - Vec2::Y * 0.6).scaled(1.3));
        } else if let Some(friend) =
            hit.and_then(RayHit::row).filter(|&it| frame.world.actors.tags.has(it, Components::CONTROL))
        {
            colour = frame.palette.warning;
            let length = (frame.position_of(friend) - from).dot(way).max(0.7);
            layers.overlay.push(frame.line(from + way * 0.7, from + way * length, 0.05).flat(colour, 0.8));
        } else {
            let length = hit.map_or(reach, |hit| hit.distance).min(gun_range(weapon, &boost)).min(30.0);
            let dash = |along: f32| frame.line(from + way * along, from + way * (along + 0.16), 0.04);
            let starts = (2..).map(|dash| dash as f32 * 0.42).take_while(|&along| along + 0.16 < length);
            layers.overlay.extend(starts.map(|along| dash(along).flat(own_colour, 0.6 - 0.4 * along / length)));
        }
    }
    let radius = frame.pixels(13.0).max(0.36);
    layers.overlay.push(frame.atlas.crosshair.around(aim, radius).tinted(colour));
}

/// The nearest hostage that a shot could hurt: in its cone with no wall between, or in its blast.
/// A body in front does not make a hostage safe, for it may be dead by the next bullet.
fn endangered_hostage(
    sim: &Sim,
    weapon: &Weapon,
    from: Vec2,
    way: Vec2,
    reach: f32,
    hit: Option<RayHit>,
) -> Option<usize> {
    let (world, query) = (sim.world(), sim.physics().query());
    let widening = libm::tanf((weapon.spread.min(170.0) / 2.0).to_radians());
    let (clear, struck) = (hit.map_or(reach, |hit| hit.distance), hit.and_then(RayHit::row));
    let impact = from + way * (clear - 0.05);
    let is_at_risk = |&row: &usize| {
        let (at, radius) = (world.actors.body.at[row], world.actors.body.radius[row] + TOO_CLOSE);
        let (along, across) = ((at - from).dot(way), (at - from).perp_dot(way).abs());
        let in_cone = along > 0.0 && along < reach + radius && across < radius + along * widening;
        let in_blast = weapon.splash > 0.0 && clear < reach && at.distance(impact) < weapon.splash + radius;
        let nearest_part = at + (from + way * along - at).clamp_length_max(world.actors.body.radius[row]);
        (in_cone && !query.wall_between(from, nearest_part))
            || (in_blast && query.sees(impact, at, [struck, Some(row)]))
    };
    let hostages = world.counts.hostages.iter().filter_map(|&id| world.actors.row(id));
    let distance = |row: usize| world.actors.body.at[row].distance_squared(from);
    hostages.filter(is_at_risk).min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
}
