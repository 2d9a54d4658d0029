//! The pages of what lies on the map.

use super::{heading, name_field, note, remove_button, rows};
use crate::app::tools::editor::context::PanelContext;
use crate::app::tools::editor::document::{Edit, KeyPath};
use crate::app::tools::editor::language::shapes;
use crate::app::tools::editor::panels::form::{self, Slot};
use egui::Ui;
use serde_json::{Value, json};

pub fn placed(ui: &mut Ui, editor: &mut PanelContext, path: &KeyPath) {
    top(ui, editor, path, "Placed actor");
    name_field::show(ui, editor, path);
    rows(ui, editor, path, &["name"]);
}

pub fn zone(ui: &mut Ui, editor: &mut PanelContext, path: &KeyPath) {
    top(ui, editor, path, "Zone");
    rows(ui, editor, path, &[]);
}

pub fn gate(ui: &mut Ui, editor: &mut PanelContext, path: &KeyPath) {
    top(ui, editor, path, "Gate");
    name_field::show(ui, editor, path);
    rows(ui, editor, path, &[]);
    note(ui, "A trigger opens it with the action open, and shuts it with shut.");
}

pub fn spawner(ui: &mut Ui, editor: &mut PanelContext, path: &KeyPath) {
    heading(ui, editor, path, "Spawner");
    let area = editor.read(path).get("rect");
    ui.horizontal(|ui| {
        let number = |index: usize| area.unwrap_or(editor.read(path))[index].as_f64().unwrap_or_default().floor();
        let (label, other) = match area {
            Some(_) => ("Make it a point", json!([number(0) + 0.5, number(1) + 0.5])),
            None => ("Make it an area", json!({ "rect": [number(0), number(1), 2, 2] })),
        };
        if editor.button(ui, label, "A group is scattered over the floor of an area") {
            editor.set(path.clone(), other);
        }
        remove_button(ui, editor, "Remove");
    });
    ui.separator();
    name_field::show(ui, editor, path);
    if area.is_some() { rows(ui, editor, path, &[]) } else { position(ui, editor, path) }
}

pub fn route(ui: &mut Ui, editor: &mut PanelContext, selected: &KeyPath) {
    let path = selected.first(2);
    heading(ui, editor, &path, "Route");
    ui.horizontal(|ui| {
        if *selected != path {
            remove_button(ui, editor, "Remove point");
        }
        if editor.button(ui, "Remove route", "With all its points") {
            editor.edits.push(Edit::Remove(path.clone()));
        }
    });
    ui.separator();
    name_field::show(ui, editor, &path);
    if *selected != path {
        position(ui, editor, selected);
    }
    rows(ui, editor, &path, &["points"]);
    if let Some(named) = editor.draft.level.routes.iter().find(|route| route.name == path.last()) {
        note(ui, &format!("{:.1} tiles long. Drag a small dot on it to add a point there.", named.route.length));
    }
}

fn top(ui: &mut Ui, editor: &mut PanelContext, path: &KeyPath, title: &str) {
    heading(ui, editor, path, title);
    remove_button(ui, editor, "Remove");
    ui.separator();
}

fn position(ui: &mut Ui, editor: &mut PanelContext, path: &KeyPath) {
    if let Some(shape) = shapes::shape_at(editor.json(), path) {
        let slot = Slot::page(editor.json(), path, shape, &Value::Null);
        form::labelled(ui, "at", "In tiles from the top left", |ui| form::field(ui, editor, &slot, 0.0));
        form::show_problem(ui, editor, path);
    }
}
