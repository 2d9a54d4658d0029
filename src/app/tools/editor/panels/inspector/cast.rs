//! The lists of a level's own actors, weapons and other definitions, and the page of one.

use super::{entries, entry, heading_with, name_field, note, remove_button};
use crate::app::tools::editor::context::{PanelContext, list_page};
use crate::app::tools::editor::document::{Edit, KeyPath, pack};
use crate::app::tools::editor::language::{inheritance, names, shapes};
use crate::app::tools::editor::panels::form::{self, Icon, NameMenu, Slot};
use crate::app::tools::egui_host::theme::LANTERN;
use crate::app::ui::format::capitalised;
use crate::content::{DEFINITION_TABLES, DefinitionTable};
use egui::{RichText, Ui};
use serde_json::{Value, json};

/// Those that are changed most often come first.
const FIRST_TABLES: [&str; 4] = ["actors", "weapons", "buffs", "pickups"];

pub fn list(ui: &mut Ui, editor: &mut PanelContext, table: &DefinitionTable) {
    ui.horizontal_wrapped(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (2.0, 6.0);
        let others = DEFINITION_TABLES.iter().map(|table| table.key).filter(|key| !FIRST_TABLES.contains(key));
        for key in FIRST_TABLES.into_iter().chain(others) {
            let tab = ui.selectable_label(key == table.key, capitalised(key));
            editor.report(key, &tab);
            if tab.clicked() {
                editor.selection.select(&KeyPath::of(key));
            }
        }
    });
    if editor.draft.pack().is_some() {
        let files = Vec::from_iter(table.files.iter().map(|file| pack::path_of(file)));
        section(ui, editor, "Shared by every night", table.noun, &files);
    }
    section(ui, editor, "This night's own", table.noun, &[KeyPath::of(table.key)]);
    note(ui, &format!("A new {} starts from another, and holds only what you change.", table.noun));
}

/// What is added goes to the first of the tables.
fn section(ui: &mut Ui, editor: &mut PanelContext, title: &str, noun: &str, tables: &[KeyPath]) {
    ui.label(RichText::new(title).heading().color(LANTERN));
    ui.push_id(title, |ui| ui.horizontal(|ui| show_adders(ui, editor, &tables[0], noun)));
    for table in tables {
        entries(ui, editor, table, |ui, editor, path| {
            entry(ui, editor, path, editor.look(noun, path.last()), [path.last(), &form::caption(editor.read(path))]);
        });
    }
}

fn show_adders(ui: &mut Ui, editor: &mut PanelContext, table: &KeyPath, noun: &str) {
    let (draft, whose) = (editor.draft, if names::is_shared(table) { "shared" } else { "own" });
    let mut pick = |label, width| {
        let menu = NameMenu { widget: &format!("{label} {whose}"), noun, chosen: label, place: table, width };
        menu.show(ui, editor)
    };
    let like = pick("New, like…", 116.0).map(|base| (names::unused(draft, table, &base), json!({ "extends": base })));
    let changed = pick("Change…", 108.0).map(|base| (table.join(&base), json!({ "extends": base })));
    let blank = editor.button(ui, "New, blank", "Start from nothing").then(|| {
        let path = names::unused(draft, table, noun);
        let form = shapes::shape_at(&draft.json, &path).and_then(|shape| shapes::forms(shape).next());
        (path, form.map_or(json!({}), |form| shapes::starter(form, &|noun| names::first(draft, noun, table))))
    });
    if let Some((path, definition)) = like.or(changed).or(blank) {
        editor.selection.select(&path);
        editor.edits.extend(editor.read(&path).is_null().then(|| Edit::Set(path, definition)));
    }
}

pub fn definition(ui: &mut Ui, editor: &mut PanelContext, path: &KeyPath) {
    let (draft, noun) = (editor.draft, names::noun_of(path));
    // In a scope, so that the fields beneath keep their ids as the portrait comes and goes.
    let title = if names::is_shared(path) { format!("Shared {noun}") } else { capitalised(noun) };
    ui.scope(|ui| heading_with(ui, editor, path, &title, editor.look(noun, path.last())));
    ui.horizontal(|ui| {
        if editor.button(ui, "Back", "To the list") {
            editor.selection.select(&list_page(path).unwrap_or_default());
        }
        if editor.button(ui, "Copy", &format!("Add another {noun} like it")) {
            let copy = names::unused(draft, &path.parent(), path.last());
            editor.selection.select(&copy);
            editor.set(copy, editor.read(path).clone());
        }
        remove_button(ui, editor, "Remove");
        let own_table = names::table_at(&path.parent()).filter(|_| draft.pack().is_some() && !names::is_shared(path));
        if let Some(table) = own_table.filter(|table| draft.inherited[table.key][path.last()].is_null())
            && editor.button(ui, "Share", "Move it to the pack, for every night to use")
        {
            let shared = pack::path_of(table.files[0]).join(path.last());
            editor.selection.select(&shared);
            editor.edits.extend([Edit::Set(shared, editor.read(path).clone()), Edit::Remove(path.clone())]);
        }
    });
    ui.separator();
    name_field::show(ui, editor, path);
    let base = inheritance::base_of(draft, path);
    show_extends(ui, editor, path, &base);
    if let Some(shape) = shapes::shape_at(&draft.json, path) {
        form::contents(ui, editor, &Slot::page(&draft.json, path, shape, &base), &|_| true);
    }
}

fn show_extends(ui: &mut Ui, editor: &mut PanelContext, path: &KeyPath, base: &Value) {
    let (extends, noun) = (path.join("extends"), names::noun_of(path));
    form::labelled(ui, "extends", "What it starts from. Dim keys come from there", |ui| {
        let (chosen, width) = (editor.read(&extends).as_str(), ui.available_width() - Icon::WIDTH - 4.0);
        let menu = NameMenu { widget: "extends", noun, chosen: chosen.unwrap_or("—"), place: path, width };
        if let Some(name) = menu.show(ui, editor) {
            editor.set(extends.clone(), name);
        }
        let tip = "Write out all that it inherits, so that it stands alone";
        if chosen.is_some() && Icon::Cross.button(ui, editor, "extends", true, tip) {
            editor.edits.extend(standing_alone(path, editor.read(path), base));
        }
    });
}

/// Key by key, so that the comments stay.
fn standing_alone(path: &KeyPath, own: &Value, base: &Value) -> Vec<Edit> {
    let whole = inheritance::merged(base, own);
    let keys = whole.as_object().into_iter().flatten().filter(|&(key, value)| own[key] != *value);
    let removed = own.as_object().into_iter().flatten().filter(|&(key, value)| value.is_null() || key == "extends");
    let written = keys.map(|(key, value)| Edit::Set(path.join(key), value.clone()));
    written.chain(removed.map(|(key, _)| Edit::Remove(path.join(key)))).collect()
}
