//! The list of a level's triggers, and the page of one.

use super::{entries, entry, heading, note, remove_button, rows};
use crate::app::tools::editor::context::PanelContext;
use crate::app::tools::editor::document::{Edit, KeyPath};
use crate::app::tools::editor::panels::form;
use egui::Ui;
use serde_json::json;

pub fn list(ui: &mut Ui, editor: &mut PanelContext, list: &KeyPath) {
    heading(ui, editor, list, "Triggers");
    if editor.button(ui, "+ Trigger", "Add one that speaks as this wave starts, and change it from there") {
        let when = editor.wave_to_play().map_or(json!({ "time": 1 }), |wave| json!({ "wave_start": wave }));
        editor.append(list.clone(), json!({ "when": when, "do": [{ "say": "Here they come." }] }));
    }
    entries(ui, editor, list, |ui, editor, path| {
        let [when, actions] = ["when", "do"].map(|key| form::caption(&editor.read(path)[key]));
        entry(ui, editor, path, None, [&format!("When {when}"), &actions]);
    });
    note(ui, "A trigger speaks, opens a gate, springs an ambush or ends the night, when its condition comes true.");
}

pub fn trigger(ui: &mut Ui, editor: &mut PanelContext, path: &KeyPath) {
    let (list, index) = (path.parent(), path.index(1).unwrap_or_default());
    heading(ui, editor, path, &format!("Trigger {}", index + 1));
    ui.horizontal(|ui| {
        if editor.button(ui, "Copy", "Add a trigger like it") {
            editor.edits.push(Edit::Duplicate(path.clone()));
            editor.selection.select(&path.next());
        }
        let later = Some(index + 1).filter(|&later| later < list.count(editor.json()));
        for (label, other) in [("Earlier", index.checked_sub(1)), ("Later", later)] {
            let tip = "Triggers that fire in the same tick do so in the order of the list";
            let is_pressed = ui.add_enabled_ui(other.is_some(), |ui| editor.button(ui, label, tip)).inner;
            if let Some(other) = other.filter(|_| is_pressed) {
                editor.edits.push(Edit::Swap(path.clone(), list.join(other)));
                editor.selection.select(&list.join(other));
            }
        }
        remove_button(ui, editor, "Remove");
    });
    ui.separator();
    rows(ui, editor, path, &[]);
}
