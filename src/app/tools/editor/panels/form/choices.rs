//! The menus of a form: of names, of words, and of the forms that a value may take.

use super::icons::Icon;
use super::slot::Slot;
use crate::app::tools::editor::context::PanelContext;
use crate::app::tools::editor::document::KeyPath;
use crate::app::tools::editor::language::{names, shapes};
use crate::app::tools::egui_host::theme::MIST;
use crate::content::schema::{Form, Shape};
use egui::{
    AboveOrBelow, Button, Id, Key, PopupCloseBehavior, Rect, Response, ScrollArea, Sense, StrokeKind, TextEdit,
    TextStyle, TextWrapMode, Ui, WidgetText, popup_above_or_below_widget, vec2,
};

pub const FIELD_WIDTH: f32 = 150.0;
const MENU_WIDTH: f32 = 190.0;
const SEARCH_HEIGHT: f32 = 36.0;
/// With no more names than this, there is no need to search them.
const FEW: usize = 12;
const MOST_LISTED: usize = 300;

/// A choice of the level's own names and the built-in ones.
pub struct NameMenu<'a> {
    /// What the page's scripts call it.
    pub widget: &'a str,
    pub noun: &'a str,
    pub chosen: &'a str,
    /// Where the name is to be written.
    pub place: &'a KeyPath,
    pub width: f32,
}

impl NameMenu<'_> {
    pub fn show(&self, ui: &mut Ui, editor: &mut PanelContext) -> Option<String> {
        let (search, button) = (Id::new("search of names"), menu_button(ui, self.chosen, self.width));
        editor.report(self.widget, &button);
        if button.clicked() {
            ui.data_mut(|data| data.remove::<String>(search));
        }
        menu_under(ui, &button, |ui| list_names(ui, editor, self, search))
    }
}

fn list_names(ui: &mut Ui, editor: &mut PanelContext, menu: &NameMenu, search: Id) -> Option<String> {
    let &NameMenu { noun, chosen, place, .. } = menu;
    let (mut listed, is_open) = (names::usable(editor.draft, noun, place), names::is_open(noun));
    let mut choice = None;
    ui.set_min_width(MENU_WIDTH);
    if listed.len() > FEW || is_open {
        let mut typed: String = ui.data(|data| data.get_temp(search)).unwrap_or_default();
        let hint = if is_open { "Search, or name a new one" } else { "Search" };
        let field = ui.add(TextEdit::singleline(&mut typed).id(search).hint_text(hint).desired_width(MENU_WIDTH));
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if ui.memory(|memory| memory.focused().is_none()) && !is_entered {
            field.request_focus();
        }
        let wanted = typed.trim();
        listed.retain(|name| name.to_lowercase().contains(&wanted.to_lowercase()));
        if is_open && !wanted.is_empty() && !listed.iter().any(|name| name == wanted) {
            listed.push(wanted.into());
        }
        listed.sort_by_key(|name| name != wanted);
        choice = listed.first().filter(|_| is_entered && !wanted.is_empty()).cloned();
        ui.data_mut(|data| data.insert_temp(search, typed));
    }
    if listed.is_empty() {
        ui.colored_label(MIST, format!("There is no such {noun} yet."));
    }
    scrolling(ui, |ui| {
        for name in listed.into_iter().take(MOST_LISTED) {
            let look = editor.look(noun, &name);
            ui.spacing_mut().button_padding = vec2(if look.is_some() { 32.0 } else { 8.0 }, 4.0);
            let entry = option(ui, editor, &name, name == chosen, look.as_ref().map_or("", |look| &look.about));
            if let Some(look) = look.filter(|_| ui.is_rect_visible(entry.rect)) {
                let place = Rect::from_min_size(entry.rect.min + vec2(3.0, 1.0), vec2(24.0, 24.0));
                editor.pictures.paint(ui.painter(), &look, place);
            }
            if entry.clicked() {
                choice = Some(name);
            }
        }
    });
    choice
}

pub fn pick_word<'a>(
    ui: &mut Ui,
    editor: &mut PanelContext,
    widget: &str,
    words: &'a [String],
    chosen: &str,
    width: f32,
) -> Option<&'a str> {
    let button = menu_button(ui, chosen, width.min(FIELD_WIDTH));
    editor.report(widget, &button);
    let list = |ui: &mut Ui| words.iter().filter(|word| option(ui, editor, word, *word == chosen, "").clicked()).last();
    menu_under(ui, &button, |ui| scrolling(ui, list)).map(String::as_str)
}

/// Gives the value another form. With a width the menu shows the form that it has, and without one it is an icon.
pub fn pick_form(ui: &mut Ui, editor: &mut PanelContext, slot: &Slot, width: Option<f32>) {
    let (widget, current) =
        (format!("{} form", editor.widget_name(&slot.path)), shapes::form_of(slot.shape, &slot.value));
    let button = match (width, slot.form()) {
        (Some(width), Some(form)) => menu_button(ui, &shapes::title(form), width).on_hover_text(about(form)),
        _ => Icon::More.show(ui, true).on_hover_text("Other ways to give it"),
    };
    let choice = menu_under(ui, &button, |ui| scrolling(ui, |ui| list_forms(ui, editor, slot.shape, current)));
    editor.report(&widget, &button);
    if let Some(form) = choice.filter(|&form| !current.is_some_and(|current| std::ptr::eq(current, form))) {
        slot.recast(editor, form);
    }
}

/// The form of an item to add. The button asks only where there is a choice.
pub fn pick_new_item<'a>(ui: &mut Ui, editor: &mut PanelContext, widget: &str, item: &'a Shape) -> Option<&'a Form> {
    let button = ui.add(Button::new("+ Add").small());
    editor.report(widget, &button);
    match shapes::forms(item).count() {
        1 => shapes::forms(item).next().filter(|_| button.clicked()),
        _ => menu_under(ui, &button, |ui| scrolling(ui, |ui| list_forms(ui, editor, item, None))),
    }
}

fn list_forms<'a>(
    ui: &mut Ui,
    editor: &mut PanelContext,
    shape: &'a Shape,
    current: Option<&Form>,
) -> Option<&'a Form> {
    let is_current = |form| current.is_some_and(|current| std::ptr::eq(current, form));
    shapes::forms(shape)
        .filter(|&form| option(ui, editor, &shapes::title(form), is_current(form), &about(form)).clicked())
        .last()
}

fn about(form: &Form) -> String {
    let Form::Record(record) = form else { return String::new() };
    record.keys.first().map_or(String::new(), |key| key.about.replace('`', ""))
}

/// It looks like egui's combo box, whose list never grows again once a search has made it short.
fn menu_button(ui: &mut Ui, chosen: &str, width: f32) -> Response {
    let (place, button) = ui.allocate_exact_size(vec2(width, ui.spacing().interact_size.y), Sense::click());
    let (look, painter) = (ui.style().interact(&button), ui.painter());
    painter.rect(place, look.corner_radius, look.weak_bg_fill, look.bg_stroke, StrokeKind::Inside);
    let words = WidgetText::from(chosen).into_galley(ui, Some(TextWrapMode::Truncate), width - 26.0, TextStyle::Button);
    painter.galley(place.left_center() + vec2(7.0, -words.size().y / 2.0), words, look.text_color());
    Icon::Fold { is_open: true }.paint(painter, place.right_center() - vec2(11.0, 0.0), look.text_color());
    button
}

/// It stays open until something is chosen, or until a click elsewhere or Esc.
fn menu_under<T>(ui: &mut Ui, button: &Response, list: impl FnOnce(&mut Ui) -> Option<T>) -> Option<T> {
    let id = button.id.with("menu");
    if button.clicked() {
        ui.memory_mut(|memory| memory.toggle_popup(id));
    }
    let is_low = button.rect.center().y > ui.ctx().screen_rect().center().y;
    let side = if is_low { AboveOrBelow::Above } else { AboveOrBelow::Below };
    let choice = popup_above_or_below_widget(ui, id, button, side, PopupCloseBehavior::CloseOnClickOutside, |ui| {
        ui.set_min_width(120.0);
        list(ui)
    });
    choice.flatten().inspect(|_| ui.memory_mut(egui::Memory::close_popup))
}

/// Short enough for a menu to fit either above or below its button.
fn scrolling<T>(ui: &mut Ui, list: impl FnOnce(&mut Ui) -> T) -> T {
    let height = ui.ctx().screen_rect().height() / 2.0 - SEARCH_HEIGHT - 20.0;
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, list).inner
}

fn option(ui: &mut Ui, editor: &mut PanelContext, label: &str, is_chosen: bool, about: &str) -> Response {
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
    let entry = ui.selectable_label(is_chosen, label);
    editor.report(&format!("choose {label}"), &entry);
    if about.is_empty() { entry } else { entry.on_hover_text(about) }
}
