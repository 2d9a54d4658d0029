//! The editor's dialogs. Each returns an answer in the frame that it is given.

use crate::app::tools::egui_host::theme::{FINGER, LANTERN, MIST};
use crate::app::tools::egui_host::{list_widget, was_struck};
use crate::app::ui::WidgetInfo;
use crate::platform::IS_WEB;
use egui::{Button, Context, Id, Key, Modal, RichText, Sense, TextEdit, Ui, vec2};
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    Yes,
    /// Gives up the changes made in the editor.
    Discard,
    /// Leaves them in storage, to be offered again.
    Later,
    Cancel,
}

const CANCEL: (&str, Answer) = ("Cancel", Answer::Cancel);

pub struct Dialogs<'a> {
    pub context: &'a Context,
    pub widgets: &'a mut Vec<WidgetInfo>,
}

impl Dialogs<'_> {
    /// `noun` is what is being edited.
    pub fn unsaved(&mut self, noun: &str) -> Option<Answer> {
        let save = if IS_WEB { "Download" } else { "Save" };
        let answers =
            [(save, Answer::Yes), ("Discard them", Answer::Discard), ("Keep for later", Answer::Later), CANCEL];
        self.ask(&format!("This {noun} has unsaved changes"), &answers, 0, |_| {})
    }

    pub fn kept_work(&mut self, description: &str) -> Option<Answer> {
        let answers = [("Restore it", Answer::Yes), ("Not now", Answer::Cancel), ("Discard it", Answer::Discard)];
        self.ask("Unsaved work was kept", &answers, 0, |ui| {
            ui.label(description);
            ui.label(RichText::new("No file changes until you save. It also waits under Open.").small().color(MIST));
        })
    }

    pub fn replace(&mut self, path: &Path, is_new: bool) -> Option<Answer> {
        let (replace, load) = (("Replace it", Answer::Yes), ("Load it instead", Answer::Discard));
        let (title, answers): (_, &[_]) = if is_new {
            ("That file already exists", &[replace, CANCEL])
        } else {
            ("The file has changed since it was opened", &[replace, load, CANCEL])
        };
        // Enter, pressed once too often, must not replace a file.
        self.ask(title, answers, answers.len() - 1, |ui| drop(ui.label(path.display().to_string())))
    }

    pub fn save_where(&mut self, title: &str, path: &mut String) -> Option<Answer> {
        self.ask(title, &[("Save", Answer::Yes), CANCEL], 0, |ui| {
            let field = ui.add(TextEdit::singleline(path).desired_width(f32::INFINITY));
            if ui.memory(|memory| memory.focused().is_none()) {
                field.request_focus();
            }
            let folder = std::env::current_dir().unwrap_or_default();
            ui.label(RichText::new(format!("A path, from {}", folder.display())).small().color(MIST));
        })
    }

    /// `first` is the answer that is lit when it opens. egui's own focus is not used for that, since its arrows also
    /// reach what lies under a dialog.
    fn ask(
        &mut self,
        title: &str,
        answers: &[(&str, Answer)],
        first: usize,
        body: impl FnOnce(&mut Ui),
    ) -> Option<Answer> {
        let (context, id) = (self.context, Id::new(title));
        let was_lit = context.data_mut(|data| data.remove_temp::<usize>(id));
        // The key that opened it is no answer.
        let struck = |key| was_lit.is_some() && was_struck(context, key);
        let is_typing = context.wants_keyboard_input();
        let moved = |key| usize::from(struck(key) && !is_typing);
        let lit = (was_lit.unwrap_or(first) + moved(Key::ArrowRight)).saturating_sub(moved(Key::ArrowLeft));
        let lit = (lit.min(answers.len() - 1) + moved(Key::Tab)) % answers.len();
        let confirms = struck(Key::Enter) || struck(Key::Space) && !is_typing;
        let mut given = confirms.then_some(answers[lit].1).or(struck(Key::Escape).then_some(Answer::Cancel));
        let frame = egui::Frame::popup(&context.style()).inner_margin(16);
        let dialog = Modal::new(id).frame(frame).show(context, |ui| {
            ui.set_width(444.0);
            ui.label(RichText::new(title).heading().color(LANTERN));
            body(ui);
            ui.add_space(10.0);
            ui.columns(answers.len(), |columns| {
                for (place, (ui, &(label, answer))) in columns.iter_mut().zip(answers).enumerate() {
                    let button = Button::new(label).selected(place == lit).sense(Sense::CLICK);
                    let button = ui.add_sized(vec2(ui.available_width(), FINGER), button);
                    list_widget(self.widgets, label, &button, place == lit);
                    given = button.clicked().then_some(answer).or(given);
                }
            });
        });
        let given = given.or(dialog.backdrop_response.clicked().then_some(Answer::Cancel));
        if given.is_none() {
            context.data_mut(|data| data.insert_temp(id, lit));
        }
        given
    }
}

#[cfg(test)]
mod tests {
    use super::{Answer, Dialogs};
    use egui::Key::{self, ArrowLeft, ArrowRight, Enter, Escape, Tab};
    use egui::{Context, Event, Modifiers, RawInput};
    use std::path::Path;

    /// One key a frame, the first in the frame that opens the dialog.
    fn answers(keys: &[Key], mut dialog: impl FnMut(&mut Dialogs) -> Option<Answer>) -> Vec<Answer> {
        let (context, mut given) = (Context::default(), Vec::new());
        for &key in keys {
            let event =
                |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE };
            let input = RawInput { events: vec![event(true), event(false)], ..RawInput::default() };
            let _ = context.run(input, |context| {
                given.extend(dialog(&mut Dialogs { context, widgets: &mut Vec::new() }));
            });
        }
        given
    }

    #[test]
    fn keys_reach_every_answer_and_the_one_that_opened_it_gives_none() {
        let unsaved = |keys| answers(keys, |dialogs| dialogs.unsaved("level"));
        assert_eq!(unsaved(&[Enter, Enter]), [Answer::Yes]);
        assert_eq!(unsaved(&[Escape, ArrowRight, Enter]), [Answer::Discard]);
        assert_eq!(unsaved(&[Escape, Tab, Tab, Tab, ArrowRight, ArrowLeft, Enter]), [Answer::Later]);
        assert_eq!(unsaved(&[Escape, Escape]), [Answer::Cancel]);
    }

    #[test]
    fn enter_alone_replaces_no_file() {
        assert_eq!(answers(&[Enter, Enter], |dialogs| dialogs.replace(Path::new("a.json"), true)), [Answer::Cancel]);
    }
}
