//! The bar across the top of the editor, and the keys that do the same.

use super::desk::{Command, Desk, Selection};
use super::document::KeyPath;
use super::filing::{Departure, Filing};
use super::tools::{Tool, Tools};
use crate::app::panels::are_stacked;
use crate::app::panels::theme::{EMBER, LANTERN, MIST};
use crate::content::{STARTER, Source, campaign};
use crate::platform::IS_WEB;
use crate::play::Skill;
use egui::{Align, Button, Context, Key, Label, Layout, Modifiers, RichText, Ui};

pub fn starter() -> Source {
    Source::from_text("my-night.json", STARTER)
}

pub fn show(ui: &mut Ui, desk: &mut Desk, filing: &Filing, shows_text: &mut bool) {
    let is_stacked = are_stacked(ui.ctx());
    ui.horizontal(|ui| {
        show_filing(ui, desk);
        ui.separator();
        if is_stacked {
            show_name(ui, desk, filing);
        } else {
            show_trying(ui, desk, Some(filing), shows_text);
        }
    });
    if is_stacked {
        ui.horizontal(|ui| show_trying(ui, desk, None, shows_text));
    }
}

fn show_filing(ui: &mut Ui, desk: &mut Desk) {
    let draft = desk.draft;
    command(ui, desk, "Leave", "Back to the title", Command::Depart(Departure::Title));
    ui.menu_button("Open", |ui| open_menu(ui, desk));
    if IS_WEB {
        command(ui, desk, "Download", "Save the level as a file (Ctrl+S)", Command::Save);
        command(ui, desk, "Copy link", "A link that holds the whole level, and plays it", Command::CopyLink);
    } else {
        command(ui, desk, "Save", "Ctrl+S", Command::Save);
        command(ui, desk, "Save as", "Save under another name", Command::SaveAs);
    }
    ui.separator();
    ui.add_enabled_ui(draft.can_undo(), |ui| command(ui, desk, "Undo", "Ctrl+Z", Command::Undo));
    ui.add_enabled_ui(draft.can_redo(), |ui| command(ui, desk, "Redo", "Ctrl+Y", Command::Redo));
}

fn show_name(ui: &mut Ui, desk: &Desk, filing: &Filing) {
    let mark = if filing.is_unsaved(desk.draft) { " (unsaved)" } else { "" };
    ui.add(Label::new(RichText::new(filing.file_name(desk.draft) + mark).color(MIST)).truncate());
}

/// With the file's name, if it is to go in this row.
fn show_trying(ui: &mut Ui, desk: &mut Desk, filing: Option<&Filing>, shows_text: &mut bool) {
    ui.selectable_value(shows_text, false, "Map");
    ui.selectable_value(shows_text, true, "Text").on_hover_text("The file itself, where any key can be changed");
    ui.separator();
    if desk.button(ui, "Level", "Its name, lives, money and briefing") {
        desk.selection.select(&KeyPath::default());
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let wave = wave_to_play(desk);
        let label = wave.map_or("Play".into(), |wave| format!("Play wave {wave}"));
        let button = ui.add(Button::new(RichText::new(label).color(LANTERN)).fill(EMBER).stroke((1.0, LANTERN)));
        desk.report("Play wave", &button);
        if button.on_hover_text("With the money of the waves before. F2 goes there and back").clicked() {
            desk.command = Some(Command::Play { wave, bot: None });
        }
        let bot = Some(Skill::Expert);
        command(ui, desk, "Watch bot", "The expert bot plays from this wave", Command::Play { wave, bot });
        command(ui, desk, "Play all", "From the start", Command::Play { wave: None, bot: None });
        if let Some(filing) = filing {
            show_name(ui, desk, filing);
        }
    });
}

pub fn read_keys(context: &Context, desk: &mut Desk, tools: &mut Tools) {
    let is_typing = context.wants_keyboard_input();
    let pressed = |modifiers, key| context.input_mut(|input| input.consume_key(modifiers, key));
    let play = Command::Play { wave: wave_to_play(desk), bot: None };
    for (modifiers, key, command) in [
        (Modifiers::COMMAND, Key::S, Command::Save),
        (Modifiers::COMMAND, Key::O, Command::OpenFile),
        (Modifiers::COMMAND | Modifiers::SHIFT, Key::Z, Command::Redo),
        (Modifiers::COMMAND, Key::Y, Command::Redo),
        (Modifiers::COMMAND, Key::Z, Command::Undo),
    ] {
        if pressed(modifiers, key) {
            desk.command = Some(command);
        }
    }
    if desk.shell.input.key_pressed(crate::app::workbench::EDITOR_KEY) {
        desk.command = Some(play);
    }
    if is_typing {
        return;
    }
    if pressed(Modifiers::NONE, Key::Delete) {
        desk.remove_selected();
    }
    if context.input(|input| input.key_pressed(Key::Escape)) {
        tools.in_hand = Tool::Select;
    }
    for (key, step) in [(Key::ArrowLeft, -1), (Key::ArrowRight, 1)] {
        for _ in 0..context.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) {
            *desk.selection = Selection::wave(desk.selection.wave.saturating_add_signed(step).max(1));
            desk.selection.mend(desk.draft);
        }
    }
}

fn wave_to_play(desk: &Desk) -> Option<u32> {
    Some(desk.selection.wave).filter(|&wave| desk.draft.level.has_wave(wave))
}

fn command(ui: &mut Ui, desk: &mut Desk, label: &str, tip: &str, command: Command) {
    if desk.button(ui, label, tip) {
        desk.command = Some(command);
    }
}

fn open_menu(ui: &mut Ui, desk: &mut Desk) {
    command(ui, desk, "A file…", "Or drop one on the window", Command::OpenFile);
    command(ui, desk, "A new level", "The commented starter", Command::open(starter()));
    ui.separator();
    for name in campaign().levels() {
        if ui.button(name).clicked() {
            desk.command = Source::built_in(name).map(Command::open);
        }
    }
    if desk.command.is_some() {
        ui.close_menu();
    }
}
