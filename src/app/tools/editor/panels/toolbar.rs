//! The bar across the top of the editor.

use crate::app::tools::editor::context::{Command, PanelContext};
use crate::app::tools::editor::file_sync::{Exit, FileSync};
use crate::app::tools::editor::kept_work::KeptWork;
use crate::app::tools::editor::opening::Opening;
use crate::app::tools::egui_host::are_stacked;
use crate::app::tools::egui_host::theme::{EMBER, LANTERN, MIST};
use crate::content::{Pack, PackFiles, STARTER, Source};
use crate::platform::IS_WEB;
use crate::play::Skill;
use egui::{Align, Button, Label, Layout, RichText, ScrollArea, Ui};
use std::sync::Arc;

pub fn starter_level() -> Source {
    Source::from_text("my-night.json", STARTER)
}

pub fn show(ui: &mut Ui, editor: &mut PanelContext, file_sync: &FileSync, kept: &[KeptWork], shows_text: &mut bool) {
    let is_stacked = are_stacked(ui.ctx());
    ui.horizontal(|ui| {
        show_file_buttons(ui, editor, kept);
        ui.separator();
        if is_stacked {
            show_name(ui, editor, file_sync);
        } else {
            show_test_buttons(ui, editor, Some(file_sync), shows_text);
        }
    });
    if is_stacked {
        ui.horizontal(|ui| show_test_buttons(ui, editor, None, shows_text));
    }
}

fn show_file_buttons(ui: &mut Ui, editor: &mut PanelContext, kept: &[KeptWork]) {
    let draft = editor.draft;
    command(ui, editor, "Leave", "Back to the title (Esc)", Command::Exit(Exit::Title));
    let open = ui.menu_button("Open", |ui| ScrollArea::vertical().show(ui, |ui| open_menu(ui, editor, kept)));
    editor.report("Open", &open.response);
    if IS_WEB {
        let tip = if draft.pack().is_some() {
            "Save the pack as a zip (Ctrl+S)"
        } else {
            "Save the level as a file (Ctrl+S)"
        };
        command(ui, editor, "Download", tip, Command::Save);
        command(ui, editor, "Copy link", "A link that holds the whole level, and plays it", Command::CopyLink);
    } else {
        command(ui, editor, "Save", "Ctrl+S", Command::Save);
        command(ui, editor, "Save as", "Save under another name", Command::SaveAs);
        if draft.pack().is_some() {
            command(ui, editor, "Export zip", "Put the pack in your downloads, to hand to a friend", Command::Export);
        }
    }
    ui.separator();
    ui.add_enabled_ui(draft.history.can_undo(), |ui| command(ui, editor, "Undo", "Ctrl+Z", Command::Undo));
    ui.add_enabled_ui(draft.history.can_redo(), |ui| command(ui, editor, "Redo", "Ctrl+Y", Command::Redo));
}

fn show_name(ui: &mut Ui, editor: &PanelContext, file_sync: &FileSync) {
    let mark = if file_sync.is_unsaved(editor.draft) { " (unsaved)" } else { "" };
    ui.add(Label::new(RichText::new(file_sync.file_name(editor.draft) + mark).color(MIST)).truncate());
}

/// With the file's name, if it is to go in this row.
fn show_test_buttons(ui: &mut Ui, editor: &mut PanelContext, file_sync: Option<&FileSync>, shows_text: &mut bool) {
    editor.report("Map", &ui.selectable_value(shows_text, false, "Map"));
    let text = ui.selectable_value(shows_text, true, "Text");
    editor.report("Text", &text.on_hover_text("The file itself, where any key can be changed"));
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let wave = editor.wave_to_play();
        let label = wave.map_or("Play".into(), |wave| format!("Play wave {wave}"));
        let button = ui.add(Button::new(RichText::new(label).color(LANTERN)).fill(EMBER).stroke((1.0, LANTERN)));
        editor.report("Play wave", &button);
        if button.on_hover_text("With the money of the waves before. F2 goes there and back").clicked() {
            editor.commands.push(Command::Play { wave, bot: None });
        }
        let bot = Some(Skill::Expert);
        command(ui, editor, "Watch bot", "The expert bot plays from this wave", Command::Play { wave, bot });
        command(ui, editor, "Play all", "From the start", Command::Play { wave: None, bot: None });
        if let Some(file_sync) = file_sync {
            show_name(ui, editor, file_sync);
        }
    });
}

fn command(ui: &mut Ui, editor: &mut PanelContext, label: &str, tip: &str, command: Command) {
    if editor.button(ui, label, tip) {
        editor.commands.push(command);
    }
}

fn open_menu(ui: &mut Ui, editor: &mut PanelContext, kept: &[KeptWork]) {
    let before = editor.commands.len();
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    command(ui, editor, "A file…", "Or drop one on the window", Command::OpenFile);
    if editor.button(ui, "A new level", "The commented starter") {
        editor.commands.push(Command::open(Opening::level(starter_level(), None)));
    }
    if editor.button(ui, "A new pack", "Two small nights, with a picture and a sound of their own") {
        let starter = Pack::read(PackFiles::starter()).ok();
        editor.commands.extend(starter.map(|pack| Command::open(Opening::pack(Arc::new(pack), None, None))));
    }
    for (place, kept) in kept.iter().enumerate() {
        command(ui, editor, &format!("Unsaved: {}", kept.describe()), "Restore it", Command::Restore(place));
    }
    ui.separator();
    for name in Pack::built_in_names().filter(|&name| name != Pack::CAMPAIGN) {
        if editor.button(ui, name, "A built-in pack") {
            editor.commands.extend(Pack::built_in(name).map(|pack| Command::open(Opening::pack(pack, None, None))));
        }
    }
    for name in Pack::campaign().manifest.levels() {
        if editor.button(ui, name, "A built-in level") {
            editor.commands.extend(Source::built_in(name).map(|source| Command::open(Opening::level(source, None))));
        }
    }
    if editor.commands.len() > before {
        ui.close_menu();
    }
}
