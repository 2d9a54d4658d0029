//! Makes routes of polylines and spawners of points, and accounts for every object that is neither.

use super::draft::Draft;
use super::model::{Leaf, Object, Pixel, TiledMap};
use super::walls::WallMap;
use crate::content::diagnostics::quote;
use crate::map::{Map, centre_of, tile_of};
use glam::{DVec2, Vec2, dvec2, ivec2};
use std::collections::{BTreeMap, BTreeSet};

/// How many tiles into a wall a point may lie and still be moved out of it.
const NUDGE: i32 = 2;

pub fn gather(tiled: &TiledMap, wall_map: &WallMap, warnings: &mut Vec<String>) -> Draft {
    let mut draft = Draft::default();
    let (mut route_names, mut spawner_names) = (Namer::default(), Namer::default());
    if tiled.properties.is_some() {
        warnings.push("dropped the map's custom properties".into());
    }
    for Leaf { layer, offset, .. } in tiled.leaves(&[]) {
        let mut dropped = BTreeMap::new();
        let mut drop = |what| *dropped.entry(what).or_insert(0) += 1;
        let with_properties = layer.objects.iter().map(|object| &object.properties).chain([&layer.properties]);
        with_properties.flatten().for_each(|_| drop("sets of custom properties"));
        for object in &layer.objects {
            let in_tiles = |&Pixel { x, y }: &Pixel| {
                let pixel = offset
                    + dvec2(object.x, object.y)
                    + DVec2::from_angle(object.rotation.unwrap_or(0.0).to_radians()).rotate(dvec2(x, y));
                (pixel / dvec2(tiled.tilewidth, tiled.tileheight) - wall_map.origin).as_vec2()
            };
            if let Some(pixels) = &object.polyline {
                let name = route_names.name(&object.name, "route");
                let points = snap_to_floor(
                    &wall_map.map,
                    pixels.iter().map(in_tiles),
                    2,
                    &format!("the route {}", quote(&name)),
                    warnings,
                );
                draft.routes.extend(points.map(|points| (name, points)));
            } else if let Some(shape) = unusable_shape(object) {
                drop(shape);
            } else {
                let name = spawner_names.name(&object.name, "spawner");
                let at = [in_tiles(&Pixel { x: 0.0, y: 0.0 })].into_iter();
                let points = snap_to_floor(&wall_map.map, at, 1, &format!("the spawner {}", quote(&name)), warnings);
                draft.spawners.extend(points.map(|points| (name, points[0])));
            }
        }
        if !dropped.is_empty() {
            let list: Vec<_> = dropped.iter().map(|(what, count)| format!("{what} ({count})")).collect();
            warnings.push(format!("dropped from the layer {}: {}", quote(&layer.name), list.join(", ")));
        }
        match layer.kind.as_str() {
            "tilelayer" | "objectgroup" => {}
            "imagelayer" => warnings.push(format!("dropped the image layer {}", quote(&layer.name))),
            other => warnings.push(format!("dropped the layer {}, whose type is {}", quote(&layer.name), quote(other))),
        }
    }
    draft
}

/// What an object is, unless it is a point. Before Tiled had points, people used rectangles of no size.
fn unusable_shape(object: &Object) -> Option<&'static str> {
    let shapes = [
        ("tile objects", object.gid.is_some()),
        ("polygons", object.polygon.is_some()),
        ("ellipses", object.ellipse),
        ("texts", object.text.is_some()),
        ("objects whose template could not be read", object.template.is_some()),
        ("rectangles", object.width != 0.0 || object.height != 0.0),
    ];
    shapes.into_iter().find_map(|(shape, is_it)| (is_it && !object.point).then_some(shape))
}

/// Puts each point on the floor, or gives up on them all; a warning says which.
fn snap_to_floor(
    map: &Map,
    drawn: impl Iterator<Item = Vec2>,
    least: usize,
    what: &str,
    warnings: &mut Vec<String>,
) -> Option<Vec<Vec2>> {
    // Three decimals are finer than a pixel, and read better.
    let drawn: Vec<_> = drawn.map(|at| (at * 1000.0).round() / 1000.0 + 0.0).collect();
    let points: Result<Vec<_>, _> = drawn.iter().map(|&at| floor_near(map, at).ok_or(at)).collect();
    let cause = match points {
        Err(at) => format!("there is no floor near {at}"),
        Ok(points) if points.len() < least => "it has too few points".into(),
        Ok(points) if !points.iter().all(|&at| map.connected(at, points[0])) => "walls leave no way along it".into(),
        Ok(points) => {
            for (from, to) in drawn.iter().zip(&points).filter(|(from, to)| from != to) {
                warnings.push(format!("moved a point of {what} onto the floor, from {from} to {to}"));
            }
            return Some(points);
        }
    };
    warnings.push(format!("dropped {what}: {cause}"));
    None
}

fn floor_near(map: &Map, at: Vec2) -> Option<Vec2> {
    if !at.is_finite() {
        return None;
    }
    // People often start a road off the edge of the map.
    let inside = at.clamp(Vec2::ZERO, map.size().as_vec2() - 0.001);
    if inside == at && map.is_floor(tile_of(at)) {
        return Some(at);
    }
    let around = (-NUDGE..=NUDGE).flat_map(|y| (-NUDGE..=NUDGE).map(move |x| tile_of(inside) + ivec2(x, y)));
    let floor = around.filter(|&tile| map.is_floor(tile)).map(centre_of);
    floor.min_by(|a, b| a.distance_squared(inside).total_cmp(&b.distance_squared(inside)))
}

/// Tiled lets objects share a name, or have none.
#[derive(Default)]
struct Namer {
    taken: BTreeSet<String>,
    uses: BTreeMap<String, u32>,
}

impl Namer {
    fn name(&mut self, given: &str, otherwise: &str) -> String {
        let stem = if given.is_empty() { otherwise } else { given };
        let uses = self.uses.entry(stem.into()).or_default();
        loop {
            *uses += 1;
            let name = if *uses == 1 { stem.into() } else { format!("{stem}_{uses}") };
            if self.taken.insert(name.clone()) {
                return name;
            }
        }
    }
}
