//! The editor's keys. A gamepad's A, B, left and right arrive as keys too.

use super::context::{Command, PanelContext, Selection};
use super::file_sync::Exit;
use super::panels::tools::{Tool, Tools};
use crate::app::input::{Control, Input};
use crate::app::tools::egui_host::was_struck;
use crate::platform::PadButton;
use crate::play::Skill;
use egui::{Context, Key, Modifiers};
use macroquad::input::KeyCode;

/// Goes from play to the editor and back.
pub const EDITOR_KEY: KeyCode = KeyCode::F2;
const PAD_PLAY: Control = Control::Pad(PadButton::Start);
const PAD_WATCH: Control = Control::Pad(PadButton::North);

/// `is_busy` is whether a widget had the focus, or a menu was open, before egui saw this frame's Esc.
pub fn read(context: &Context, input: &Input, editor: &mut PanelContext, tools: &mut Tools, is_busy: bool) {
    let presses = |modifiers, key| context.input_mut(|input| input.count_and_consume_key(modifiers, key));
    let shortcuts: [(_, _, fn() -> Command); 5] = [
        (Modifiers::COMMAND | Modifiers::SHIFT, Key::Z, || Command::Redo),
        (Modifiers::COMMAND, Key::Y, || Command::Redo),
        (Modifiers::COMMAND, Key::Z, || Command::Undo),
        (Modifiers::COMMAND, Key::S, || Command::Save),
        (Modifiers::COMMAND, Key::O, || Command::OpenFile),
    ];
    for (modifiers, key, command) in shortcuts {
        editor.commands.extend(std::iter::repeat_with(command).take(presses(modifiers, key)));
    }
    for (control, bot) in [(Control::Key(EDITOR_KEY), None), (PAD_PLAY, None), (PAD_WATCH, Some(Skill::Expert))] {
        if input.pressed.contains(&control) {
            editor.commands.push(Command::Play { wave: editor.wave_to_play(), bot });
        }
    }
    if is_busy || context.wants_keyboard_input() {
        return;
    }
    if was_struck(context, Key::Delete) && !editor.selection.shows_report {
        editor.remove_selected();
    }
    if was_struck(context, Key::Escape) && std::mem::take(&mut tools.in_hand) == Tool::Select {
        editor.commands.push(Command::Exit(Exit::Title));
    }
    for (key, step) in [(Key::ArrowLeft, -1), (Key::ArrowRight, 1)] {
        for _ in 0..presses(Modifiers::NONE, key) {
            *editor.selection = Selection::wave(editor.selection.wave.saturating_add_signed(step).max(1));
            editor.selection.repair(editor.draft);
        }
    }
}

pub fn gamepad_advice() -> String {
    let [leave, play, watch] = [Control::Pad(PadButton::East), PAD_PLAY, PAD_WATCH].map(Control::label);
    format!(
        "{leave} leaves · left and right pick a wave · {play} plays it · {watch} has the bot play it. \
         Editing needs a mouse or a finger."
    )
}
