//! The pages of a wave and of a group.

use super::{heading, note, remove_button, rows};
use crate::app::tools::editor::context::{PanelContext, Selection};
use crate::app::tools::editor::document::{Edit, KeyPath};
use crate::app::tools::editor::schedule;
use egui::Ui;
use serde_json::Value;

pub fn wave(ui: &mut Ui, editor: &mut PanelContext, path: &KeyPath) {
    let (json, number) = (editor.json(), editor.selection.wave);
    heading(ui, editor, path, &format!("Wave {number}"));
    ui.horizontal(|ui| {
        let mut act = |label, tip, is_possible, edits: fn(&Value, u32) -> Vec<Edit>, on, then| {
            if ui.add_enabled_ui(is_possible, |ui| editor.button(ui, label, tip)).inner {
                editor.edits.extend(edits(json, on));
                *editor.selection = Selection::wave(then);
            }
        };
        let has_next = number < schedule::waves_shown(json);
        act("Copy", "Add a wave like it after it", true, schedule::copy_wave, number, number + 1);
        act("Earlier", "Swap it with the wave before", number > 1, schedule::swap_waves, number - 1, number - 1);
        act("Later", "Swap it with the next wave", has_next, schedule::swap_waves, number, number + 1);
        act("Remove", "Delete", true, schedule::remove_wave, number, number);
    });
    ui.separator();
    let before = editor.edits.len();
    rows(ui, editor, path, &["groups"]);
    if editor.edits.len() > before {
        editor.edits.splice(before..before, schedule::list_up_to(json, number));
    }
    note(ui, "Click a group in the timeline to change it, or anything on the map. Rest on a key to read what it does.");
}

pub fn group(ui: &mut Ui, editor: &mut PanelContext, path: &KeyPath) {
    let is_recurring = path.is_within(&KeyPath::of("recurring"));
    let title =
        if is_recurring { "Recurring group".into() } else { format!("Group of wave {}", editor.selection.wave) };
    heading(ui, editor, path, &title);
    ui.horizontal(|ui| {
        if editor.button(ui, "Copy", "Add a group like it") {
            let copy = path.next();
            editor.edits.push(Edit::Duplicate(path.clone()));
            // Two groups of a wave may not share a name.
            editor.edits.extend(editor.read(path).get("name").map(|_| Edit::Remove(copy.join("name"))));
            editor.selection.select(&copy);
        }
        remove_button(ui, editor, "Remove");
        if let Some(draw) = schedule::draw_of(path)
            && editor.button(ui, "The whole draw", "The groups of which one comes")
        {
            editor.selection.select(&draw);
        }
    });
    ui.separator();
    rows(ui, editor, path, &[]);
}
