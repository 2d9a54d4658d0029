//! Messages that show over any screen for a while.

use super::theme::{BODY, Style, WHITE};
use super::{Rect, Ui};
use crate::content::Look;
use glam::{Vec2, vec2};

const SECONDS_A_CHARACTER: f32 = 0.05;
const STYLE: Style = BODY.sized(18.0).centred();
const PADDING: Vec2 = vec2(16.0, 10.0);
const PICTURE: f32 = 52.0;
const GAP: f32 = 6.0;
/// None waits its turn, since by then it would be stale.
const MOST_SHOWN: usize = 3;

#[derive(Default)]
pub struct Notices {
    /// The oldest first.
    shown: Vec<Notice>,
    /// Where the screen that is up has room for them, in this frame. Otherwise they go at the top of the window.
    room: Option<Rect>,
}

struct Notice {
    text: String,
    picture: Option<Look>,
    age: f32,
}

impl Notice {
    fn seconds_left(&self) -> f32 {
        (2.0 + self.text.len() as f32 * SECONDS_A_CHARACTER).min(14.0) - self.age
    }
}

impl Notices {
    /// It shows at once. If there are too many, the one that is nearest its end goes.
    pub fn post(&mut self, text: impl Into<String>) {
        let text = text.into();
        self.shown.retain(|notice| notice.text != text);
        let least = self.shown.iter().map(Notice::seconds_left).enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
        if let Some((place, _)) = least.filter(|_| self.shown.len() == MOST_SHOWN) {
            self.shown.remove(place);
        }
        self.shown.push(Notice { text, picture: None, age: 0.0 });
    }

    pub fn post_with(&mut self, picture: Look, text: String) {
        self.post(text);
        if let Some(notice) = self.shown.last_mut() {
            notice.picture = Some(picture);
        }
    }

    /// Asking again while the question shows is the answer yes.
    pub fn confirm(&mut self, question: &str) -> bool {
        let is_answer = self.shown.extract_if(.., |notice| notice.text == question).count() > 0;
        if !is_answer {
            self.post(question);
        }
        is_answer
    }

    /// The newest.
    pub fn showing(&self) -> Option<&str> {
        self.shown.last().map(|notice| notice.text.as_str())
    }

    /// Cuts this frame's notices a place from the top of a column, so that the screen draws nothing under them.
    pub fn make_room(&mut self, ui: &Ui, column: &mut Rect) {
        self.room = Some(*column);
        for notice in &self.shown {
            column.cut_top(plate_for(notice, ui, *column).h + GAP);
        }
    }

    pub fn draw(&mut self, ui: &mut Ui) {
        let mut room = self.room.take().unwrap_or(ui.screen.inset(12.0));
        for notice in &mut self.shown {
            notice.age += ui.dt.min(0.1);
            let plate = plate_for(notice, ui, room);
            room.cut_top(plate.h + GAP);
            ui.opacity = (notice.seconds_left().min(notice.age) * 5.0).min(1.0);
            ui.face(plate, true);
            let mut words = plate.pad(PADDING.x, PADDING.y);
            if let Some(look) = &notice.picture {
                ui.picture(look, words.cut_left(PICTURE).middle(PICTURE, PICTURE).shifted(-6.0, 0.0), WHITE);
            }
            ui.paragraph(words, &notice.text, STYLE);
        }
        ui.opacity = 1.0;
        self.shown.retain(|notice| notice.seconds_left() > 0.0);
    }
}

/// At the top of the room.
fn plate_for(Notice { text, picture, .. }: &Notice, ui: &Ui, room: Rect) -> Rect {
    let beside = if picture.is_some() { PICTURE } else { 0.0 };
    let longest = text.lines().map(|line| ui.text_width(line, STYLE)).fold(0.0, f32::max);
    let width = (longest + 2.0).min(room.w.min(736.0) - 2.0 * PADDING.x - beside);
    let size = vec2(width + beside, ui.paragraph_height(width, text, STYLE).min(ui.screen.h / 2.0)) + 2.0 * PADDING;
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

    #[test]
    fn the_newest_shows_at_once_and_short_ones_do_not_push_out_a_long_one() {
        let (mut notices, long) = (Notices::default(), "You can play, but progress is not being saved.");
        for text in [long, "One", "Two", "Six", "Ten"] {
            notices.post(text);
            assert_eq!(notices.showing(), Some(text));
        }
        assert_eq!(notices.shown.iter().map(|notice| notice.text.as_str()).collect::<Vec<_>>(), [long, "Six", "Ten"]);
    }
}
