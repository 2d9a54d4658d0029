//! The page of a pack: its nights, and what they share. For a lone level, the way to make one.

use super::{ENTRY_HEIGHT, entry_button, note};
use crate::app::tools::editor::context::{Command, PanelContext};
use crate::app::tools::editor::document::pack::{self, MANIFEST};
use crate::app::tools::editor::document::{Edit, KeyPath};
use crate::app::tools::editor::language::{inheritance, shapes};
use crate::app::tools::editor::panels::form::{self, Icon, Slot};
use crate::app::tools::egui_host::theme::LANTERN;
use crate::content::STARTER;
use egui::{RichText, Ui, vec2};
use serde_json::Value;

/// The keys of `pack.json` that the list of nights stands for, or that mean nothing to a designer.
const NOT_IN_THE_FORM: [&str; 3] = ["$schema", "format", "nights"];

pub fn show(ui: &mut Ui, editor: &mut PanelContext) {
    ui.label(RichText::new("Pack").heading().color(LANTERN));
    if editor.draft.pack().is_none() {
        ui.label("A pack is a campaign of your own: nights in order, with one cast, as a zip to hand to a friend.");
        let is_pressed = editor.button(ui, "Make a pack of this level", "It becomes the pack's first night");
        return editor.commands.extend(is_pressed.then_some(Command::MakePack));
    }
    let (json, manifest) = (editor.json(), pack::path_of(MANIFEST));
    if let Some(shape) = shapes::shape_at(json, &manifest) {
        let slot = Slot::page(json, &manifest, shape, &Value::Null);
        form::contents(ui, editor, &slot, &|key| !NOT_IN_THE_FORM.contains(&key));
    }
    ui.separator();
    show_nights(ui, editor, &manifest);
    ui.separator();
    let rules = pack::path_of("rules.json");
    if let Some(shape) = shapes::shape_at(json, &rules) {
        form::row(ui, editor, &Slot::page(json, &rules, shape, &inheritance::BUILT_IN["rules"]));
    }
    note(ui, "What every night shares is under Cast. Pictures and sounds are files in sprites/ and sounds/.");
}

fn show_nights(ui: &mut Ui, editor: &mut PanelContext, manifest: &KeyPath) {
    let nights = manifest.join("nights").entries(editor.json());
    for (index, (path, name)) in nights.iter().enumerate() {
        let name = name.as_str().unwrap_or_default();
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let size = vec2(ui.available_width() - 3.0 * (Icon::WIDTH + 2.0), ENTRY_HEIGHT);
            ui.allocate_ui(size, |ui| show_night(ui, editor, name, &format!("{}.", index + 1)));
            let swap = |other: usize| Edit::Swap(path.clone(), path.parent().join(other));
            if Icon::Up.button(ui, editor, name, index > 0, "Play it earlier") {
                editor.edits.push(swap(index - 1));
            }
            if Icon::Down.button(ui, editor, name, index + 1 < nights.len(), "Play it later") {
                editor.edits.push(swap(index + 1));
            }
            if Icon::Cross.button(ui, editor, name, nights.len() > 1, "Remove it, with its file") {
                editor.commands.push(Command::RemoveNight(index));
            }
        });
    }
    let extras = manifest.join("extras").entries(editor.json()).into_iter().map(|(_, name)| ("Extra:", name));
    for (role, name) in [("Endless:", &editor.read(manifest)["endless"])].into_iter().chain(extras) {
        name.as_str().inspect(|name| show_night(ui, editor, name, role));
    }
    ui.horizontal(|ui| {
        for (label, tip, text) in [
            ("+ Night", "Add the commented starter after the last night", STARTER),
            ("+ Copy of this night", "Add a copy after the last night", editor.draft.text()),
        ] {
            if editor.button(ui, label, tip) {
                editor.commands.push(Command::AddNight(text.into()));
            }
        }
    });
}

fn show_night(ui: &mut Ui, editor: &mut PanelContext, name: &str, role: &str) {
    let (file, is_open) = (pack::file_of(name), name == editor.draft.night());
    let night = if is_open { editor.json() } else { editor.read(&pack::path_of(&file)) };
    let title = format!("{role} {}", night["name"].as_str().unwrap_or(name));
    let button = entry_button(ui, editor, None, [&title, &file], is_open.then_some(LANTERN));
    editor.report(&format!("open {name}"), &button);
    editor.commands.extend(button.clicked().then(|| Command::OpenNight(name.into())));
}
