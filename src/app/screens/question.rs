//! A question with two answers, of which the focus starts on the harmless one.

use super::{Question, Request};
use crate::app::ui::Ui;
use crate::app::ui::theme::BODY;

const WIDTH: f32 = 620.0;

pub fn show(ui: &mut Ui, question: &Question) -> Option<Request> {
    ui.interrupting_page("question");
    ui.dim_background(0.55);
    let height = ui.paragraph_height(ui.dialog_room(WIDTH), &question.text, BODY.centred());
    let mut room = ui.dialog(question.title, WIDTH, 190.0 + height);
    let [no, yes] = room.cut_bottom(48.0).middle(520.0, 48.0).columns(12.0);
    ui.paragraph(room, &question.text, BODY.centred());
    let cancels = ui.button(no, "Cancel") || ui.wants_back();
    ui.button(yes, question.verb).then_some(Request::Yes).or(cancels.then_some(Request::Back))
}
