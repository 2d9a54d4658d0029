//! What can be picked up on the map, read from the text so that a point in a wall can still be dragged out of it.

use crate::app::tools::editor::context::PanelContext;
use crate::app::tools::editor::document::{Edit, KeyPath};
use crate::app::tools::egui_host::theme::{BONE, SERIES};
use crate::content::Area;
use crate::map::Map;
use glam::{IVec2, Vec2, vec2};
use serde_json::{Value, json};

/// How near the pointer must be to a handle, in points. A spawner's ring lies round the route point that it shares a
/// tile with, so that both can be reached.
const REACH: f32 = 10.0;
const WIDE_REACH: f32 = 18.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Spawner,
    Actor,
    RoutePoint,
    /// Becomes a point of its route when it is dragged.
    Midpoint,
    /// Holds the middle of an area, which moves whole.
    Area(Area),
    /// Holds the far corner of an area, which sizes it.
    Corner(Area),
}

#[derive(Clone)]
pub struct Handle {
    /// Of its numbers.
    pub path: KeyPath,
    pub at: Vec2,
    pub role: Role,
}

impl Handle {
    /// Points go to the middles of tiles and areas to their edges, or if `is_fine` to tenths of a tile.
    pub fn moved_to(&self, at: Vec2, is_fine: bool) -> Edit {
        let edge = |at: Vec2| if is_fine { at } else { at.round() };
        let numbers = match self.role {
            Role::Area(area) => rect(edge(area.min + at - area.centre()), area.max - area.min),
            Role::Corner(area) => {
                rect(area.min, (edge(at) - area.min).max(Vec2::splat(if is_fine { 0.1 } else { 1.0 })))
            }
            _ => point(if is_fine { (at * 10.0).round() / 10.0 } else { at.floor() + 0.5 }),
        };
        Edit::Set(self.path.clone(), numbers)
    }
}

/// From the bottom of the pile to the top.
pub fn all(json: &Value) -> Vec<Handle> {
    let entries = |table| KeyPath::of(table).entries(json).into_iter().map(|(path, _)| path);
    let mut handles = Vec::new();
    let conditions = entries("triggers")
        .map(|trigger| trigger.join("when"))
        .flat_map(|when| when.join("all").entries(json).into_iter().map(|(condition, _)| condition).chain([when]));
    let rects = entries("zones").chain(entries("spawners")).chain(entries("gates")).map(|path| path.join("rect"));
    for path in conditions.map(|condition| condition.join("enter")).chain(rects) {
        if let Some([x, y, width, height]) = numbers(path.read(json)) {
            let area = Area { min: vec2(x, y), max: vec2(x + width, y + height) };
            handles.push(Handle { path: path.clone(), at: area.centre(), role: Role::Area(area) });
            handles.push(Handle { path, at: area.max, role: Role::Corner(area) });
        }
    }
    let route_points = entries("routes").flat_map(|route| route.join("points").entries(json));
    let points = (entries("place").map(|path| (path.join("at"), Role::Actor)))
        .chain(entries("spawners").map(|path| (path, Role::Spawner)))
        .chain(route_points.map(|(path, _)| (path, Role::RoutePoint)));
    handles.extend(points.filter_map(|(path, role)| Some(Handle { at: numbers(path.read(json))?.into(), path, role })));
    handles
}

/// The nearest handle within reach, or else the smallest area that holds the point.
pub fn pick<'a>(
    all: impl Iterator<Item = &'a Handle>,
    at: Vec2,
    points_per_tile: f32,
    editor: &PanelContext,
) -> Option<&'a Handle> {
    let score = |handle: &Handle| {
        let distance = handle.at.distance(at) * points_per_tile;
        // Where routes meet, the point that is taken is that of the selected one.
        let favour = f32::from(handle.path.first(2) == editor.selection.path.first(2));
        match handle.role {
            Role::Area(area) => area.contains(at).then(|| 1000.0 + (area.max - area.min).element_product()),
            Role::Spawner | Role::Actor => (distance < WIDE_REACH).then_some(REACH + distance - favour),
            Role::RoutePoint | Role::Midpoint | Role::Corner(_) => (distance < REACH).then_some(distance - favour),
        }
    };
    all.filter_map(|handle| Some((handle, score(handle)?))).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(handle, _)| handle)
}

/// Halfway along each leg of the selected route. Each has the path that a new point there would get.
pub fn midpoints(editor: &PanelContext) -> Vec<Handle> {
    let selected = editor.selection.path.first(2);
    let mut routes = editor.draft.level.routes.iter();
    let Some(named) = routes.find(|named| selected == KeyPath::of("routes").join(&named.name)) else {
        return Vec::new();
    };
    let (route, mut along) = (&named.route, 0.0);
    let (mut corners, mut last) = (route.path.iter(), route.points[0]);
    let mut reach = |point: Vec2| {
        for &corner in corners.by_ref() {
            along += std::mem::replace(&mut last, corner).distance(corner);
            if corner == point {
                break;
            }
        }
        along
    };
    let alongs = Vec::from_iter(route.points.iter().map(|&point| reach(point)));
    let legs = alongs.windows(2).enumerate().filter(|(_, leg)| leg[1] - leg[0] > 1.5);
    let midpoint = |(index, leg): (usize, &[f32])| Handle {
        path: selected.join("points").join(index + 1),
        at: route.centre(leg[0].midpoint(leg[1])),
        role: Role::Midpoint,
    };
    legs.map(midpoint).collect()
}

fn numbers<const N: usize>(list: &Value) -> Option<[f32; N]> {
    let numbers: Option<Vec<_>> = list.as_array()?.iter().map(|number| Some(number.as_f64()? as f32)).collect();
    numbers?.try_into().ok().filter(|numbers: &[f32; N]| numbers.iter().all(|number| number.abs() <= 1e6))
}

/// The rectangle of a gate that is put on this tile. It spans the gap there, if that is narrow.
pub fn gate_across(map: &Map, tile: IVec2) -> Value {
    const WIDEST_GAP: i32 = 6;
    let run = |way: IVec2| (1..=WIDEST_GAP).take_while(|&steps| map.is_floor(tile + way * steps)).count() as i32;
    let gaps = [IVec2::Y, IVec2::X].map(|way| (tile - way * run(-way), 1 + way * (run(-way) + run(way))));
    let narrow = gaps.into_iter().filter(|(_, size)| size.max_element() <= WIDEST_GAP && map.is_floor(tile));
    let (corner, size) = narrow.min_by_key(|(_, size)| size.max_element()).unwrap_or((tile, IVec2::ONE));
    rect(corner.as_vec2(), size.as_vec2())
}

pub fn point(at: Vec2) -> Value {
    json!(at.to_array().map(tidy))
}

pub fn rect(corner: Vec2, size: Vec2) -> Value {
    json!([corner.x, corner.y, size.x, size.y].map(tidy))
}

fn tidy(number: f32) -> f64 {
    (f64::from(number) * 10.0).round() / 10.0 + 0.0
}

/// A route has one colour on the map and in the timeline. Groups that hunt have none, and a list has its first's.
pub fn route_colour(json: &Value, name: &Value) -> egui::Color32 {
    let name = name.get(0).unwrap_or(name);
    let place = json["routes"].as_object().and_then(|routes| routes.keys().position(|route| name == route));
    place.map_or(BONE, |place| SERIES[place % SERIES.len()])
}

#[cfg(test)]
mod tests {
    use super::{all, gate_across};
    use crate::app::tools::editor::document::Edit;
    use crate::content::test_level;
    use glam::{ivec2, vec2};
    use serde_json::json;

    #[test]
    fn gates_and_the_areas_of_triggers_are_moved_and_sized() {
        let (enter, gate) = (json!({ "enter": [0, 0, 2, 2] }), json!({ "rect": [0, 0, 2, 2] }));
        let json =
            json!({ "gates": { "it": gate }, "triggers": [{ "when": enter }, { "when": { "all": [{}, enter] } }] });
        let text = json.to_string();
        let handles = all(&json);
        assert_eq!(handles.len(), 6);
        for (handle, expected) in handles.iter().zip([[3, 2, 2, 2], [0, 0, 4, 3]].iter().cycle()) {
            let edit: Edit = handle.moved_to(vec2(4.2, 2.9), false);
            let edited = serde_json::from_str(&edit.applied_to(&text).unwrap()).unwrap();
            assert_eq!(*handle.path.read(&edited), json!(expected));
        }
    }

    #[test]
    fn a_new_gate_spans_a_narrow_gap_and_else_takes_one_tile() {
        let map = test_level(json!({ "map": ["....#....", ".........", ".........", "....#...."] })).map;
        assert_eq!(gate_across(&map, ivec2(4, 2)), json!([4.0, 1.0, 1.0, 2.0]));
        assert_eq!(gate_across(&map, ivec2(4, 0)), json!([4.0, 0.0, 1.0, 1.0]));
    }
}
