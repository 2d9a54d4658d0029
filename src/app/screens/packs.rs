//! The packs that the player has, to play, edit or remove, and the way to open another.

use super::{PackRequest, Request};
use crate::app::save::{Listing, Progress};
use crate::app::ui::format::counted;
use crate::app::ui::theme::{HEADING, IRON, LANTERN, NOTE, faded};
use crate::app::ui::{Pager, Rect, Ui};
use crate::platform::IS_WEB;

const GAP: f32 = 6.0;
const BUTTON: f32 = 44.0;

pub struct PackList {
    listings: Vec<Listing>,
    pager: Pager,
}

impl PackList {
    pub fn new(listings: Vec<Listing>) -> Self {
        Self { listings, pager: Pager::default() }
    }

    pub fn show(&mut self, ui: &mut Ui, progress: &Progress) -> Option<Request> {
        ui.page("packs", 0);
        ui.dim_background(0.55);
        let narrow = ui.is_narrow();
        let mut room = ui.dialog("Packs", 1040.0, if narrow { 960.0 } else { 660.0 });
        let foot = room.cut_bottom(if narrow { 2.0 * BUTTON + 8.0 } else { BUTTON });
        let advice = room.cut_bottom(if narrow { 54.0 } else { 30.0 }).pad(0.0, 4.0);
        let forms = if IS_WEB { "zip" } else { "zip or its folder" };
        ui.paragraph(advice, &format!("To add a pack, drop its {forms} on the game."), NOTE.centred());

        let row = if narrow { 2.0 * BUTTON + 44.0 } else { BUTTON + 36.0 };
        let rows = (((room.h + GAP) / (row + GAP)) as usize).max(1);
        let shown = self.pager.fit(self.listings.len(), rows);
        // The foot comes first, so that focus stays there when a page has fewer rows.
        let mut cells = foot
            .shared_by(2 + usize::from(self.pager.is_needed()), if narrow { 2 } else { 1 }, 8.0)
            .collect::<Vec<_>>();
        let mut button = |label: &str| cells.pop().is_some_and(|cell| ui.button(cell, label));
        let mut request = button("Back").then_some(Request::Back);
        if button("Open a Pack") {
            request = Some(Request::PickFile);
        }
        cells.into_iter().for_each(|cell| self.pager.show(ui, cell));
        for listing in &self.listings[shown] {
            request = request.or(draw_row(ui, room.cut_top(row), listing, progress).map(Request::Pack));
            room.cut_top(GAP);
        }
        request.or(ui.wants_back().then_some(Request::Back))
    }
}

fn draw_row(ui: &mut Ui, plate: Rect, listing: &Listing, progress: &Progress) -> Option<PackRequest> {
    ui.block(plate, faded(IRON, 0.16));
    let mut room = plate.pad(10.0, 5.0);
    let buttons = if ui.is_narrow() { room.cut_bottom(BUTTON) } else { room.cut_right(380.0).middle(360.0, BUTTON) };
    let (id, nights) = (&listing.id, listing.id.keys(&listing.nights));
    let title = id.title(&listing.name);
    ui.text(room.cut_top(26.0), title, HEADING.sized(20.0));
    let stars: u32 =
        nights.iter().filter_map(|night| progress.best_of_all(night)).map(|best| u32::from(best.stars)).sum();
    let mut facts = format!("{} · {stars} of {} stars", counted(nights.len() as u32, "night"), 3 * nights.len());
    facts.extend(listing.folder.iter().map(|folder| format!(" · {}", folder.display())));
    ui.text(room.cut_top(22.0).pad(2.0, 0.0), &facts, NOTE.tinted(LANTERN));
    ui.text(room.cut_top(22.0).pad(2.0, 0.0), &listing.about, NOTE);

    let [play, edit, remove] = buttons.columns(GAP);
    let pressed = [
        (ui.button_for(play, "Play", title), PackRequest::Show(id.clone())),
        (ui.button_for(edit, "Edit", title), PackRequest::Edit(id.clone())),
        (!listing.is_built_in && ui.confirm_button(remove, "Remove", "Remove?"), PackRequest::Remove(id.clone())),
    ];
    pressed.into_iter().find_map(|(is_pressed, request)| is_pressed.then_some(request))
}
