//! A row for each key of an object, built from the level's schema, so a new key needs no code here.

use crate::app::tools::editor::context::{Command, PanelContext, colour_of, describe};
use crate::app::tools::editor::document::{Edit, KeyPath, Problem};
use crate::app::tools::editor::schedule;
use crate::app::tools::egui_host::theme::{BONE, MIST};
use crate::content::schema;
use egui::{Align, ComboBox, DragValue, Label, Layout, Rect, RichText, Sense, TextEdit, Ui, vec2};
use serde_json::{Value, json};

const KEY_WIDTH: f32 = 94.0;
const FIELD_WIDTH: f32 = 150.0;
const NOT_GIVEN: &str = "—";

/// The keys of one of the schema's definitions, or with `None` of the level itself.
pub fn keys_of(definition: Option<&str>) -> impl Iterator<Item = (&'static str, &'static Value)> {
    let object = definition.map_or(&*schema::LEVEL, |name| &schema::LEVEL["$defs"][name]);
    object["properties"].as_object().into_iter().flatten().map(|(key, schema)| (key.as_str(), schema))
}

pub fn row(ui: &mut Ui, editor: &mut PanelContext, path: KeyPath, schema: &Value) {
    let given = editor.read(&path);
    let colour = editor.problem_colour(&path).unwrap_or(if given.is_null() { MIST } else { BONE });
    ui.push_id(&path, |ui| {
        let about = schema["description"].as_str().unwrap_or_default().replace('`', "");
        labelled(ui, RichText::new(path.last()).color(colour), &about, |ui| {
            let shown = if given.is_null() { &schema["default"] } else { given };
            let field = ui.scope(|ui| field(ui, editor, &path, schema, shown));
            editor.report(path.last(), &field.response);
            let mut change = field.inner;
            let is_optional = schema.get("default").is_some() || forms(schema).iter().any(|it| allows(it, "null"));
            if is_optional && !given.is_null() {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let clear = ui.add(egui::Button::new(RichText::new("×").size(19.0).color(MIST)).frame(false));
                    if clear.on_hover_text("Back to the default").clicked() {
                        change = Some(Value::Null);
                    }
                });
            }
            match change {
                Some(Value::Null) => editor.edits.extend((!given.is_null()).then(|| Edit::Remove(path.clone()))),
                Some(value) => editor.set(path.clone(), value),
                None => {}
            }
        });
    });
    show_problem(ui, editor, &path);
}

pub fn labelled(ui: &mut Ui, key: RichText, about: &str, field: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.allocate_ui_with_layout(vec2(KEY_WIDTH, 22.0), Layout::left_to_right(Align::Center), |ui| {
            ui.set_width(KEY_WIDTH);
            ui.add(Label::new(key).truncate()).on_hover_text(about);
        });
        field(ui);
    });
}

pub fn show_problem(ui: &mut Ui, editor: &PanelContext, path: &KeyPath) {
    remark(ui, editor.draft.problem_in(path).map(coloured));
}

pub fn coloured(problem: &Problem) -> RichText {
    RichText::new(describe(problem)).color(colour_of(problem))
}

/// A line that comes and goes as the user types. egui knows a field by the count of the widgets before it, so the line
/// is counted either way, or the field beneath would lose the focus in the middle of a word.
pub fn remark(ui: &mut Ui, words: Option<RichText>) {
    match words {
        Some(words) => drop(ui.label(words.small())),
        None => ui.skip_ahead_auto_ids(1),
    }
}

/// The numbers of a point or a rectangle.
pub fn coordinates(ui: &mut Ui, numbers: &Value) -> Option<Value> {
    let mut numbers: Vec<f64> = numbers.as_array().into_iter().flatten().filter_map(Value::as_f64).collect();
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.spacing_mut().button_padding.x = 3.0;
    let changes = numbers.iter_mut().filter_map(|number| drag(ui, number, false, &Value::Null).then_some(()));
    (changes.count() > 0).then(|| json!(numbers))
}

pub fn choose_actor(ui: &mut Ui, editor: &PanelContext, chosen: &str) -> Option<String> {
    let mut choice = None;
    ComboBox::from_id_salt("actor").width(FIELD_WIDTH).truncate().selected_text(chosen).show_ui(ui, |ui| {
        let mut kinds = Vec::from_iter(&editor.draft.level.kinds);
        kinds.sort_by_key(|kind| (kind.build.is_some(), kind.bounty == 0, &kind.name));
        ui.spacing_mut().button_padding = vec2(32.0, 4.0);
        for kind in kinds {
            let entry = ui.selectable_label(kind.name == chosen, &kind.name);
            if ui.is_rect_visible(entry.rect) {
                let corner = entry.rect.min + vec2(3.0, 1.0);
                editor.paint_portrait(ui.painter(), kind, Rect::from_min_size(corner, vec2(24.0, 24.0)));
            }
            if entry.clicked() {
                choice = Some(kind.name.clone());
            }
            if !kind.look.about.is_empty() {
                entry.on_hover_text(&kind.look.about);
            }
        }
    });
    choice
}

/// Returns a new value in the frame that one is given; `null` takes the key out.
fn field(ui: &mut Ui, editor: &mut PanelContext, path: &KeyPath, schema: &Value, value: &Value) -> Option<Value> {
    let forms = forms(schema);
    let form = |kind| forms.iter().find(|form| allows(form, kind));
    let words = forms.iter().filter_map(|form| form["enum"].as_array()).flatten().cloned();
    let nothing = form("null").map(|_| Value::Null);
    if let Some(range) = form("integer").or(form("number")) {
        return number(ui, editor, range, words.into_iter().next(), value);
    }
    let level = &editor.draft.level;
    let names = |table| KeyPath::of(table).entries(editor.json()).into_iter().map(|(path, _)| json!(path.last()));
    let choices: Vec<Value> = match schema["x-names"].as_str() {
        Some("actor") => return choose_actor(ui, editor, value.as_str().unwrap_or_default()).map(Value::from),
        Some("spawner") => names("spawners").collect(),
        Some("route") => names("routes").collect(),
        Some("faction") => level.factions.iter().map(|faction| json!(faction.name)).collect(),
        _ if path.last() == "wait_for" => awaitable(editor, &path.parent()),
        _ if words.clone().next().is_some() => words.collect(),
        _ if form("string").is_some() => return words_typed(ui, path, value),
        _ if form("boolean").is_some() => {
            let mut is_on = *value == true;
            return ui.checkbox(&mut is_on, "").changed().then_some(is_on.into());
        }
        _ if allows(&schema["items"], "number") => return coordinates(ui, value),
        _ => {
            if ui.add(Label::new(RichText::new("edit as text").color(MIST).underline()).sense(Sense::click())).clicked()
            {
                editor.commands.push(Command::Reveal(editor.draft.start_of(path)));
            }
            return None;
        }
    };
    let mut choice = None;
    ComboBox::from_id_salt("choice").width(FIELD_WIDTH).truncate().selected_text(caption(value)).show_ui(ui, |ui| {
        for option in nothing.into_iter().chain(choices) {
            if ui.selectable_label(option == *value, caption(&option)).clicked() {
                choice = Some(option);
            }
        }
    });
    choice
}

/// A number, or the one word that may stand for it, as `call` does for a delay.
fn number(ui: &mut Ui, editor: &PanelContext, range: &Value, word: Option<Value>, value: &Value) -> Option<Value> {
    let mut change = None;
    // The only word that stands for a whole number is that of `wave_count`.
    let first = if word.is_some() && allows(range, "integer") { schedule::waves_shown(editor.json()) } else { 10 };
    if let Some(mut number) = value.as_f64() {
        change = drag(ui, &mut number, allows(range, "integer"), range).then_some(number.into());
    } else if !value.is_string() && ui.button(NOT_GIVEN).on_hover_text("Not given. Click to set it").clicked() {
        change = Some(first.into());
    }
    if let Some(word) = word
        && ui.checkbox(&mut (*value == word), caption(&word)).changed()
    {
        change = Some(if *value == word { Value::Null } else { word });
    }
    change
}

/// A value that is out of range is shown as it is, and brought into range only when it is changed.
fn drag(ui: &mut Ui, number: &mut f64, is_whole: bool, range: &Value) -> bool {
    let range = range["minimum"].as_f64().unwrap_or(f64::MIN)..=range["maximum"].as_f64().unwrap_or(f64::MAX);
    let speed = (number.abs() / 200.0).max(if is_whole { 0.15 } else { 0.01 });
    let (before, decimals) = (*number, if is_whole { 0 } else { 3 });
    let field = DragValue::new(number).range(range).clamp_existing_to_range(false).speed(speed).max_decimals(decimals);
    // Many a keypad has a comma for its decimal point, and a whole number has none.
    let parse = |typed: &str| typed.trim().replace(',', if is_whole { "" } else { "." }).parse().ok();
    let field = ui.add(
        field
            .custom_formatter(|number, _| number.to_string())
            .custom_parser(|typed| parse(typed).filter(|number: &f64| number.is_finite())),
    );
    field.on_hover_text("Drag it, or click and type").changed() && *number != before
}

fn words_typed(ui: &mut Ui, path: &KeyPath, value: &Value) -> Option<Value> {
    let mut text = value.as_str().unwrap_or_default().to_owned();
    let field = if path.last() == "name" { TextEdit::singleline(&mut text) } else { TextEdit::multiline(&mut text) };
    let is_changed = ui.add(field.desired_width(FIELD_WIDTH - 8.0).desired_rows(1)).changed();
    is_changed.then(|| if text.is_empty() { Value::Null } else { text.into() })
}

/// What a group can wait for: each other named group of the wave, spawned or cleared.
fn awaitable(editor: &PanelContext, group: &KeyPath) -> Vec<Value> {
    let spans = schedule::spans(editor.json(), &editor.draft.level, editor.selection.wave);
    let names = spans.iter().filter(|span| span.path != *group).filter_map(|it| editor.read(&it.path)["name"].as_str());
    names.flat_map(|name| [json!({ "spawned": name }), json!({ "cleared": name })]).collect()
}

fn caption(value: &Value) -> String {
    match value {
        Value::Null => NOT_GIVEN.into(),
        Value::String(word) => word.clone(),
        Value::Object(waits) => waits.iter().map(|(until, name)| format!("{} {until}", caption(name))).collect(),
        other => other.to_string(),
    }
}

/// Each of the forms that a value may take.
fn forms(schema: &Value) -> Vec<&Value> {
    let schema = schema::follow(&schema::LEVEL, schema);
    schema["anyOf"].as_array().map_or(vec![schema], |choices| choices.iter().flat_map(forms).collect())
}

fn allows(form: &Value, kind: &str) -> bool {
    form["type"] == kind || form["type"].as_array().is_some_and(|kinds| kinds.iter().any(|it| it == kind))
}
