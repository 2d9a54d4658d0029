//! A question, on which the focus starts at the harmless answer. With no other answer it only tells.

use super::{Question, Request};
use crate::app::ui::Ui;
use crate::app::ui::theme::BODY;

const WIDTH: f32 = 620.0;

pub fn show(ui: &mut Ui, question: &Question) -> Option<Request> {
    ui.interrupting_page("question");
    ui.dim_background(0.55);
    let only_tells = question.answers.is_empty();
    let (width, style) = if only_tells { (1.4 * WIDTH, BODY) } else { (WIDTH, BODY.centred()) };
    let height = ui.paragraph_height(ui.dialog_room(width), &question.text, style);
    let mut room = ui.dialog(question.title, width, 190.0 + height);
    let count = 1 + question.answers.len();
    let mut cells = room.cut_bottom(48.0).middle(260.0 * count as f32, 48.0).grid(count, 1, 12.0);
    ui.paragraph(room, &question.text, style);
    let cancels = ui.button(cells.next()?, if only_tells { "Close" } else { "Cancel" }) || ui.wants_back();
    let mut request = cancels.then_some(Request::Back);
    for (place, ((verb, _), cell)) in question.answers.iter().zip(cells).enumerate() {
        if ui.button(cell, verb) {
            request = Some(Request::Answer(place));
        }
    }
    request
}
