//! The three ways to play with friends.

use super::{PartyRequest, Request};
use crate::app::ui::Ui;
use crate::app::ui::theme::NOTE;
use crate::platform::IS_WEB;

pub fn show(ui: &mut Ui) -> Option<Request> {
    ui.page("together", 0);
    ui.dim_background(0.55);
    let mut room = ui.dialog("Play Together", 560.0, 480.0);
    if !ui.is_short() {
        let pitch = "Two to four wardens share the purse and the towers. Every bullet can hit anyone.";
        ui.paragraph(room.cut_top(54.0), pitch, NOTE.sized(18.0).centred());
    }
    let back = room.cut_bottom(46.0).middle(220.0, 46.0);
    room.cut_bottom(10.0);
    let ways = [
        ("One Screen", "Each gamepad, and the keyboard, is a warden", PartyRequest::Couch),
        ("Host", "Friends join by a link, on their phones too", PartyRequest::Host),
        (
            "Join",
            if IS_WEB { "By a friend's link, or a room's code" } else { "By the link that you have copied" },
            PartyRequest::AskForLink,
        ),
    ];
    let mut request = None;
    for ((label, note, way), cell) in ways.into_iter().zip(room.grid(1, 3, 8.0)) {
        request = ui.button_with_note(cell, label, note).then_some(Request::Party(way)).or(request);
    }
    request.or((ui.button(back, "Back") || ui.wants_back()).then_some(Request::Back))
}
