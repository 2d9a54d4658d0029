//! The panel on the right: the keys of whatever is selected, and what can be done with it.

mod cast;
mod name_field;
mod pack;
mod places;
mod triggers;
mod waves;

use super::form::{self, Slot};
use crate::app::tools::editor::context::{Command, PanelContext};
use crate::app::tools::editor::document::KeyPath;
use crate::app::tools::editor::document::pack::PACK;
use crate::app::tools::editor::language::{names, shapes};
use crate::app::tools::egui_host::theme::{LANTERN, MIST};
use crate::content::Look;
use egui::{Align, Color32, Label, Layout, Response, RichText, ScrollArea, Sense, Ui, vec2};
use serde_json::Value;

/// The keys of a level that are set on the map, in the timeline or on a page of their own, or that mean nothing to
/// its designer. All the others but the cast are on the level's page.
const ELSEWHERE: [&str; 11] =
    ["$schema", "format", "map", "spawners", "routes", "gates", "zones", "place", "waves", "recurring", "triggers"];
const ENTRY_HEIGHT: f32 = 44.0;

pub fn show(ui: &mut Ui, editor: &mut PanelContext) {
    if editor.json().is_null() {
        ui.colored_label(MIST, "The text is not JSON. Mend it, or undo, and the forms come back.");
        form::show_problem(ui, editor, &KeyPath::default());
        return;
    }
    let path = editor.selection.path.clone();
    // A page's place is not kept under its path, which changes at every letter of a new name.
    let page = ScrollArea::vertical().id_salt((path.first(1), path.steps().len())).auto_shrink(false);
    page.show(ui, |ui| match path.steps()[..] {
        ["waves", _] => waves::wave(ui, editor, &path),
        ["waves" | "recurring", _, ..] => waves::group(ui, editor, &path),
        ["place", _] => places::placed(ui, editor, &path),
        ["zones", _] => places::zone(ui, editor, &path),
        ["gates", _] => places::gate(ui, editor, &path),
        ["spawners", _] => places::spawner(ui, editor, &path),
        ["routes", _, ..] => places::route(ui, editor, &path),
        ["triggers"] => triggers::list(ui, editor, &path),
        ["triggers", _] => triggers::trigger(ui, editor, &path),
        [PACK] => pack::show(ui, editor),
        _ if names::table_at(&path.parent()).is_some() => cast::definition(ui, editor, &path),
        _ => match names::table_at(&path) {
            Some(table) => cast::list(ui, editor, table),
            None => level(ui, editor),
        },
    });
}

/// The buttons that lead to the pages of what cannot be clicked on the map or the timeline.
pub fn show_tabs(ui: &mut Ui, editor: &mut PanelContext) {
    let selected = editor.selection.path.clone();
    let is_cast = names::table_at(&selected).or(names::table_at(&selected.parent())).is_some();
    let triggers = KeyPath::of("triggers");
    let tabs = [
        ("Level", "Its name, lives, money, briefing, rules and hints", selected.steps().is_empty(), KeyPath::default()),
        ("Triggers", "What happens when", selected.is_within(&triggers), triggers),
        ("Cast", "Actors, weapons, buffs, pickups and factions", is_cast, KeyPath::of("actors")),
        ("Pack", "Its nights, and what carries between them", selected == KeyPath::of(PACK), KeyPath::of(PACK)),
    ];
    for (label, tip, is_open, page) in tabs {
        let tab = ui.selectable_label(is_open && !editor.selection.shows_report, label).on_hover_text(tip);
        editor.report(label, &tab);
        if tab.clicked() {
            editor.selection.select(&page);
        }
    }
}

fn level(ui: &mut Ui, editor: &mut PanelContext) {
    let (draft, path) = (editor.draft, KeyPath::default());
    heading(ui, editor, &path, "Level");
    let slot = Slot::page(&draft.json, &path, &shapes::LEVEL, &draft.inherited);
    form::contents(ui, editor, &slot, &|key| !ELSEWHERE.contains(&key) && names::table_at(&KeyPath::of(key)).is_none());
}

fn heading(ui: &mut Ui, editor: &mut PanelContext, path: &KeyPath, title: &str) {
    let look = editor.read(path)["actor"].as_str().and_then(|actor| editor.look("actor", actor));
    heading_with(ui, editor, path, title, look);
}

fn heading_with(ui: &mut Ui, editor: &mut PanelContext, path: &KeyPath, title: &str, look: Option<Look>) {
    ui.horizontal(|ui| {
        if let Some(look) = look {
            let (place, _) = ui.allocate_exact_size(vec2(28.0, 28.0), Sense::hover());
            editor.pictures.paint(ui.painter(), &look, place);
        }
        ui.label(RichText::new(title).heading().color(LANTERN));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let link = Label::new(RichText::new("see its text").small().color(MIST).underline()).sense(Sense::click());
            if ui.add_visible(!names::is_shared(path), link).clicked() {
                editor.commands.push(Command::Reveal(editor.draft.start_of(path)));
            }
        });
    });
}

/// The form of what is at this path, but for the keys that the page deals with itself.
fn rows(ui: &mut Ui, editor: &mut PanelContext, path: &KeyPath, except: &[&str]) {
    if let Some(shape) = shapes::shape_at(editor.json(), path) {
        let slot = Slot::page(editor.json(), path, shape, &Value::Null);
        form::contents(ui, editor, &slot, &|key| !except.contains(&key));
    }
}

/// One line of a page that lists things. A click selects the thing.
fn entry(ui: &mut Ui, editor: &mut PanelContext, path: &KeyPath, look: Option<Look>, words: [&str; 2]) {
    let entry = entry_button(ui, editor, look, words, editor.problem_colour(path));
    editor.report(&format!("open {}", path.last()), &entry);
    if entry.clicked() {
        editor.selection.select(path);
    }
}

fn entry_button(
    ui: &mut Ui,
    editor: &PanelContext,
    look: Option<Look>,
    [title, detail]: [&str; 2],
    colour: Option<Color32>,
) -> Response {
    let (place, entry) = ui.allocate_exact_size(vec2(ui.available_width(), ENTRY_HEIGHT), Sense::click());
    let (widget, painter) = (ui.style().interact(&entry), ui.painter_at(place));
    painter.rect(place, 2, widget.bg_fill, widget.bg_stroke, egui::StrokeKind::Inside);
    let mut words = place.shrink2(vec2(8.0, 2.0));
    if let Some(look) = look {
        editor.pictures.paint(&painter, &look, egui::Rect::from_min_size(place.min + vec2(5.0, 5.0), vec2(34.0, 34.0)));
        words.min.x += 38.0;
    }
    let title = RichText::new(title).color(colour.unwrap_or(widget.text_color()));
    let mut words = ui.new_child(egui::UiBuilder::new().max_rect(words).layout(Layout::top_down(Align::Min)));
    words.spacing_mut().item_spacing.y = 0.0;
    words.add(Label::new(title).truncate().sense(Sense::empty()));
    words.add(Label::new(RichText::new(detail).small().color(MIST)).truncate().sense(Sense::empty()));
    entry
}

/// Draws those of a page's entries that are in view.
fn entries(
    ui: &mut Ui,
    editor: &mut PanelContext,
    list: &KeyPath,
    show: impl Fn(&mut Ui, &mut PanelContext, &KeyPath),
) {
    for (path, _) in list.entries(editor.json()) {
        let size = vec2(ui.available_width(), ENTRY_HEIGHT);
        if ui.is_rect_visible(egui::Rect::from_min_size(ui.cursor().min, size)) {
            show(ui, editor, &path);
        } else {
            ui.allocate_space(size);
        }
    }
}

fn remove_button(ui: &mut Ui, editor: &mut PanelContext, label: &str) {
    if editor.button(ui, label, "Delete") {
        editor.remove_selected();
    }
}

pub fn note(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(text).small().color(MIST));
}
