//! The editor's dialogs. Each returns an answer in the frame that it is given.

use crate::app::tools::egui_host::theme::{LANTERN, MIST};
use crate::platform::IS_WEB;
use egui::{Context, Key, Modal, RichText, TextEdit, Ui};
use std::path::Path;

#[derive(Clone, Copy)]
pub enum Answer {
    Yes,
    /// Gives up the changes made in the editor.
    Discard,
    Cancel,
}

pub fn unsaved(context: &Context) -> Option<Answer> {
    let answers = [(if IS_WEB { "Download" } else { "Save" }, Answer::Yes), ("Discard them", Answer::Discard)];
    ask(context, "This level has unsaved changes", &answers, |_| None)
}

pub fn replace(context: &Context, path: &Path, is_new: bool) -> Option<Answer> {
    let answers = [("Replace it", Answer::Yes), ("Load it instead", Answer::Discard)];
    let title = if is_new { "That file already exists" } else { "The file has changed since it was opened" };
    ask(context, title, &answers[..if is_new { 1 } else { 2 }], |ui| {
        ui.label(path.display().to_string());
        None
    })
}

pub fn path(context: &Context, title: &str, verb: &str, path: &mut String) -> Option<Answer> {
    ask(context, title, &[(verb, Answer::Yes)], |ui| {
        let field = ui.add(TextEdit::singleline(path).desired_width(f32::INFINITY));
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        let folder = std::env::current_dir().unwrap_or_default();
        ui.label(RichText::new(format!("A path, from {}", folder.display())).small().color(MIST));
        is_entered.then_some(Answer::Yes)
    })
}

fn ask(
    context: &Context,
    title: &str,
    answers: &[(&str, Answer)],
    body: impl FnOnce(&mut Ui) -> Option<Answer>,
) -> Option<Answer> {
    let frame = egui::Frame::popup(&context.style()).inner_margin(16);
    let dialog = Modal::new(title.to_owned().into()).frame(frame).show(context, |ui| {
        ui.set_width(420.0);
        ui.label(RichText::new(title).heading().color(LANTERN));
        let mut given = body(ui);
        ui.add_space(10.0);
        ui.horizontal(|ui| {
            for &(label, answer) in answers.iter().chain(&[("Cancel", Answer::Cancel)]) {
                if ui.button(label).clicked() {
                    given = Some(answer);
                }
            }
        });
        given
    });
    dialog.inner.or(dialog.should_close().then_some(Answer::Cancel))
}
