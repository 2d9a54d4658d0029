//! The form for any value of a level, built from its shape in the schema, so a new key needs no code here.

mod choices;
mod fields;
mod icons;
mod nested;
mod slot;

pub use choices::{FIELD_WIDTH, NameMenu};
pub use fields::show as field;
pub use icons::Icon;
pub use nested::{caption, contents};
pub use slot::Slot;

use crate::app::tools::editor::context::{PanelContext, colour_of, describe};
use crate::app::tools::editor::document::{Edit, KeyPath, Problem};
use crate::app::tools::editor::language::shapes;
use crate::app::tools::egui_host::theme::{BONE, IRON, MIST};
use crate::content::schema::Form;
use egui::{Align, Frame, Id, Label, Layout, Margin, RichText, Sense, Ui, vec2};
use slot::Role;

const KEY_WIDTH: f32 = 104.0;
const LINE_HEIGHT: f32 = 22.0;
const INDENT: i8 = 12;
/// An item of a list with more keys than this starts folded.
const KEYS_OF_A_SMALL_RECORD: usize = 8;

/// A line for the value, and beneath it the rows of what it holds.
pub fn row(ui: &mut Ui, editor: &mut PanelContext, slot: &Slot) {
    // egui knows a field by the count of the widgets before it. As one scope, a row counts the same however it grows.
    ui.push_id(&slot.path, |ui| match slot.form() {
        Some(Form::Record(record)) if slot.is_item() && shapes::is_union(slot.shape) => {
            nested::variant(ui, editor, slot, record, true);
        }
        Some(form) if slot.is_nested() => folding_row(ui, editor, slot, form),
        _ => {
            line(ui, |ui| {
                key_column(ui, slot.is_item(), |ui| key_label(ui, editor, slot));
                fields::show(ui, editor, slot, controls_width(slot));
                controls(ui, editor, slot);
            });
            show_problem(ui, editor, &slot.path);
        }
    });
}

/// For a record, a list or a table. One that may be left out has a switch.
fn folding_row(ui: &mut Ui, editor: &mut PanelContext, slot: &Slot, form: &Form) {
    let (fold, name) = (Id::new(("is unfolded", &slot.path)), editor.widget_name(&slot.path));
    let is_large = matches!(form, Form::Record(record) if record.keys.len() > KEYS_OF_A_SMALL_RECORD);
    let at_first = slot.is_own() && !(is_large && slot.is_item());
    let mut is_open = ui.data_mut(|data| *data.get_temp_mut_or(fold, at_first));
    let is_there = !slot.value.is_null() || !shapes::may_be_absent(slot.shape);
    line(ui, |ui| {
        let key = key_column(ui, false, |ui| {
            Icon::Fold { is_open }.paint_in(ui, if is_there { MIST } else { IRON });
            key_label(ui, editor, slot);
        });
        let key = ui.interact(key, fold, Sense::CLICK);
        editor.report(&format!("{name} {}", if is_open { "fold" } else { "unfold" }), &key);
        is_open ^= key.on_hover_text(slot.about()).clicked() && is_there;
        if shapes::may_be_absent(slot.shape) {
            let switch = ui.checkbox(&mut { is_there }, "");
            editor.report(&format!("{name} switch"), &switch);
            if switch.changed() {
                is_open = !is_there;
                if is_there { slot.take_out(editor) } else { slot.put_in(editor) }
            }
        }
        if is_there {
            is_open |= nested::adder(ui, editor, slot);
        }
        let width = (ui.available_width() - controls_width(slot)).max(0.0);
        let summary = RichText::new(if is_open { String::new() } else { caption(&slot.value) }).small().color(MIST);
        column(ui, width, |ui| drop(ui.add(Label::new(summary).truncate())));
        controls(ui, editor, slot);
    });
    ui.data_mut(|data| data.insert_temp(fold, is_open));
    if is_open && is_there {
        indented(ui, |ui| contents(ui, editor, slot, &|_| true));
    } else {
        show_problem(ui, editor, &slot.path);
    }
}

/// The room that [`controls`] takes at the end of a line.
fn controls_width(slot: &Slot) -> f32 {
    let count = 1 + 2 * u8::from(slot.is_item()) + u8::from(slot.has_other_forms());
    f32::from(count) * Icon::WIDTH + 4.0
}

fn controls(ui: &mut Ui, editor: &mut PanelContext, slot: &Slot) {
    let name = editor.widget_name(&slot.path);
    ui.spacing_mut().item_spacing.x = 0.0;
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let mut button = |ui: &mut Ui, icon: Icon, is_possible, tip| icon.button(ui, editor, &name, is_possible, tip);
        match slot.role {
            Role::Item { index, count, least } => {
                let is_removed = button(ui, Icon::Cross, count > least, "Remove it");
                let is_lowered = button(ui, Icon::Down, index + 1 < count, "Move it down");
                let is_raised = button(ui, Icon::Up, index > 0, "Move it up");
                let swap = |other: usize| Edit::Swap(slot.path.clone(), slot.path.parent().join(other));
                editor.edits.extend(is_removed.then(|| Edit::Remove(slot.path.clone())));
                editor.edits.extend(is_lowered.then(|| swap(index + 1)).or(is_raised.then(|| swap(index - 1))));
            }
            _ if slot.can_reset() => {
                let tip = if slot.inherits() { "Back to what it inherits" } else { "Back to the default" };
                if button(ui, Icon::Cross, true, tip) {
                    slot.reset(editor);
                }
            }
            _ if slot.can_take_out() => {
                if button(ui, Icon::Cross, true, "Do without what it inherits") {
                    slot.take_out(editor);
                }
            }
            _ => ui.add_space(Icon::WIDTH),
        }
        if slot.has_other_forms() {
            choices::pick_form(ui, editor, slot, None);
        }
    });
}

fn key_label(ui: &mut Ui, editor: &PanelContext, slot: &Slot) {
    let colour = editor.problem_colour(&slot.path).unwrap_or(if slot.is_own() { BONE } else { MIST });
    let label = ui.add(Label::new(RichText::new(slot.label()).color(colour)).truncate());
    if !slot.about().is_empty() {
        label.on_hover_text(slot.about());
    }
}

fn line(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        add(ui);
    });
}

/// An item's number needs less room than a key.
fn key_column(ui: &mut Ui, is_narrow: bool, add: impl FnOnce(&mut Ui)) -> egui::Rect {
    column(ui, if is_narrow { LINE_HEIGHT } else { KEY_WIDTH }, add)
}

fn column(ui: &mut Ui, width: f32, add: impl FnOnce(&mut Ui)) -> egui::Rect {
    let column = ui.allocate_ui_with_layout(vec2(width, LINE_HEIGHT), Layout::left_to_right(Align::Center), |ui| {
        ui.set_width(width);
        add(ui);
    });
    column.response.rect
}

fn indented(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    let rows = Frame::new().inner_margin(Margin { left: INDENT, ..Margin::ZERO }).show(ui, add).response.rect;
    ui.painter().vline(rows.left() + 4.0, rows.y_range(), (1.0, IRON.gamma_multiply(0.7)));
}

/// A line for something that is no key.
pub fn labelled(ui: &mut Ui, label: &str, about: &str, field: impl FnOnce(&mut Ui)) {
    line(ui, |ui| {
        key_column(ui, false, |ui| drop(ui.label(label).on_hover_text(about)));
        field(ui);
    });
}

pub fn show_problem(ui: &mut Ui, editor: &PanelContext, path: &KeyPath) {
    remark(ui, editor.draft.problem_in(path).map(coloured));
}

fn coloured(problem: &Problem) -> RichText {
    RichText::new(describe(problem)).color(colour_of(problem))
}

/// A line that comes and goes as the user types. It is counted either way, or the field beneath would lose the focus
/// in the middle of a word.
pub fn remark(ui: &mut Ui, words: Option<RichText>) {
    match words {
        Some(words) => drop(ui.label(words.small())),
        None => ui.skip_ahead_auto_ids(1),
    }
}
