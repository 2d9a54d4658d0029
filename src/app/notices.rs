//! Messages that show over any screen for a while.

use super::ui::theme::BODY;
use super::ui::{Rect, Ui};
use std::collections::VecDeque;

const SECONDS_A_CHARACTER: f32 = 0.05;

#[derive(Default)]
pub struct Notices {
    waiting: VecDeque<String>,
    shown_for: f32,
}

impl Notices {
    pub fn post(&mut self, text: impl Into<String>) {
        let text = text.into();
        if !self.waiting.contains(&text) {
            self.waiting.push_back(text);
        }
    }

    pub fn showing(&self) -> Option<&str> {
        self.waiting.front().map(String::as_str)
    }

    pub fn draw(&mut self, ui: &mut Ui, dt: f32) {
        let Some(text) = self.waiting.front() else { return };
        self.shown_for += dt.min(0.1);
        let left = (2.0 + text.len() as f32 * SECONDS_A_CHARACTER).min(14.0) - self.shown_for;
        let style = BODY.sized(18.0).centred();
        let width = (ui.text_width(text, style) + 2.0).min(ui.screen.w.min(760.0) - 56.0);
        let height = ui.paragraph_height(width, text, style).min(ui.screen.h / 2.0);
        let clear_of_the_hud = if ui.is_narrow() { 300.0 } else { 150.0 };
        let top = if ui.page_name() == "play" { clear_of_the_hud } else { 22.0 };
        let words = Rect::new((ui.screen.w - width) / 2.0, top, width, height);
        ui.opacity = (left.min(self.shown_for) * 5.0).min(1.0);
        ui.face(words.pad(-16.0, -10.0), true);
        ui.paragraph(words, text, style);
        ui.opacity = 1.0;
        if left <= 0.0 {
            self.waiting.pop_front();
            self.shown_for = 0.0;
        }
    }
}
