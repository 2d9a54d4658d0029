//! The panel on the right: the keys of whatever is selected, and what can be done with it.

use super::desk::{Command, Desk, Selection, colour_of, in_words};
use super::document::{Edit, KeyPath};
use super::{form, schedule};
use crate::app::panels::theme::{LANTERN, MIST};
use egui::{Label, RichText, ScrollArea, Sense, TextEdit, Ui, vec2};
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

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    if desk.json().is_null() {
        ui.colored_label(MIST, "The text is not JSON. Mend it, or undo, and the forms come back.");
        form::show_problem(ui, desk, &KeyPath::default());
        return;
    }
    let path = desk.selection.path.clone();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match path.steps()[..] {
        ["waves", _] => wave(ui, desk, &path),
        ["waves", _, _, _] => listed(ui, desk, &path, &format!("Group of wave {}", desk.selection.wave), "WaveGroup"),
        ["recurring", _] => listed(ui, desk, &path, "Recurring group", "RecurringGroup"),
        ["place", _] => listed(ui, desk, &path, "Placed actor", "Placement"),
        ["zones", _] => listed(ui, desk, &path, "Zone", "Zone"),
        ["spawners", _] => spawner(ui, desk, &path),
        ["routes", _, ..] => route(ui, desk, &path),
        _ => {
            heading(ui, desk, &path, "Level");
            for (key, schema) in form::keys_of(None).filter(|(key, _)| LEVEL_KEYS.contains(key)) {
                form::row(ui, desk, KeyPath::of(key), schema);
            }
            note(ui, "Actors, weapons, rules and hints of the level's own are written under Text.");
        }
    });
}

fn wave(ui: &mut Ui, desk: &mut Desk, path: &KeyPath) {
    let (json, number) = (desk.json(), desk.selection.wave);
    heading(ui, desk, path, &format!("Wave {number}"));
    ui.horizontal(|ui| {
        let mut act = |label, tip, is_possible, edits: fn(&Value, u32) -> Vec<Edit>, on, then| {
            if ui.add_enabled_ui(is_possible, |ui| desk.button(ui, label, tip)).inner {
                desk.edits.extend(edits(json, on));
                *desk.selection = Selection::wave(then);
            }
        };
        let has_next = number < schedule::waves_shown(json);
        act("Copy", "Add a wave like it after it", true, schedule::copy_wave, number, number + 1);
        act("Earlier", "Swap it with the wave before", number > 1, schedule::swap_waves, number - 1, number - 1);
        act("Later", "Swap it with the next wave", has_next, schedule::swap_waves, number, number + 1);
        act("Remove", "Delete", true, schedule::remove_wave, number, number);
    });
    ui.separator();
    let before = desk.edits.len();
    rows(ui, desk, path, "Wave", "groups");
    if desk.edits.len() > before {
        desk.edits.splice(before..before, schedule::list_up_to(json, number));
    }
    note(ui, "Click a group in the timeline to change it, or anything on the map. Rest on a key to read what it does.");
}

fn listed(ui: &mut Ui, desk: &mut Desk, path: &KeyPath, title: &str, definition: &str) {
    heading(ui, desk, path, title);
    ui.horizontal(|ui| {
        if definition.ends_with("Group") && desk.button(ui, "Copy", "Add a group like it") {
            let copy = path.parent().join(path.last().parse::<usize>().unwrap_or_default() + 1);
            desk.edits.push(Edit::Duplicate(path.clone()));
            // Two groups of a wave may not share a name.
            desk.edits.extend(desk.read(path).get("name").map(|_| Edit::Remove(copy.join("name"))));
            desk.selection.select(&copy);
        }
        remove_button(ui, desk, "Remove");
    });
    ui.separator();
    rows(ui, desk, path, definition, "");
}

fn spawner(ui: &mut Ui, desk: &mut Desk, path: &KeyPath) {
    heading(ui, desk, path, "Spawner");
    let area = desk.read(path).get("rect");
    ui.horizontal(|ui| {
        let number = |index: usize| area.unwrap_or(desk.read(path))[index].as_f64().unwrap_or_default().floor();
        let (label, other) = match area {
            Some(_) => ("Make it a point", json!([number(0) + 0.5, number(1) + 0.5])),
            None => ("Make it an area", json!({ "rect": [number(0), number(1), 2, 2] })),
        };
        if desk.button(ui, label, "A group is scattered over the floor of an area") {
            desk.set(path.clone(), other);
        }
        remove_button(ui, desk, "Remove");
    });
    ui.separator();
    name(ui, desk, path);
    position(ui, desk, &if area.is_some() { path.join("rect") } else { path.clone() });
}

fn route(ui: &mut Ui, desk: &mut Desk, selected: &KeyPath) {
    let path = selected.first(2);
    heading(ui, desk, &path, "Route");
    ui.horizontal(|ui| {
        if *selected != path {
            remove_button(ui, desk, "Remove point");
        }
        if desk.button(ui, "Remove route", "With all its points") {
            desk.edits.push(Edit::Remove(path.clone()));
        }
    });
    ui.separator();
    name(ui, desk, &path);
    if *selected != path {
        position(ui, desk, selected);
    }
    rows(ui, desk, &path, "Route", "points");
    if let Some(named) = desk.draft.level.routes.iter().find(|route| route.name == path.last()) {
        note(ui, &format!("{:.1} tiles long. Drag a small dot on it to add a point there.", named.route.length));
    }
}

fn heading(ui: &mut Ui, desk: &mut Desk, path: &KeyPath, title: &str) {
    ui.horizontal(|ui| {
        if let Some(kind) = desk.kind(&desk.read(path)["actor"]) {
            let (place, _) = ui.allocate_exact_size(vec2(28.0, 28.0), Sense::hover());
            desk.paint_portrait(ui.painter(), kind, place);
        }
        ui.label(RichText::new(title).heading().color(LANTERN));
        let link = Label::new(RichText::new("see its text").small().color(MIST).underline()).sense(Sense::click());
        if ui.add(link).clicked() {
            desk.command = Some(Command::Reveal(desk.draft.start_of(path)));
        }
    });
}

fn rows(ui: &mut Ui, desk: &mut Desk, path: &KeyPath, definition: &str, except: &str) {
    let mut keys = Vec::from_iter(form::keys_of(Some(definition)).filter(|&(key, _)| key != except));
    keys.sort_by_key(|(key, _)| FIRST_KEYS.iter().position(|first| first == key).unwrap_or(FIRST_KEYS.len()));
    let has_row = |inner: &KeyPath| keys.iter().any(|(key, _)| inner.is_within(&path.join(key)));
    if let Some(problem) = desk.draft.problems.iter().find(|it| it.path.is_within(path) && !has_row(&it.path)) {
        ui.label(RichText::new(in_words(problem)).small().color(colour_of(problem)));
    }
    for (key, schema) in keys {
        form::row(ui, desk, path.join(key), schema);
    }
}

fn position(ui: &mut Ui, desk: &mut Desk, path: &KeyPath) {
    form::labelled(ui, "at".into(), "In tiles from the top left", |ui| {
        if let Some(moved) = form::coordinates(ui, desk.read(path)) {
            desk.set(path.clone(), moved);
        }
    });
    if path.is_within(&KeyPath::of("spawners")) {
        form::show_problem(ui, desk, path);
    }
}

/// A name takes effect when it is finished, since on the way it may be empty or another's.
fn name(ui: &mut Ui, desk: &mut Desk, path: &KeyPath) {
    form::labelled(ui, "name".into(), "What groups call it. They follow a new name", |ui| {
        let id = ui.id().with(path);
        let mut name = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| path.last().to_owned());
        let field = ui.add(TextEdit::singleline(&mut name).id(id).desired_width(142.0));
        let renamed = path.parent().join(&name);
        if field.has_focus() {
            ui.data_mut(|data| data.insert_temp(id, name));
        } else if field.lost_focus() && !name.is_empty() && desk.read(&renamed).is_null() {
            desk.edits.extend(schedule::rename(desk.json(), path, &name));
            desk.selection.select(&renamed);
        }
    });
}

fn remove_button(ui: &mut Ui, desk: &mut Desk, label: &str) {
    if desk.button(ui, label, "Delete") {
        desk.remove_selected();
    }
}

fn note(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(text).small().color(MIST));
}
