//! Lines of fire: the warden's aim, which warns of a hostage, and the amber line of a gun that holds fire.

use super::figures::weapon_of;
use super::frame::Frame;
use super::layers::Layers;
use super::palette::{HALO, INK, Rgb};
use crate::content::Weapon;
use crate::sim::{Status, Trigger};
use glam::{Vec2, vec2};

const MOST_GUN_LINES: usize = 120;
/// A hostage this near to the line of fire, in tiles, counts as on it.
const TOO_CLOSE: f32 = 0.15;
/// How far past its range a round may fly.
const OVERFLIGHT: f32 = 1.5;

pub fn draw(frame: &Frame, layers: &mut Layers) {
    if frame.is_close() {
        guns(frame, layers);
    }
    if let Some((aim, row)) = frame.marks.aim.zip(frame.world.warden_row()) {
        aim_line(frame, row, aim, layers);
    }
}

fn guns(frame: &Frame, layers: &mut Layers) {
    let (guns, actors, directory) = (&frame.world.guns, &frame.world.actors, &frame.world.directory);
    let owners = (0..guns.len()).filter_map(|gun| Some((gun, directory.row(guns.owner[gun])?)));
    let at_work =
        owners.filter(|&(gun, row)| guns.trigger[gun] != Trigger::Idle && frame.sees_within(actors.at[row], 8.0));
    for (gun, row) in at_work.take(MOST_GUN_LINES) {
        let from = frame.place_of(row) + frame.wardrobe[actors.kind[row]].seat(guns.aim[gun]);
        let target = guns.target[gun].and_then(|id| directory.row(id));
        let is_hostile = actors.status[row].contains(Status::HOSTILE);
        match (guns.trigger[gun], target) {
            (Trigger::Held(friend), _) if !is_hostile => {
                if let Some(friend) = directory.row(friend) {
                    held_fire(frame, row, from, friend, layers);
                }
            }
            // A hostile shows its aim, so that its shot can be dodged.
            (_, Some(target)) if is_hostile && Some(target) == frame.world.warden_row() => {
                let line = frame.line(from + guns.aim[gun] * 0.6, from + guns.aim[gun] * 2.6, 0.03);
                layers.signs.push(line.inked(frame.palette.hostile, 0.45));
            }
            (_, Some(target)) if frame.marks.selected == Some(actors.id[row]) => {
                layers.signs.extend(
                    frame.dashes(from, frame.place_of(target), 0.04).map(|dash| dash.inked(frame.palette.friend, 0.7)),
                );
            }
            _ => {}
        }
    }
}

fn held_fire(frame: &Frame, row: usize, from: Vec2, friend: usize, layers: &mut Layers) {
    let (amber, at) = (frame.palette.warning, frame.place_of(friend));
    let way = (at - from).normalize_or(Vec2::X);
    let end = at - way * (frame.world.actors.radius[friend] + 0.22);
    layers.signs.push(frame.line(from, end, 0.16).inked(amber, 0.16));
    layers.signs.extend(frame.dashes(from, end, 0.06).map(|dash| dash.tinted(amber)));
    layers.signs.push(frame.line(end - way.perp() * 0.26, end + way.perp() * 0.26, 0.09).tinted(amber));
    // A pause sign over the gun.
    let badge = frame.head_of(row) - Vec2::Y * 0.26;
    layers.signs.push(frame.stock.disc.round(badge, 0.22).tinted(INK));
    layers.signs.push(frame.stock.disc.round(badge, 0.185).tinted(amber));
    layers
        .signs
        .extend([-0.055, 0.055].map(|x| frame.stock.white.at(badge + Vec2::X * x).sized(vec2(0.06, 0.19)).tinted(INK)));
}

fn aim_line(frame: &Frame, row: usize, aim: Vec2, layers: &mut Layers) {
    let from = frame.place_of(row);
    let way = (aim - from).normalize_or(frame.world.actors.facing[row]);
    let mut colour: Rgb = HALO;
    if let Some(weapon) = weapon_of(frame, row).map(|weapon| &frame.level[weapon]) {
        let reach = OVERFLIGHT * weapon.range * frame.sim.boost(row).range;
        let caster = frame.sim.physics().caster(frame.level);
        let clear = caster.sweep(from, way, reach, |other, _| other == row).map_or(reach, |cast| cast.distance);
        if let Some(hostage) = endangered(frame, weapon, from, way, reach, clear) {
            colour = frame.palette.bad;
            let at = frame.place_of(hostage);
            let end = from + way * (at - from).dot(way).max(0.7);
            layers.signs.push(frame.line(from + way * 0.7, end, 0.2).inked(colour, 0.22));
            layers.signs.push(frame.line(from + way * 0.7, end, 0.06).tinted(colour));
            layers
                .signs
                .extend(frame.circle(at, 0.68 + 0.05 * frame.wave(2.5, 0.0), 0.07).map(|side| side.tinted(colour)));
            layers.signs.push(frame.stock.alert.at(frame.head_of(hostage) - Vec2::Y * 0.6).scaled(1.3));
        } else {
            let length = clear.min(weapon.range).min(30.0);
            let dash = |along: f32| frame.line(from + way * along, from + way * (along + 0.16), 0.04);
            let starts = (2..).map(|dash| dash as f32 * 0.42).take_while(|&along| along + 0.16 < length);
            layers.signs.extend(starts.map(|along| dash(along).inked(HALO, 0.6 - 0.4 * along / length)));
        }
    }
    let radius = frame.pixels(13.0).max(0.36);

    layers.signs.push(frame.stock.crosshair.round(aim, radius).tinted(colour));
}

/// The nearest hostage that a shot could hurt: in its cone with no wall between, or in its blast.
/// A body in front does not make a hostage safe, for it may be dead by the next round.
fn endangered(frame: &Frame, weapon: &Weapon, from: Vec2, way: Vec2, reach: f32, clear: f32) -> Option<usize> {
    let (world, caster) = (frame.world, frame.sim.physics().caster(frame.level));
    let widening = libm::tanf((weapon.spread.min(170.0) / 2.0).to_radians());
    let impact = from + way * (clear - 0.05);
    let is_at_risk = |&row: &usize| {
        let (at, radius) = (world.actors.at[row], world.actors.radius[row] + TOO_CLOSE);
        let (along, across) = ((at - from).dot(way), (at - from).perp_dot(way).abs());
        let in_cone = along > 0.0 && along < reach + radius && across < radius + along * widening;
        let in_blast = weapon.splash > 0.0 && clear < reach && at.distance(impact) < weapon.splash + radius;
        let nearest_part = at + (from + way * along - at).clamp_length_max(world.actors.radius[row]);
        (in_cone && !caster.wall_between(from, nearest_part)) || (in_blast && !caster.wall_between(impact, at))
    };
    let hostages = world.census.hostages.iter().filter_map(|&id| world.directory.row(id));
    let distance = |row: usize| world.actors.at[row].distance_squared(from);
    hostages.filter(is_at_risk).min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
}
