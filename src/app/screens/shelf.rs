//! The Vigils and nights that are kept, to continue, watch, export or delete, and the way in and out for the whole
//! save.

use super::{Request, SavesRequest, VigilRequest, vigil_words};
use crate::app::save::{Entry, Outcome, Save, Summary, VigilRecord};
use crate::app::ui::format::{ago, capitalised, clock};
use crate::app::ui::theme::{BODY, HEADING, IRON, LANTERN, MIST, NOTE, faded};
use crate::app::ui::{Pager, Rect, Ui};
use crate::platform::date;

const GAP: f32 = 6.0;
const BUTTON: f32 = 44.0;

#[derive(Default)]
pub struct ShelfPage {
    pager: Pager,
}

impl ShelfPage {
    pub fn show(&mut self, ui: &mut Ui, save: &Save) -> Option<Request> {
        let (shelf, count) = (&save.shelf, save.vigils.len() + save.shelf.entries.len());
        ui.page("shelf", 0);
        ui.dim_background(0.55);
        let narrow = ui.is_narrow();
        let mut room = ui.dialog("Replays and Saves", 1040.0, if narrow { 960.0 } else { 660.0 });
        let foot = room.cut_bottom(if narrow { 2.0 * BUTTON + 8.0 } else { BUTTON });
        let advice = room.cut_bottom(if narrow { 54.0 } else { 30.0 }).pad(0.0, 4.0);
        ui.paragraph(advice, "Drop a replay, a level or an exported save on the game to open it.", NOTE.centred());

        let row = if narrow { 2.0 * BUTTON + 22.0 } else { BUTTON + 14.0 };
        let rows = (((room.h + GAP) / (row + GAP)) as usize).max(1);
        let shown = self.pager.fit(count, rows);
        // The foot comes first, so that focus stays there when a page has fewer rows.
        let mut request = self.draw_foot(ui, foot);
        if count == 0 {
            ui.text(room, "The nights that you play will be kept here.", BODY.centred().tinted(MIST));
        }
        for place in shown {
            let (plate, night) = (room.cut_top(row), place.checked_sub(save.vigils.len()));
            request = request.or(match night.map(|night| &shelf.entries[night]) {
                Some(entry) => draw_row(ui, plate, entry, shelf.is_best(entry)).map(Request::Saves),
                None => draw_vigil(ui, plate, &save.vigils[place], save).map(Request::Vigil),
            });
            room.cut_top(GAP);
        }
        request
    }

    fn draw_foot(&mut self, ui: &mut Ui, foot: Rect) -> Option<Request> {
        let count = 3 + usize::from(self.pager.is_needed());
        let mut cells = foot.shared_by(count, if ui.is_narrow() { 2 } else { 1 }, 8.0).collect::<Vec<_>>();
        let mut button = |label: &str| cells.pop().is_some_and(|cell| ui.button(cell, label));
        let mut request = button("Back").then_some(Request::Back);
        if button("Export Save") {
            request = Some(Request::Saves(SavesRequest::ExportAll));
        }
        if button("Open or Import") {
            request = Some(Request::PickFile);
        }
        cells.into_iter().for_each(|cell| self.pager.show(ui, cell));
        request.or(ui.wants_back().then_some(Request::Back))
    }
}

/// Returns the room for a row's words, and for its buttons.
fn draw_plate(ui: &mut Ui, plate: Rect) -> (Rect, Rect) {
    ui.block(plate, faded(IRON, 0.16));
    let mut room = plate.pad(10.0, 5.0);
    let buttons = if ui.is_narrow() { room.cut_bottom(BUTTON) } else { room.cut_right(470.0).middle(470.0, BUTTON) };
    (room, buttons)
}

fn draw_vigil(ui: &mut Ui, plate: Rect, record: &VigilRecord, save: &Save) -> Option<VigilRequest> {
    let ((mut room, mut buttons), terms) = (draw_plate(ui, plate), &record.terms);
    ui.text(room.cut_top(26.0), &vigil_words::name_of(terms), HEADING.sized(20.0).tinted(LANTERN));
    let age = ago(date().saturating_sub(save.last_played(record)) / 1000);
    let facts = [vigil_words::standing(record), vigil_words::describe(&terms.warden, terms.curse), age];
    ui.text(room.cut_top(22.0).pad(2.0, 0.0), &facts.join(" · "), NOTE);

    let [.., delete] = buttons.columns::<4>(GAP);
    buttons.cut_right(delete.w + GAP);
    let opens = ui.button(buttons, if record.ending.is_some() { "Summary and Replay" } else { "Continue" });
    let deletes = ui.confirm_button(delete, "Delete", "Delete?");
    opens.then_some(VigilRequest::Open(record.id)).or(deletes.then_some(VigilRequest::Delete(record.id)))
}

fn draw_row(ui: &mut Ui, plate: Rect, Entry { id, summary }: &Entry, is_best: bool) -> Option<SavesRequest> {
    let (mut room, buttons) = draw_plate(ui, plate);
    let mut head = room.cut_top(26.0);
    if let Some(score) = summary.score.filter(|score| score.stars > 0) {
        ui.stars(head.cut_right(84.0).pad(0.0, 3.0), score.stars);
    }
    if is_best {
        ui.text(head.cut_right(56.0), "Best", HEADING.sized(17.0).centred().tinted(LANTERN));
    }
    ui.text(head, &summary.title, HEADING.sized(20.0));
    let age = ago(date().saturating_sub(summary.saved_at) / 1000);
    let facts = [standing(summary), capitalised(&summary.difficulty), clock(summary.seconds), age];
    ui.text(room.cut_top(22.0).pad(2.0, 0.0), &facts.join(" · "), NOTE);

    let [resume, watch, export, delete] = buttons.columns(GAP);
    let pressed = [
        (summary.outcome != Outcome::Won && ui.button(resume, "Continue"), SavesRequest::Continue(*id)),
        (ui.button(watch, "Watch"), SavesRequest::Watch(*id)),
        (ui.button(export, "Export"), SavesRequest::Export(*id)),
        (ui.confirm_button(delete, "Delete", "Delete?"), SavesRequest::Delete(*id)),
    ];
    pressed.into_iter().find_map(|(is_pressed, request)| is_pressed.then_some(request))
}

/// How far it got.
pub fn standing(summary: &Summary) -> String {
    let wardens = summary.friends.map(|friends| format!(" · {} wardens", u32::from(friends.get()) + 1));
    let how_far = match summary.outcome {
        Outcome::Unfinished => format!("In wave {}", summary.wave),
        Outcome::Won => "Won".into(),
        Outcome::Lost => format!("Lost in wave {}", summary.wave),
    };
    how_far + &wardens.unwrap_or_default()
}
