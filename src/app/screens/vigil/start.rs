//! Where a Vigil is begun: the choice of a warden and of a rung of the ladder, or the daily.

use crate::app::catalogue::{catalogue, kind_named};
use crate::app::exhibits;
use crate::app::playing::RunOptions;
use crate::app::save::{Journal, Save};
use crate::app::screens::vigil_words::{describe, standing};
use crate::app::screens::{Request, VigilRequest};
use crate::app::ui::format::{capitalised, roman};
use crate::app::ui::theme::{BODY, BONE, HEADING, IRON, LANTERN, MIST, NOTE, SLATE, WHITE, faded, mix};
use crate::app::ui::{Cue, Exhibit, Rect, Ui};
use crate::content::{Kind, VigilPlan};
use crate::play::Terms;

pub struct VigilStart {
    wardens: Vec<&'static Kind>,
    curses: Vec<Exhibit>,
    /// A place in `wardens`.
    warden: usize,
    rung: u8,
    daily: Terms,
}

impl VigilStart {
    /// It opens on the warden and the rung of the last Vigil, if those are open.
    pub fn new(save: &Save, daily: Terms) -> Self {
        let plan = VigilPlan::built_in();
        let wardens: Vec<_> = plan.wardens().iter().filter_map(|name| kind_named(catalogue(), name)).collect();
        let last = save.vigils.iter().map(|record| &record.terms).find(|terms| !terms.is_daily);
        let was_last = |kind: &&Kind| last.is_some_and(|last| last.warden == kind.name);
        let warden = wardens.iter().position(|kind| was_last(kind) && save.journal.lock_on(&kind.name).is_none());
        let rung = last.map_or(0, |last| last.curse.min(save.journal.rung));
        Self { wardens, curses: exhibits::curses(catalogue(), u8::MAX), warden: warden.unwrap_or(0), rung, daily }
    }

    pub fn show(&mut self, ui: &mut Ui, save: &Save) -> Option<Request> {
        ui.page("vigil", 0);
        ui.dim_background(0.55);
        let (narrow, short) = (ui.is_narrow(), ui.is_short());
        let mut room = ui.dialog("The Vigil", 1120.0, if narrow { 960.0 } else { 690.0 });
        let gap = if narrow || short { 7.0 } else { 14.0 };
        if !short {
            let pitch = "Five nights, never the same twice. What you win, you keep. One loss ends it.";
            ui.paragraph(room.cut_top(if narrow { 48.0 } else { 32.0 }), pitch, NOTE.sized(18.0).centred());
        }
        // The foot comes first, so that the focus starts on its first button.
        let foot = room.cut_bottom(ui.by_shape(58.0, 50.0, 112.0));
        let request = self.draw_foot(ui, foot, save);
        room.cut_bottom(gap);
        let ladder = room.cut_bottom(ui.by_shape(100.0, 76.0, 160.0));
        room.cut_bottom(gap);
        let cards = room.cut_top(room.h * if narrow { 0.46 } else { 0.5 });
        room.cut_top(gap);
        let shown = self.draw_wardens(ui, cards, &save.journal);
        draw_warden(ui, room, shown, &save.journal);
        self.draw_ladder(ui, ladder, save.journal.rung);
        request.or(ui.wants_back().then_some(Request::Back))
    }

    fn draw_foot(&self, ui: &mut Ui, foot: Rect, save: &Save) -> Option<Request> {
        let waiting = save.vigils.iter().find(|record| record.ending.is_none() && !record.terms.is_daily);
        let count = 3 + usize::from(waiting.is_some());
        let cells: Vec<_> = foot.shared_by(count, if ui.is_narrow() { 2 } else { 1 }, 8.0).collect();
        let mut request = None;
        if let Some(record) = waiting {
            let note = format!("{} · {}", exhibits::warden_title(&record.terms.warden), standing(record));
            request = ui.button_with_note(cells[0], "Continue", &note).then_some(VigilRequest::Open(record.id));
        }
        let (warden, curse) = (&self.wardens[self.warden].name, self.rung);
        if ui.button_with_note(cells[count - 3], "Begin", &describe(warden, curse)) {
            request =
                Some(VigilRequest::Begin(RunOptions { warden: Some(warden.clone()), curse, ..Default::default() }));
        }
        let played = save.vigils.iter().find(|record| record.terms == self.daily);
        let note = played.map_or_else(|| describe(&self.daily.warden, self.daily.curse), standing);
        if ui.button_with_note(cells[count - 2], "The Daily", &note) {
            request = Some(VigilRequest::Daily(self.daily.clone()));
        }
        request.map(Request::Vigil).or(ui.button(cells[count - 1], "Back").then_some(Request::Back))
    }

    /// Returns the one to tell of: that under the focus, or else the one chosen.
    fn draw_wardens(&mut self, ui: &mut Ui, room: Rect, journal: &Journal) -> &'static Kind {
        let (rows, mut shown) = (if ui.is_narrow() { 2 } else { 1 }, None);
        let cards = room.shared_by(self.wardens.len(), rows, if ui.is_tight() { 6.0 } else { 12.0 });
        for (place, (&warden, card)) in self.wardens.iter().zip(cards).enumerate() {
            let (interaction, is_open) = (ui.focusable(card, &warden.name), journal.lock_on(&warden.name).is_none());
            let is_chosen = place == self.warden;
            ui.tab_face(card, interaction.lit, is_chosen);
            let mut room = card.pad(6.0, 7.0);
            let color = if is_chosen {
                LANTERN
            } else if is_open {
                BONE
            } else {
                MIST
            };
            let style = HEADING.sized(if ui.is_tight() { 16.0 } else { 19.0 }).centred().tinted(color);
            ui.text(room.cut_bottom(style.size + 4.0), &capitalised(&warden.look.title), style);
            Exhibit { is_known: is_open, ..Exhibit::new(&warden.look, "") }.draw_picture(
                ui,
                room.inset(room.h * 0.06),
                is_chosen,
            );
            if !is_open {
                ui.icon("icon_lock", room.cut_top(26.0).cut_right(26.0));
            }
            match interaction.activated {
                true if is_open => self.warden = place,
                true => ui.cue = Some(Cue::Refuse),
                false => {}
            }
            shown = shown.or(interaction.lit.then_some(warden));
        }
        shown.unwrap_or(self.wardens[self.warden])
    }

    fn draw_ladder(&mut self, ui: &mut Ui, mut room: Rect, highest: u8) {
        let (rows, mut shown) = (if ui.is_narrow() { 2 } else { 1 }, self.rung);
        let words = room.cut_bottom(ui.by_shape(34.0, 26.0, 46.0));
        for (rung, cell) in (0..).zip(room.shared_by(self.curses.len() + 1, rows, 5.0)) {
            let curse = self.curses.get(usize::from(rung).wrapping_sub(1));
            let interaction = ui.focusable(cell, curse.map_or("No curse", |curse| &curse.note));
            let is_in_force = rung == self.rung || (1..self.rung).contains(&rung);
            ui.tab_face(cell, interaction.lit, is_in_force);
            let color = if is_in_force { LANTERN } else { MIST };
            match curse {
                Some(curse) => {
                    let tint = if rung <= highest { WHITE } else { faded(mix(WHITE, SLATE, 0.6), 0.7) };
                    ui.picture(&curse.look, cell.inset(cell.h * 0.12), tint);
                    ui.text(cell.pad(5.0, 3.0).cut_top(15.0), &roman(rung.into()), NOTE.sized(13.0).tinted(color));
                }
                None => ui.paragraph(
                    cell.middle(cell.w.min(60.0) - 6.0, 38.0),
                    "No curse",
                    NOTE.sized(15.0).centred().tinted(color),
                ),
            }
            if rung > highest {
                ui.icon("icon_lock", cell.inset(4.0).cut_bottom(17.0).cut_right(17.0));
            }
            match interaction.activated {
                true if rung <= highest => self.rung = rung,
                true => ui.cue = Some(Cue::Refuse),
                false => {}
            }
            shown = if interaction.lit { rung } else { shown };
        }
        let text = match self.curses.get(usize::from(shown).wrapping_sub(1)).map(|curse| &curse.look) {
            Some(look) if shown > highest => {
                format!("{}: {} Keep a Vigil on the rung below to open it.", look.title, look.about)
            }
            Some(look) if shown > 1 => format!("{}: {} Every curse below it holds too.", look.title, look.about),
            Some(look) => format!("{}: {}", look.title, look.about),
            None => "Each rung of the ladder adds a curse. Keep a Vigil to open the next.".into(),
        };
        let style = BODY.sized(if ui.is_tight() { 16.0 } else { 18.0 }).centred();
        ui.paragraph_in_middle(words.shifted(0.0, 3.0), &text, style);
    }
}

/// Its gun, its dash and its rule, or the feat that opens it.
fn draw_warden(ui: &mut Ui, plate: Rect, warden: &Kind, journal: &Journal) {
    ui.block(plate, faded(IRON, 0.16));
    let (level, mut room) = (catalogue(), plate.pad(10.0, if ui.is_tight() { 5.0 } else { 12.0 }));
    if let Some(feat) = journal.lock_on(&warden.name) {
        room = room.middle(640.0, 104.0);
        ui.text(room.cut_top(30.0), &format!("Opened by the feat {}", feat.title), HEADING.centred().tinted(LANTERN));
        return ui.paragraph(room, &format!("{}\n{}", feat.about, warden.look.about), BODY.sized(19.0).centred());
    }
    // It is the first thing to go where there is little room.
    if plate.h > ui.by_shape(130.0, f32::MAX, 230.0) {
        let about = format!("{} Health {}.", warden.look.about, warden.max_health(1.0));
        let style = NOTE.sized(ui.by_shape(18.0, 16.0, 16.0)).centred();
        let line = room.cut_top(ui.by_shape(34.0, 0.0, 44.0));
        ui.paragraph(line, &about, style);
    }
    let guns = warden.control.iter().flat_map(|control| control.weapons.first());
    let mut parts: Vec<_> = guns.map(|&gun| Exhibit::new(&level[gun].look, "Gun")).collect();
    parts.extend(exhibits::traits(level, warden).into_iter().rev());
    let (columns, rows) = if ui.is_narrow() { (1, parts.len()) } else { (parts.len(), 1) };
    for (Exhibit { look, note, .. }, mut cell) in
        parts.iter().zip(room.grid(columns, rows, if rows > 1 { 2.0 } else { 14.0 }))
    {
        let side = if ui.is_tight() { 44.0 } else { 64.0 };
        ui.picture(look, cell.cut_left(side).cut_top(side + 4.0), WHITE);
        cell.cut_left(10.0);
        let mut head = cell.cut_top(if ui.is_tight() { 22.0 } else { 30.0 });
        let (label, style) = (format!("{note} · "), HEADING.sized(if ui.is_tight() { 17.0 } else { 20.0 }));
        let width = ui.text_width(&label, style);
        ui.text(head.cut_left(width), &label, style.tinted(MIST));
        ui.text(head, &capitalised(&look.title), style.tinted(LANTERN));
        let body = BODY.sized(if ui.is_tight() { 16.0 } else { 19.0 });
        ui.paragraph(cell, &look.about, body);
    }
}
