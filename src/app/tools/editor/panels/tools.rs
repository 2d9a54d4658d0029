//! The palette over the map, and what each tool puts down.

use super::{form, handles};
use crate::app::tools::editor::context::PanelContext;
use crate::app::tools::editor::document::{Edit, KeyPath};
use crate::app::tools::editor::language::names;
use egui::Ui;
use glam::{IVec2, Vec2};
use serde_json::{Value, json};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tool {
    #[default]
    Select,
    Spawner,
    Route,
    Actor,
    Zone,
    Gate,
    Trigger,
    /// Paints this letter of the map.
    Brush(char),
}

const TOOLS: [(Tool, &str, &str); 10] = [
    (
        Tool::Select,
        "Select",
        "Drag anything to move it, with Shift for tenths of a tile. Drag the ground to look round.",
    ),
    (Tool::Spawner, "Spawner", "Click where groups should appear."),
    (Tool::Route, "Route", "Click each point of a new route. Esc ends it."),
    (Tool::Actor, "Actor", "Click where it should stand. Esc stops."),
    (Tool::Zone, "Zone", "Click for a zone, then drag its corner to size it."),
    (Tool::Gate, "Gate", "Click a gap for a gate across it. A trigger opens and shuts it."),
    (Tool::Trigger, "Trigger", "Click for an area that does something when a warden steps in."),
    (Tool::Brush('#'), "Wall", "Drag to paint walls."),
    (Tool::Brush('.'), "Floor", "Drag to paint floor."),
    (Tool::Brush('~'), "Water", "Drag to paint water, which stops feet and not rounds."),
];

pub struct Tools {
    pub in_hand: Tool,
    pub actor: String,
    /// The route that clicks are adding to.
    route: Option<KeyPath>,
}

impl Default for Tools {
    fn default() -> Self {
        Self { in_hand: Tool::Select, actor: "soldier".into(), route: None }
    }
}

impl Tools {
    pub fn palette(&mut self, ui: &mut Ui, editor: &mut PanelContext) {
        for (tool, label, _) in TOOLS {
            let button = ui.selectable_value(&mut self.in_hand, tool, label);
            editor.report(label, &button);
            self.route.take_if(|_| button.clicked() || self.in_hand != Tool::Route);
        }
        let (place, width) = (&KeyPath::of("place"), form::FIELD_WIDTH);
        if self.in_hand == Tool::Actor
            && let Some(actor) =
                (form::NameMenu { widget: "actor to place", noun: "actor", chosen: &self.actor, place, width })
                    .show(ui, editor)
        {
            self.actor = actor;
        }
    }

    pub fn advice(&self) -> &'static str {
        TOOLS.iter().find(|(tool, ..)| *tool == self.in_hand).map_or("", |(.., advice)| advice)
    }

    pub fn put_down(&mut self, editor: &mut PanelContext, tile: IVec2) {
        let (draft, middle) = (editor.draft, handles::point(tile.as_vec2() + 0.5));
        match self.in_hand {
            Tool::Spawner => {
                let path = names::unused(draft, &KeyPath::of("spawners"), "spawner");
                editor.selection.select(&path);
                editor.set(path, middle);
                self.in_hand = Tool::Select;
            }
            Tool::Route => match self.route.as_ref().filter(|route| !editor.read(route).is_null()) {
                Some(route) => editor.append(route.join("points"), middle),
                None => {
                    let route = self.route.insert(names::unused(draft, &KeyPath::of("routes"), "route")).clone();
                    editor.selection.select(&route);
                    editor.set(route, json!({ "points": [middle] }));
                }
            },
            Tool::Actor => editor.append(KeyPath::of("place"), json!({ "actor": self.actor, "at": middle })),
            Tool::Zone => {
                let rect = handles::rect(tile.as_vec2(), Vec2::splat(2.0));
                editor.append(KeyPath::of("zones"), json!({ "rect": rect, "does": "no_build" }));
                self.in_hand = Tool::Select;
            }
            Tool::Gate => {
                let path = names::unused(draft, &KeyPath::of("gates"), "gate");
                editor.selection.select(&path);
                editor.set(path, json!({ "rect": handles::gate_across(&draft.level.map, tile) }));
                self.in_hand = Tool::Select;
            }
            Tool::Trigger => {
                let when = json!({ "enter": handles::rect(tile.as_vec2(), Vec2::splat(2.0)) });
                editor.append(KeyPath::of("triggers"), json!({ "when": when, "do": [{ "say": "Something stirs." }] }));
                self.in_hand = Tool::Select;
            }
            Tool::Select | Tool::Brush(_) => {}
        }
    }
}

/// Paints every tile between two points, so that a quick stroke leaves no gap.
pub fn stroke(json: &Value, letter: char, from: Vec2, to: Vec2) -> Vec<Edit> {
    let mut rows: BTreeMap<usize, Vec<char>> = BTreeMap::new();
    let steps = (from.distance(to) * 4.0).ceil().clamp(1.0, 20_000.0);
    let points = (0..=steps as u32).map(|step| from.lerp(to, step as f32 / steps));
    for at in points.filter(|at| at.min_element() >= 0.0) {
        let Some(row) = json["map"][at.y as usize].as_str() else { continue };
        let row = rows.entry(at.y as usize).or_insert_with(|| row.chars().collect());
        if let Some(tile) = row.get_mut(at.x as usize) {
            *tile = letter;
        }
    }
    rows.into_iter().map(|(y, row)| Edit::Set(KeyPath::of("map").join(y), String::from_iter(row).into())).collect()
}

#[cfg(test)]
mod tests {
    use super::stroke;
    use crate::app::tools::editor::document::{Edit, KeyPath};
    use glam::vec2;
    use serde_json::json;

    #[test]
    fn a_stroke_paints_the_tiles_under_it_and_nothing_off_the_map() {
        let edits = stroke(&json!({ "map": ["....", "...."] }), '#', vec2(-3.0, 1.5), vec2(2.5, 1.5));
        assert_eq!(edits, [Edit::Set(KeyPath::of("map").join(1), json!("###."))]);
        assert_eq!(stroke(&json!({ "map": ["...."] }), '#', vec2(1.0, 5.0), vec2(9.0, 5.0)), []);
    }
}
