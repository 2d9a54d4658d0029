//! Where a party gathers, and comes back to between nights. It takes the title's place for as long as there is one.

use super::title::{next_night, to_continue};
use super::{PackRequest, PartyRequest, Request, VigilRequest};
use crate::app::catalogue::look_named;
use crate::app::exhibits::warden_title;
use crate::app::input::Hand;
use crate::app::party::{Occupant, Online, Party, warden_named};
use crate::app::save::Save;
use crate::app::ui::theme::{BODY, BONE, HEADING, LANTERN, MIST, NOTE, rgb};
use crate::app::ui::{Exhibit, Rect, Ui};
use crate::net::SEATS;
use crate::sim::PlayerId;
use crate::view::Livery;

/// `awaited` is how many people must have come for the game to begin by itself.
pub fn show(ui: &mut Ui, party: &Party, save: &Save, awaited: Option<u8>) -> Option<Request> {
    ui.page("lobby", 0);
    ui.dim_background(0.55);
    let (narrow, gap) = (ui.is_narrow(), if ui.is_tight() { 7.0 } else { 14.0 });
    let (title, height) = match party {
        Party::Couch(_) => ("One Screen", if narrow { 760.0 } else { 520.0 }),
        Party::Online(_) => {
            (if party.is_guest() { "A Friend's Room" } else { "Your Room" }, if narrow { 940.0 } else { 690.0 })
        }
    };
    let mut room = ui.dialog(title, 1100.0, height);
    // The foot comes first, so that the focus starts on its first button.
    let mut request = draw_foot(ui, &mut room, party, save, awaited);
    room.cut_bottom(gap);
    match party {
        Party::Couch(_) => {
            let words = "Press a button on any gamepad, or a key, to join. B or Esc gives the seat up.";
            ui.paragraph(room.cut_top(if narrow { 50.0 } else { 32.0 }), words, BODY.sized(18.0).centred());
        }
        Party::Online(online) => {
            let part = if ui.is_short() {
                room.cut_right(room.w * 0.5)
            } else {
                room.cut_top(if narrow { 250.0 } else { 210.0 })
            };
            request = draw_invitation(ui, part, online).or(request);
            _ = if ui.is_short() { room.cut_right(gap) } else { room.cut_top(gap) };
        }
    }
    let rows = if narrow || ui.is_short() && party.client().is_some() { 2 } else { 1 };
    for (seat, card) in (0..SEATS as u8).map(PlayerId).zip(room.shared_by(SEATS, rows, gap)) {
        request = draw_seat(ui, card, party, seat).map(Request::Party).or(request);
    }
    request
}

fn draw_foot(ui: &mut Ui, room: &mut Rect, party: &Party, save: &Save, awaited: Option<u8>) -> Option<Request> {
    let wait = waiting_words(party, awaited);
    let (label, night) = next_night(save);
    let nights = [
        to_continue(save, true).map(|(_, request)| ("Continue", request)),
        night.map(|night| (label, night)),
        Some(("The Vigil", Request::Vigil(VigilRequest::Start))),
        Some(("Choose a Night", Request::Nights)),
        Some(("Packs", Request::Pack(PackRequest::List))),
    ];
    let choices: Vec<_> = nights.into_iter().flatten().filter(|_| wait.is_none()).collect();
    let rows = if ui.is_narrow() { (choices.len() + 2) / 2 } else { 1 };
    let mut foot = room.cut_bottom(rows as f32 * 54.0 - 8.0);
    if let Some(words) = wait {
        let words_room = if ui.is_narrow() { room.cut_bottom(52.0) } else { foot.cut_left(foot.w - 200.0) };
        ui.paragraph_in_middle(words_room.pad(6.0, 0.0), &words, BODY.centred().tinted(LANTERN));
    }
    let (mut cells, mut request) = (foot.shared_by(choices.len() + 1, rows, 8.0), None);
    for ((label, choice), cell) in choices.into_iter().zip(&mut cells) {
        request = ui.button(cell, label).then_some(choice).or(request);
    }
    // It asks where it would send friends away, and where the focus starts on it. In a room, "back" does not do it.
    let has_guests = party.client().is_some_and(|client| client.is_host() && client.roster.people() > 1);
    let leaves = match cells.next()? {
        cell if has_guests => ui.confirm_button(cell, "Leave", "Close the Room?"),
        cell if party.is_guest() => ui.confirm_button(cell, "Leave", "Really Leave?"),
        cell => ui.button(cell, "Leave") || party.client().is_none() && ui.wants_back(),
    };
    request.or(leaves.then_some(Request::Party(PartyRequest::Leave)))
}

/// Why no night can be chosen here, if none can.
fn waiting_words(party: &Party, awaited: Option<u8>) -> Option<String> {
    let client = party.client()?;
    Some(match (client.download(), awaited) {
        _ if !client.is_seated => "Connecting…".into(),
        (Some(share), _) => format!("Fetching the night: {:.0}%", share * 100.0),
        (_, Some(people)) => format!("The night begins when {people} have joined."),
        _ if client.is_host() => return None,
        _ if client.roster.players > 0 => "The night under way has no warden for you. You are in the next.".into(),
        _ => "The host is choosing a night.".into(),
    })
}

fn draw_invitation(ui: &mut Ui, mut room: Rect, online: &Online) -> Option<Request> {
    let ((link, code), tight) = (online.link.as_ref()?, ui.is_tight());
    let (style, foot) = (NOTE.sized(if tight { 15.0 } else { 17.0 }), tight.then(|| room.cut_bottom(72.0)));
    if let Some(code) = code {
        code.draw(ui, room.cut_left(room.h.min(room.w * 0.5)));
        room.cut_left(if tight { 10.0 } else { 24.0 });
    }
    let heading = format!("Room {}", online.connection.client.code);
    ui.text(room.cut_top(if tight { 28.0 } else { 38.0 }), &heading, HEADING.sized(26.0).tinted(LANTERN));
    let button = room.cut_bottom(44.0).cut_left(220.0);
    let mut words = foot.unwrap_or(room);
    ui.text(words.cut_top(if tight { 24.0 } else { 34.0 }), link, BODY.sized(style.size + 5.0));
    let advice = "Friends scan the code, or open the link. They have nothing to install.";
    if tight {
        ui.paragraph(room, advice, style);
    } else {
        ui.text(words.cut_top(26.0), advice, style);
    }
    ui.paragraph(words, &online.connection.describe_server().unwrap_or_default(), style);
    ui.button(button, "Copy the Link").then_some(Request::Party(PartyRequest::CopyLink))
}

fn draw_seat(ui: &mut Ui, card: Rect, party: &Party, seat: PlayerId) -> Option<PartyRequest> {
    let (occupant, livery, players) = (party.occupant(seat), Livery::of(seat), party.players());
    let resizes = |size: u8| (!party.is_guest() && size >= 2).then_some(PartyRequest::Resize(size));
    let (who, request) = match occupant {
        Occupant::Here(Hand::Any) => ("You", Some(PartyRequest::NextWarden(seat))),
        Occupant::Here(Hand::Desk) => ("Keyboard", Some(PartyRequest::NextWarden(seat))),
        Occupant::Here(Hand::Pad(_)) => ("Gamepad", Some(PartyRequest::NextWarden(seat))),
        Occupant::Elsewhere => (if seat == PlayerId::FIRST { "The host" } else { "A friend" }, None),
        Occupant::Bot => ("A bot", resizes(seat.0).filter(|_| seat.0 + 1 == players)),
        Occupant::Nobody => ("Open", resizes(seat.0 + 1)),
    };
    let interaction = request.as_ref().map(|_| ui.focusable(card, livery.name)).unwrap_or_default();
    ui.face(card, interaction.lit);
    let (mut room, line) = (card.pad(10.0, 6.0), if ui.is_tight() { 20.0 } else { 26.0 });
    let mut top = room.cut_top(line);
    ui.emblem(seat, top.cut_left(line).centre(), line * 0.3);
    ui.text(
        top.pad(2.0, 0.0),
        who,
        BODY.sized(line - 5.0).right().tinted(if occupant == Occupant::Nobody { MIST } else { BONE }),
    );
    ui.text(top.pad(4.0, 0.0), livery.name, HEADING.sized(line - 4.0).tinted(rgb(livery.colour)));
    let does = match request {
        Some(PartyRequest::NextWarden(_)) => "Change warden",
        Some(_) if occupant == Occupant::Bot => "Remove the bot",
        Some(_) => "Add a bot",
        None if occupant == Occupant::Bot => "Until a friend joins",
        None => "",
    };
    ui.text(room.cut_bottom(line - 4.0), does, NOTE.sized(line - 7.0).centred());
    if occupant != Occupant::Nobody {
        let warden = warden_named(party.warden_choice(seat)).unwrap_or("warden".into());
        ui.text(room.cut_bottom(line), &warden_title(&warden), BODY.sized(line - 4.0).centred());
        if let Some(look) = look_named(&warden).filter(|_| room.h > 24.0) {
            Exhibit::new(look, "").draw_picture(ui, room.inset(4.0).middle(110.0, 130.0), occupant != Occupant::Bot);
        }
    }
    request.filter(|_| interaction.activated)
}
