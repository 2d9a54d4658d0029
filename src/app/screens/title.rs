//! The title, over a fight that a bot is playing.

use super::{PackRequest, PartyRequest, Request, SavesRequest, VigilRequest, shelf, vigil_words};
use crate::app::catalogue::look_named;
use crate::app::save::{Campaign, Journal, Save};
use crate::app::ui::theme::{BODY, BONE, BRASS, EMBER, LANTERN, MIST, NIGHT, NOTE, TITLE, faded};
use crate::app::ui::{Exhibit, Rect, Shape, Ui};
use crate::content::{Pack, VigilPlan};
use crate::platform::IS_WEB;

/// The rows that Continue takes, and the Vigil.
const TALL: f32 = 1.3;
const TALLER: f32 = 2.3;
/// Of a row, for the buttons that stand in pairs.
const LOW: f32 = 0.9;

pub fn show(ui: &mut Ui, save: &Save) -> Option<Request> {
    ui.page("title", 0);
    let (screen, short) = (ui.screen, ui.is_short());
    let mut column = if ui.is_narrow() { screen } else { Rect { w: screen.w.min(1500.0) * 0.42, ..screen } };
    darken_behind(ui, column);

    let saved = to_continue(save, false);
    let rows = 1.0 + TALLER + LOW * if IS_WEB { 4.0 } else { 5.0 } + if saved.is_some() { TALL } else { 0.0 };
    let row = (screen.h * if short { 0.74 } else { 0.64 } / rows).min(if short { 46.0 } else { 56.0 });
    let mark = (screen.h - row * rows - if short { 24.0 } else { 56.0 }).min(if short { 170.0 } else { 300.0 });
    column = column.middle(column.w - 40.0, mark + row * rows + 10.0);
    draw_name(ui, column.cut_top(mark));
    column.cut_top(10.0);
    let (mut column, gap) = (column.middle(400.0, column.h), if short { 2.0 } else { 4.0 });
    let mut cut = |rows: f32| column.cut_top(row * rows).pad(0.0, gap);
    let mut request =
        saved.and_then(|(note, request)| ui.button_with_note(cut(TALL), "Continue", &note).then_some(request));

    let (label, night) = next_night(save);
    if ui.button(cut(1.0), label) {
        request = night;
    }
    if vigil_button(ui, cut(TALLER), &save.journal) {
        request = Some(Request::Vigil(VigilRequest::Start));
    }
    let others = [
        Campaign::built_in(Pack::GREAT_RISING).map(|it| ("The Great Rising", Request::Pack(PackRequest::Show(it.id)))),
        Some(("Play Together", Request::Party(PartyRequest::Menu))),
        Some(("Choose a Night", Request::Nights)),
        Some(("Packs", Request::Pack(PackRequest::List))),
        Some(("Replays and Saves", Request::Shelf)),
        Some(("Almanac", Request::Almanac)),
        Some(("Level Editor", Request::Edit)),
        Some(("Settings", Request::Settings)),
        (!IS_WEB).then_some(("Quit", Request::Quit)),
    ];
    // In pairs, but for the first where the count is odd.
    let mut cells = Vec::from_iter((!IS_WEB).then(|| cut(LOW)));
    cells.extend((0..4).flat_map(|_| cut(LOW).columns::<2>(2.0 * gap)));
    for ((label, choice), cell) in others.into_iter().flatten().zip(cells) {
        request = ui.button(cell, label).then_some(choice).or(request);
    }
    request
}

/// The label of the button for the campaign's next night, and the way to it.
pub(super) fn next_night(save: &Save) -> (&'static str, Option<Request>) {
    let campaign = &Pack::campaign().manifest;
    let reached = save.progress.reached(&campaign.nights);
    let (label, night) = match campaign.nights.get(reached) {
        Some(first) if reached == 0 => ("Begin", Some(first)),
        Some(next) => ("Next Night", Some(next)),
        None => ("Endless Night", campaign.endless.as_ref()),
    };
    (label, night.cloned().map(Request::Briefing))
}

/// The night or the Vigil that was left last, with the words for it. A party is offered only one that has friends.
pub(super) fn to_continue(save: &Save, for_party: bool) -> Option<(String, Request)> {
    let night = save.shelf.to_continue().filter(|night| !for_party || night.summary.friends.is_some());
    let is_later = |record: &&_| night.is_none_or(|night| night.summary.saved_at < save.last_played(record));
    if let Some(record) = save.waiting_vigil().filter(|it| !for_party || !it.terms.friends.is_empty()).filter(is_later)
    {
        let note = format!("{} · {}", vigil_words::name_of(&record.terms), vigil_words::standing(record));
        return Some((note, Request::Vigil(VigilRequest::Open(record.id))));
    }
    let note = format!("{} · {}", night?.summary.title, shelf::standing(&night?.summary).to_lowercase());
    Some((note, Request::Saves(SavesRequest::Continue(night?.id))))
}

/// With the wardens standing in a row on it, and those that are locked in shadow.
fn vigil_button(ui: &mut Ui, rect: Rect, journal: &Journal) -> bool {
    let interaction = ui.focusable(rect, "The Vigil");
    ui.face(rect, interaction.lit);
    let (clear, warm) = (faded(EMBER, 0.0), faded(EMBER, 0.75 * ui.flicker()));
    ui.gradient(rect.pad(7.0, 2.0), [clear, clear, warm, warm]);
    ui.outline(Shape::Plaque(rect, 7.0), 2.0, if interaction.lit { LANTERN } else { BRASS });
    let mut room = rect.pad(12.0, 5.0);
    let plan = VigilPlan::built_in();
    let row = room.cut_bottom(room.h * 0.48);
    let cells = row.middle(row.h * 1.1 * plan.wardens().len() as f32, row.h).grid(plan.wardens().len(), 1, 2.0);
    for (name, cell) in plan.wardens().iter().zip(cells) {
        if let Some(look) = look_named(name) {
            Exhibit { is_known: journal.lock_on(name).is_none(), ..Exhibit::new(look, "") }
                .draw_picture(ui, cell, false);
        }
    }
    let note = room.cut_bottom(room.h * 0.38);
    ui.text(note, "Five nights, never the same twice", NOTE.sized((note.h * 0.9).min(17.0)).centred().tinted(BONE));
    ui.text(room, "The Vigil", TITLE.sized(room.h * 0.9));
    interaction.activated
}

fn darken_behind(ui: &mut Ui, column: Rect) {
    let opacity = std::mem::replace(&mut ui.opacity, 1.0);
    if ui.is_narrow() {
        ui.dim_background(0.62);
    } else {
        let (deep, dark, clear) = (faded(NIGHT, 0.93), faded(NIGHT, 0.78), faded(NIGHT, 0.0));
        let solid = Rect { w: (column.w * 0.8).round(), ..column };
        ui.gradient(solid, [deep, dark, dark, deep]);
        ui.gradient(Rect { x: solid.w, w: column.w * 0.45, ..column }, [dark, clear, clear, dark]);
    }
    ui.opacity = opacity;
}

fn draw_name(ui: &mut Ui, mut room: Rect) {
    // A phone on its side may have room only for the name.
    let motto = (room.h > 130.0).then(|| room.cut_bottom(32.0));
    let logo = room.cut_bottom((room.h * 0.72).min(room.w * 0.37));
    let moon =
        Rect::around(glam::vec2(logo.centre().x + logo.h * 0.5, logo.y + logo.h * 0.08), logo.h * 1.15, logo.h * 1.15);
    let light = faded(LANTERN, 0.22 * ui.flicker());
    ui.glow(Shape::Disc(logo.centre(), 0.0), logo.h * 1.5, light);
    ui.icon("title_moon", moon);
    ui.icon("title_logo", logo);
    if let Some(motto) = motto {
        ui.text(motto, "Hold the gate until dawn", BODY.sized(21.0).tinted(MIST).centred());
    }
}
