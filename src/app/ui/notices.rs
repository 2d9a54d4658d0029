//! Messages that show over any screen for a while.

use super::theme::{BODY, Style};
use super::{Rect, Ui};
use glam::{Vec2, vec2};
use std::collections::VecDeque;

const SECONDS_A_CHARACTER: f32 = 0.05;
const STYLE: Style = BODY.sized(18.0).centred();
const PADDING: Vec2 = vec2(16.0, 10.0);

#[derive(Default)]
pub struct Notices {
    waiting: VecDeque<String>,
    shown_for: f32,
    /// Where the screen that is up has room for one, in this frame. Otherwise it goes at the top of the window.
    room: Option<Rect>,
}

impl Notices {
    pub fn post(&mut self, text: impl Into<String>) {
        let text = text.into();
        if !self.waiting.contains(&text) {
            self.waiting.push_back(text);
        }
    }

    /// Asks, ahead of all that waits. Asking again while the question shows is the answer yes.
    pub fn confirm(&mut self, question: &str) -> bool {
        let is_answer = self.showing() == Some(question);
        self.waiting.retain(|text| text != question);
        if !is_answer {
            self.waiting.push_front(question.into());
        }
        self.shown_for = 0.0;
        is_answer
    }

    pub fn showing(&self) -> Option<&str> {
        self.waiting.front().map(String::as_str)
    }

    /// Cuts this frame's notice a place from the top of a column, so that the screen draws nothing under it.
    pub fn make_room(&mut self, ui: &Ui, column: &mut Rect) {
        self.room = Some(*column);
        if let Some(text) = self.showing() {
            column.cut_top(plate_for(text, ui, *column).h + 6.0);
        }
    }

    pub fn draw(&mut self, ui: &mut Ui) {
        let room = self.room.take().unwrap_or(ui.screen.inset(12.0));
        let Some(text) = self.waiting.front() else { return };
        self.shown_for += ui.dt.min(0.1);
        let left = (2.0 + text.len() as f32 * SECONDS_A_CHARACTER).min(14.0) - self.shown_for;
        let plate = plate_for(text, ui, room);
        ui.opacity = (left.min(self.shown_for) * 5.0).min(1.0);
        ui.face(plate, true);
        ui.paragraph(plate.pad(PADDING.x, PADDING.y), text, STYLE);
        ui.opacity = 1.0;
        if left <= 0.0 {
            self.waiting.pop_front();
            self.shown_for = 0.0;
        }
    }
}

/// At the top of the room.
fn plate_for(text: &str, ui: &Ui, room: Rect) -> Rect {
    let width = (ui.text_width(text, STYLE) + 2.0).min(room.w.min(736.0) - 2.0 * PADDING.x);
    let size = vec2(width, ui.paragraph_height(width, text, STYLE).min(ui.screen.h / 2.0)) + 2.0 * PADDING;
    Rect::new(room.centre().x - size.x / 2.0, room.y, size.x, size.y)
}

#[cfg(test)]
mod tests {
    use super::Notices;

    #[test]
    fn a_question_is_answered_only_by_asking_again_while_it_shows() {
        let mut notices = Notices::default();
        notices.post("Saved.");
        assert!(!notices.confirm("Sure?"));
        assert_eq!(notices.showing(), Some("Sure?"));
        assert!(notices.confirm("Sure?"));
        assert_eq!(notices.showing(), Some("Saved."));
        assert!(!notices.confirm("Sure?"));
    }
}
