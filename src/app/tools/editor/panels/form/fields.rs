//! The fields for values that fit on a line.

use super::choices::{self, NameMenu};
use super::slot::Slot;
use crate::app::tools::editor::context::PanelContext;
use crate::app::tools::editor::language::shapes;
use crate::app::tools::egui_host::theme::MIST;
use crate::content::schema::Form;
use egui::{Color32, DragValue, Id, Response, TextEdit, Ui};
use serde_json::{Value, json};

pub const NOT_GIVEN: &str = "—";

/// `reserved` is the room to leave at the end of the line.
pub fn show(ui: &mut Ui, editor: &mut PanelContext, slot: &Slot, reserved: f32) {
    let (width, name) = ((ui.available_width() - reserved).max(40.0), editor.widget_name(&slot.path));
    let (value, Some(form)) = (&*slot.value, slot.form()) else { return };
    let shown = value.as_str().unwrap_or(NOT_GIVEN);
    // Where the schema gives no default, a number that may not be left out is 0.
    let is_zero = value.is_null() && !slot.is_required() && !shapes::may_be_absent(slot.shape);
    let field = ui.scope(|ui| {
        ui.visuals_mut().override_text_color = (!slot.is_own()).then_some(MIST);
        let (field, change) = match form {
            Form::Name(noun) => {
                let menu = NameMenu { widget: &name, noun, chosen: shown, place: &slot.path, width };
                return menu.show(ui, editor).map(Value::from);
            }
            Form::Words(words) => return choices::pick_word(ui, editor, &name, words, shown, width).map(Value::from),
            Form::Text => text(ui, slot, width),
            Form::Color => colour(ui, shown),
            Form::Flag(only) => {
                let mut is_on = *value == true;
                let field = ui.checkbox(&mut is_on, "");
                let change = field.changed().then_some(only.unwrap_or(is_on).into());
                (field, change)
            }
            Form::Number { .. } if value.is_number() || is_zero => {
                let (field, number) = drag(ui, value.as_f64().unwrap_or_default(), form);
                (field, number.map(Value::from))
            }
            Form::List { item, .. } if value.is_array() => numbers(ui, value, shapes::forms(item).next()?)?,
            _ => {
                let button = ui.button(NOT_GIVEN).on_hover_text("Not given. Click to set it");
                editor.report(&format!("{name} switch"), &button);
                if button.clicked() {
                    slot.put_in(editor);
                }
                return None;
            }
        };
        editor.report(&name, &field);
        change
    });
    match field.inner {
        Some(text) if text == "" && !slot.is_required() && !slot.inherits() => slot.reset(editor),
        Some(value) => slot.set(editor, value),
        None => {}
    }
}

fn text(ui: &mut Ui, slot: &Slot, width: f32) -> (Response, Option<Value>) {
    let mut text = slot.value.as_str().unwrap_or_default().to_owned();
    let is_one_line = slot.is_item() || matches!(slot.path.last(), "name" | "title");
    let field = if is_one_line { TextEdit::singleline(&mut text) } else { TextEdit::multiline(&mut text) };
    let field = ui.add(field.id(Id::new(("text", &slot.path))).desired_width(width - 8.0).desired_rows(1));
    let change = field.changed().then(|| text.into());
    (field, change)
}

fn colour(ui: &mut Ui, hex: &str) -> (Response, Option<Value>) {
    let [red, green, blue, _] = Color32::from_hex(hex).unwrap_or(Color32::WHITE).to_array();
    let mut channels = [red, green, blue];
    let field = ui.color_edit_button_srgb(&mut channels);
    ui.label(hex);
    let [red, green, blue] = channels;
    let change = field.changed().then(|| format!("#{red:02x}{green:02x}{blue:02x}").into());
    (field, change)
}

/// Those of a point, a rectangle or a range. The field that it returns is the first.
fn numbers(ui: &mut Ui, list: &Value, form: &Form) -> Option<(Response, Option<Value>)> {
    let mut numbers = Vec::from_iter(list.as_array()?.iter().take(4).map(|it| it.as_f64().unwrap_or_default()));
    let spacing = ui.spacing_mut();
    (spacing.item_spacing.x, spacing.button_padding.x, spacing.interact_size.x) = (2.0, 2.0, 28.0);
    let (mut first, mut is_changed) = (None, false);
    for number in &mut numbers {
        let (field, change) = drag(ui, *number, form);
        (*number, is_changed) = (change.unwrap_or(*number), is_changed || change.is_some());
        first.get_or_insert(field);
    }
    Some((first?, is_changed.then(|| json!(numbers))))
}

/// A value that is out of range is shown as it is, and brought into range only when it is changed.
fn drag(ui: &mut Ui, before: f64, form: &Form) -> (Response, Option<f64>) {
    let (range, is_whole) = match *form {
        Form::Number { least, most, is_whole } => (least..=most, is_whole),
        _ => (f64::MIN..=f64::MAX, false),
    };
    let speed = (before.abs() / 200.0).max(if is_whole { 0.15 } else { 0.01 });
    let (mut number, decimals) = (before, if is_whole { 0 } else { 3 });
    let field = DragValue::new(&mut number).range(range).clamp_existing_to_range(false).speed(speed);
    // Many a keypad has a comma for its decimal point, and a whole number has none.
    let parse = |typed: &str| typed.trim().replace(',', if is_whole { "" } else { "." }).parse().ok();
    let field = ui.add(
        field
            .max_decimals(decimals)
            .custom_formatter(|number, _| number.to_string())
            .custom_parser(|typed| parse(typed).filter(|number: &f64| number.is_finite())),
    );
    let change = (field.changed() && number != before).then_some(number);
    (field.on_hover_text("Drag it, or click and type"), change)
}
