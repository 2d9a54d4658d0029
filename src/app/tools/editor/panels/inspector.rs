//! The panel on the right: the keys of whatever is selected, and what can be done with it.

use super::{form, name_field};
use crate::app::tools::editor::context::{Command, PanelContext, Selection};
use crate::app::tools::editor::document::{Edit, KeyPath};
use crate::app::tools::editor::schedule;
use crate::app::tools::egui_host::theme::{LANTERN, MIST};
use egui::{Label, RichText, ScrollArea, Sense, Ui, vec2};
use serde_json::{Value, json};

const LEVEL_KEYS: [&str; 6] = ["name", "lives", "money", "wave_count", "briefing", "epilogue"];
/// What makes a recurring group recur is put next to its count, and not last as in the schema.
const FIRST_KEYS: [&str; 12] = [
    "actor",
    "count",
    "add",
    "max_count",
    "add_health",
    "first_wave",
    "last_wave",
    "every_waves",
    "from",
    "route",
    "after",
    "every",
];

pub fn show(ui: &mut Ui, editor: &mut PanelContext) {
    if editor.json().is_null() {
        ui.colored_label(MIST, "The text is not JSON. Mend it, or undo, and the forms come back.");
        form::show_problem(ui, editor, &KeyPath::default());
        return;
    }
    let path = editor.selection.path.clone();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match path.steps()[..] {
        ["waves", _] => wave(ui, editor, &path),
        ["waves", _, _, _] => {
            listed(ui, editor, &path, &format!("Group of wave {}", editor.selection.wave), "WaveGroup")
        }
        ["recurring", _] => listed(ui, editor, &path, "Recurring group", "RecurringGroup"),
        ["place", _] => listed(ui, editor, &path, "Placed actor", "Placement"),
        ["zones", _] => listed(ui, editor, &path, "Zone", "Zone"),
        ["spawners", _] => spawner(ui, editor, &path),
        ["routes", _, ..] => route(ui, editor, &path),
        _ => {
            heading(ui, editor, &path, "Level");
            for (key, schema) in form::keys_of(None).filter(|(key, _)| LEVEL_KEYS.contains(key)) {
                form::row(ui, editor, KeyPath::of(key), schema);
            }
            note(ui, "Actors, weapons, rules and hints of the level's own are written under Text.");
        }
    });
}

fn wave(ui: &mut Ui, editor: &mut PanelContext, path: &KeyPath) {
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
    rows(ui, editor, path, "Wave", "groups");
    if editor.edits.len() > before {
        editor.edits.splice(before..before, schedule::list_up_to(json, number));
    }
    note(ui, "Click a group in the timeline to change it, or anything on the map. Rest on a key to read what it does.");
}

fn listed(ui: &mut Ui, editor: &mut PanelContext, path: &KeyPath, title: &str, definition: &str) {
    heading(ui, editor, path, title);
    ui.horizontal(|ui| {
        if definition.ends_with("Group") && editor.button(ui, "Copy", "Add a group like it") {
            let copy = path.parent().join(path.last().parse::<usize>().unwrap_or_default() + 1);
            editor.edits.push(Edit::Duplicate(path.clone()));
            // Two groups of a wave may not share a name.
            editor.edits.extend(editor.read(path).get("name").map(|_| Edit::Remove(copy.join("name"))));
            editor.selection.select(&copy);
        }
        remove_button(ui, editor, "Remove");
    });
    ui.separator();
    rows(ui, editor, path, definition, "");
}

fn spawner(ui: &mut Ui, editor: &mut PanelContext, path: &KeyPath) {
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
    position(ui, editor, &if area.is_some() { path.join("rect") } else { path.clone() });
}

fn route(ui: &mut Ui, editor: &mut PanelContext, selected: &KeyPath) {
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
    rows(ui, editor, &path, "Route", "points");
    if let Some(named) = editor.draft.level.routes.iter().find(|route| route.name == path.last()) {
        note(ui, &format!("{:.1} tiles long. Drag a small dot on it to add a point there.", named.route.length));
    }
}

fn heading(ui: &mut Ui, editor: &mut PanelContext, path: &KeyPath, title: &str) {
    ui.horizontal(|ui| {
        if let Some(kind) = editor.kind(&editor.read(path)["actor"]) {
            let (place, _) = ui.allocate_exact_size(vec2(28.0, 28.0), Sense::hover());
            editor.paint_portrait(ui.painter(), kind, place);
        }
        ui.label(RichText::new(title).heading().color(LANTERN));
        let link = Label::new(RichText::new("see its text").small().color(MIST).underline()).sense(Sense::click());
        if ui.add(link).clicked() {
            editor.commands.push(Command::Reveal(editor.draft.start_of(path)));
        }
    });
}

fn rows(ui: &mut Ui, editor: &mut PanelContext, path: &KeyPath, definition: &str, except: &str) {
    let mut keys = Vec::from_iter(form::keys_of(Some(definition)).filter(|&(key, _)| key != except));
    keys.sort_by_key(|(key, _)| FIRST_KEYS.iter().position(|first| first == key).unwrap_or(FIRST_KEYS.len()));
    let has_row = |inner: &KeyPath| keys.iter().any(|(key, _)| inner.is_within(&path.join(key)));
    let problem = editor.draft.problems.iter().find(|it| it.path.is_within(path) && !has_row(&it.path));
    form::remark(ui, problem.map(form::coloured));
    for (key, schema) in keys {
        form::row(ui, editor, path.join(key), schema);
    }
}

fn position(ui: &mut Ui, editor: &mut PanelContext, path: &KeyPath) {
    form::labelled(ui, "at".into(), "In tiles from the top left", |ui| {
        if let Some(moved) = form::coordinates(ui, editor.read(path)) {
            editor.set(path.clone(), moved);
        }
    });
    if path.is_within(&KeyPath::of("spawners")) {
        form::show_problem(ui, editor, path);
    }
}

fn remove_button(ui: &mut Ui, editor: &mut PanelContext, label: &str) {
    if editor.button(ui, label, "Delete") {
        editor.remove_selected();
    }
}

fn note(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(text).small().color(MIST));
}
