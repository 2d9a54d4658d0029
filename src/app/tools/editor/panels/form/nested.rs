//! The rows of what a record, a list or a table holds, and the buttons that add to them.

use super::slot::{Role, Slot};
use super::{Icon, KEY_WIDTH, choices, coloured, controls, controls_width, fields, indented, line, remark, row};
use crate::app::tools::editor::context::PanelContext;
use crate::app::tools::editor::document::{Edit, KeyPath};
use crate::app::tools::editor::language::{names, shapes};
use crate::app::tools::egui_host::theme::MIST;
use crate::content::schema::{Form, Key, Record};
use egui::{RichText, Ui};
use serde_json::Value;

/// Every row is laid out in every frame.
const MOST_ITEMS: usize = 200;
const LONGEST_CAPTION: usize = 120;
/// What makes a recurring group recur is put next to its count, and not last as in the schema.
const AFTER_THE_COUNT: [&str; 6] = ["add", "max_count", "add_health", "first_wave", "last_wave", "every_waves"];

/// `shows` says which keys of a record to show.
pub fn contents(ui: &mut Ui, editor: &mut PanelContext, slot: &Slot, shows: &dyn Fn(&str) -> bool) {
    match slot.form() {
        Some(Form::Record(record)) if shapes::is_union(slot.shape) => variant(ui, editor, slot, record, false),
        Some(Form::Record(record)) => {
            let keys = Vec::from_iter(record.keys.iter().filter(|key| shows(&key.name)));
            show_stray_problem(ui, editor, slot, |step| keys.iter().any(|key| key.name == step));
            key_rows(ui, editor, slot, record, keys);
        }
        Some(Form::List { item, least, .. }) => {
            show_stray_problem(ui, editor, slot, |step| step.parse().is_ok_and(|index: usize| index < MOST_ITEMS));
            slot.change_items(editor, |editor| {
                slot.items(item, *least).take(MOST_ITEMS).for_each(|item| row(ui, editor, &item));
            });
            let more = slot.value.as_array().map_or(0, Vec::len).saturating_sub(MOST_ITEMS);
            remark(ui, (more > 0).then(|| RichText::new(format!("and {more} more, under Text")).color(MIST)));
        }
        Some(Form::Table(table)) => {
            show_stray_problem(ui, editor, slot, |_| true);
            for name in slot.value.as_object().into_iter().flat_map(|entries| entries.keys()).take(MOST_ITEMS) {
                row(ui, editor, &slot.entry(name, &table.value));
            }
        }
        _ => row(ui, editor, slot),
    }
}

/// One of a union's records. The choice among them stands where its first key would.
pub(super) fn variant(ui: &mut Ui, editor: &mut PanelContext, slot: &Slot, record: &Record, has_controls: bool) {
    let head = slot.key(&record.keys[0]);
    line(ui, |ui| {
        choices::pick_form(ui, editor, slot, Some(KEY_WIDTH));
        let reserved = if has_controls { controls_width(slot) } else { controls_width(&head) };
        if head.is_nested() {
            adder(ui, editor, &head);
        } else {
            fields::show(ui, editor, &head, reserved + if head.has_other_forms() { Icon::WIDTH } else { 0.0 });
        }
        if head.has_other_forms() {
            choices::pick_form(ui, editor, &head, None);
        }
        if has_controls {
            controls(ui, editor, slot);
        }
    });
    let rest = Vec::from_iter(&record.keys[1..]);
    let has_row = |step: &str| rest.iter().any(|key| key.name == step) || head.is_nested() && step == head.path.last();
    show_stray_problem(ui, editor, slot, has_row);
    if head.is_nested() {
        indented(ui, |ui| contents(ui, editor, &head, &|_| true));
    }
    match slot.role {
        Role::Page => key_rows(ui, editor, slot, record, rest),
        _ if rest.is_empty() => {}
        _ => indented(ui, |ui| key_rows(ui, editor, slot, record, rest)),
    }
}

fn key_rows(ui: &mut Ui, editor: &mut PanelContext, slot: &Slot, record: &Record, mut keys: Vec<&Key>) {
    if let Some(count) = keys.iter().position(|key| key.name == "count") {
        let place = |key: &&Key| AFTER_THE_COUNT.iter().position(|name| *name == key.name);
        keys[count + 1..].sort_by_key(|key| place(key).unwrap_or(AFTER_THE_COUNT.len()));
    }
    for key in keys {
        let (member, before) = (slot.key(key), editor.edits.len());
        row(ui, editor, &member);
        // Of keys that exclude each other, the one that is given takes the place of the others.
        if editor.edits.len() > before && member.value.is_null() && record.one_of.contains(&key.name) {
            let others =
                record.keys.iter().filter(|other| other.name != key.name && record.one_of.contains(&other.name));
            others.for_each(|other| slot.key(other).make_way(editor));
        }
    }
}

/// A problem in it that no row beneath will show.
fn show_stray_problem(ui: &mut Ui, editor: &PanelContext, slot: &Slot, has_row: impl Fn(&str) -> bool) {
    let depth = slot.path.steps().len();
    let is_stray = |path: &KeyPath| match path.steps().get(depth) {
        // The other keys of the level have pages of their own.
        Some(step) => depth > 0 && !has_row(step),
        None => true,
    };
    let problem = editor.draft.problems.iter().find(|it| it.path.is_within(&slot.path) && is_stray(&it.path));
    remark(ui, problem.map(coloured));
}

/// The button that adds to a list or a table, if it is one. Returns whether it has.
pub(super) fn adder(ui: &mut Ui, editor: &mut PanelContext, slot: &Slot) -> bool {
    let (draft, name) = (editor.draft, format!("{} add", editor.widget_name(&slot.path)));
    let starter = |form: &Form| shapes::starter(form, &|noun| names::first(draft, noun, &slot.path));
    let edit = match slot.form() {
        Some(Form::List { item, most, .. }) => {
            let items = slot.value.as_array().map_or(&[][..], Vec::as_slice);
            let new = ui.add_enabled_ui(items.len() < *most, |ui| choices::pick_new_item(ui, editor, &name, item));
            let new = new.inner.map(|form| match (form, items.last()) {
                // A new point is easier to find beside the last than in a corner of the map.
                (Form::List { .. }, Some(last)) => last.clone(),
                _ => starter(form),
            });
            new.map(|new| match slot.value.is_array() {
                true => Edit::Insert(slot.path.clone(), items.len(), vec![new]),
                false => Edit::Set(slot.path.clone(), vec![new].into()),
            })
        }
        Some(Form::Table(table)) => {
            let noun = table.keys.as_deref().unwrap_or("name");
            let menu = choices::NameMenu { widget: &name, noun, chosen: "Add", place: &slot.path, width: 64.0 };
            let key = menu.show(ui, editor).filter(|key| slot.value[key].is_null());
            key.zip(shapes::forms(&table.value).next()).map(|(key, form)| Edit::Set(slot.path.join(key), starter(form)))
        }
        _ => None,
    };
    match edit {
        Some(edit @ Edit::Insert(..)) => slot.change_items(editor, |editor| editor.edits.push(edit)),
        Some(edit) => editor.edits.push(edit),
        None => return false,
    }
    true
}

/// A value in a few words, such as `spawn rat, count 5`.
pub fn caption(value: &Value) -> String {
    let mut words = String::new();
    add_caption(value, &mut words);
    words.chars().take(LONGEST_CAPTION).map(|letter| if letter.is_control() { ' ' } else { letter }).collect()
}

fn add_caption(value: &Value, words: &mut String) {
    let inside: Vec<(&str, &Value)> = match value {
        Value::Null => return,
        Value::String(text) => return words.extend(text.chars().take(LONGEST_CAPTION)),
        Value::Array(items) => items.iter().take(LONGEST_CAPTION).map(|item| ("", item)).collect(),
        Value::Object(members) => members.iter().take(LONGEST_CAPTION).map(|(key, it)| (key.as_str(), it)).collect(),
        other => return words.push_str(&other.to_string()),
    };
    for (place, (key, value)) in inside.into_iter().filter(|(_, value)| !value.is_null()).enumerate() {
        if words.len() < LONGEST_CAPTION {
            words.extend([if place > 0 { ", " } else { "" }, key, if key.is_empty() { "" } else { " " }]);
            add_caption(value, words);
        }
    }
}
