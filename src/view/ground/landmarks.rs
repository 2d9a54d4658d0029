//! What a level places beside its map: graves at the spawners, arches at the ends of routes, gates, plates and zones.

use super::gates::Gateway;
use super::lamp::{Lamp, draw_lamp};
use super::plates::Plate;
use crate::content::{Action, Area, Level, Zone, ZoneRole};
use crate::map::tile_of;
use crate::view::frame::Frame;
use crate::view::noise::TileRng;
use crate::view::palette::{HEX, LANTERN, Rgb};
use crate::view::render::{Layers, Picture, Sprite};
use glam::{Vec2, vec2};

/// An area spawner gets a grave for about this many of its tiles.
const TILES_PER_GRAVE: f32 = 9.0;
const MAX_GRAVES_PER_SPAWNER: f32 = 40.0;

pub struct Landmarks {
    graves: Vec<Vec2>,
    exits: Vec<Vec2>,
    gateways: Vec<Gateway>,
    pub plates: Vec<Plate>,
}

impl Landmarks {
    pub fn of(level: &Level) -> Self {
        let mut graves = Vec::new();
        // By spawner: whether hostiles use it, if anyone does. One that only friends use is no grave.
        let mut used_by_hostiles = vec![None; level.spawners.len()];
        for group in &level.groups {
            *used_by_hostiles[group.from.index()].get_or_insert(false) |= level.is_hostile_group(group);
        }
        // Nor is one that only actions use, which would give an ambush away.
        let of_kinds = level.kinds.iter().flat_map(|kind| kind.actions());
        for action in level.trigger_actions().chain(level.buff_actions()).chain(of_kinds) {
            if let Action::Spawn { at: Some(spawner), .. } = action {
                used_by_hostiles[spawner.index()].get_or_insert(false);
            }
        }
        for (spawner, _) in level.spawners.iter().zip(used_by_hostiles).filter(|&(_, hostile)| hostile != Some(false)) {
            let chance = (1.0 / TILES_PER_GRAVE).min(MAX_GRAVES_PER_SPAWNER / spawner.floor.len() as f32);
            let scattered = spawner.floor.iter().map(|part| part.centre()).filter(|at| at.distance(spawner.at) > 1.5);
            graves.extend(scattered.filter(|&at| TileRng::of(tile_of(at), 8).chance(chance)).chain([spawner.at]));
        }
        let hostiles = level.groups.iter().filter(|group| level.is_hostile_group(group));
        let exits = hostiles.flat_map(|group| level.exit_points(group));
        Self {
            graves: one_per_tile(graves),
            exits: one_per_tile(exits.collect()),
            gateways: Gateway::all_of(level),
            plates: Plate::all_of(level),
        }
    }

    pub fn draw(&self, frame: &Frame, layers: &mut Layers) {
        frame.level.zones.iter().for_each(|zone| draw_zone(zone, frame, layers));
        self.plates.iter().for_each(|plate| draw_plate(plate, frame, layers));
        self.gateways.iter().enumerate().for_each(|(index, gateway)| gateway.draw(index, frame, layers));
        for &at in self.graves.iter().filter(|&&at| frame.in_view(at)) {
            layers.ground.push(frame.atlas.grave.at(at));
            layers.lights.push(frame.light(at, 2.8, HEX, 0.55 + 0.12 * frame.sine(0.4, at.x + at.y)));
        }
        for &at in self.exits.iter().filter(|&&at| frame.circle_in_view(at, 4.0)) {
            layers.add_prop(frame.atlas.gate.at(at));
            draw_lamp(&Lamp { at, radius: 5.0, colour: LANTERN, flame: None }, frame, layers);
        }
    }
}

fn one_per_tile(mut points: Vec<Vec2>) -> Vec<Vec2> {
    points.sort_by_key(|&at| tile_of(at).to_array());
    points.dedup_by_key(|at| tile_of(*at));
    points
}

fn draw_zone(zone: &Zone, frame: &Frame, layers: &mut Layers) {
    let Zone { area, does } = *zone;
    let (emblem, colour) = match does {
        ZoneRole::Rescue => (&frame.atlas.rescue_circle, frame.palette.gold),
        ZoneRole::RestartWave => (&frame.atlas.restart_rune, frame.palette.friend),
        ZoneRole::NoBuild if frame.marks.each_cursor().any(|(_, cursor)| cursor.build.is_some()) => {
            return shade(area, frame.palette.bad, 0.16, frame, layers);
        }
        ZoneRole::NoBuild => return,
    };
    mark(area, emblem, colour, frame, layers);
}

fn draw_plate(plate: &Plate, frame: &Frame, layers: &mut Layers) {
    let Plate { area, wins, .. } = *plate;
    if !frame.circle_in_view(area.centre(), area.min.distance(area.max)) {
        return;
    }
    let (emblem, colour) =
        if wins { (&frame.atlas.goal_mark, frame.palette.gold) } else { (&frame.atlas.plate, frame.palette.warning) };
    if plate.is_spent(frame.sim) || plate.is_pressed(frame.sim) {
        layers.floor.push(fitted(emblem, area).scaled(0.94).tinted([150; 3]));
    } else {
        mark(area, emblem, colour, frame, layers);
    }
}

fn emblem_width(area: Area) -> f32 {
    (area.max - area.min).min_element().clamp(0.8, 4.0)
}

fn fitted(emblem: &Picture, area: Area) -> Sprite {
    emblem.at(area.centre()).scaled(emblem_width(area) * 0.92 / emblem.size.x)
}

/// A glowing emblem, and the outline of an area that is larger than it.
fn mark(area: Area, emblem: &Picture, colour: Rgb, frame: &Frame, layers: &mut Layers) {
    let (at, width) = (area.centre(), emblem_width(area));
    let pulse = 0.8 + 0.2 * frame.sine(0.5, 0.0);
    if (area.max - area.min).max_element() > 1.5 {
        shade(area, colour, 0.06 * pulse, frame, layers);
    }
    layers.floor.push(fitted(emblem, area).faded(pulse).unlit(1.0));
    layers.lights.push(frame.light(at, width + 1.5, colour, 0.4 * pulse));
}

/// Tints the part of an area that is in view, and outlines it.
fn shade(area: Area, colour: Rgb, opacity: f32, frame: &Frame, layers: &mut Layers) {
    let (min, max) = (area.min.max(frame.cull_area.min), area.max.min(frame.cull_area.max));
    if min.cmplt(max).all() {
        layers.floor.push(frame.atlas.white.at(min.midpoint(max)).sized(max - min).flat(colour, opacity));
        let corners = [min, vec2(max.x, min.y), max, vec2(min.x, max.y), min];
        let dashes = corners.windows(2).flat_map(|side| frame.dashes(side[0], side[1], 0.05));
        layers.floor.extend(dashes.map(|dash| dash.flat(colour, 0.4)));
    }
}
