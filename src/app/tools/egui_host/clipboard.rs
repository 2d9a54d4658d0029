//! What copy and paste need beyond egui-miniquad.

use crate::platform::copy_to_clipboard;
use egui::{Context, Event, OutputCommand};
use macroquad::input::{KeyCode, is_key_down};

/// macroquad's own widgets, though none is shown, empty the clipboard in every frame that Ctrl+C or Ctrl+X is down.
/// This is what to put back, for as long as the key that copied it is held.
#[derive(Default)]
pub struct HeldCopy(Option<String>);

impl HeldCopy {
    /// Call it once the frame's widgets have been shown.
    pub fn keep(&mut self, context: &Context) {
        if !is_key_down(KeyCode::C) && !is_key_down(KeyCode::X) {
            self.0 = None;
        } else if let Some(text) = copied(context) {
            self.0 = Some(text);
        } else if let Some(text) = &self.0 {
            copy_to_clipboard(text);
        }
    }
}

fn copied(context: &Context) -> Option<String> {
    let text_of =
        |command: &OutputCommand| if let OutputCommand::CopyText(text) = command { Some(text.clone()) } else { None };
    context.output(|output| output.commands.iter().rev().find_map(text_of))
}

/// egui-miniquad passes a paste on as typed text, with the line endings that it had. Fields know only bare newlines.
pub fn mend_pastes(context: &Context) {
    context.input_mut(|input| {
        for event in &mut input.events {
            if let Event::Text(text) = event
                && (text.chars().count() > 1 || text == "\n")
            {
                *event = Event::Paste(text.replace("\r\n", "\n"));
            }
        }
    });
}
