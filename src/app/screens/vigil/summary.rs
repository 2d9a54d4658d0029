//! How a Vigil ended, with all of it on one screen.

use crate::app::catalogue::{catalogue, look_named};
use crate::app::exhibits;
use crate::app::input::{Action, Controls, Device};
use crate::app::playing::VigilRun;
use crate::app::save::{Ending, Journal, NightRecord};
use crate::app::screens::vigil_words::name_of;
use crate::app::screens::{Request, VigilRequest};
use crate::app::ui::format::{capitalised, clock, grouped, listed, roman};
use crate::app::ui::theme::{BLOOD, BODY, Color, HEADING, IRON, LANTERN, MIST, NIGHT, NOTE, faded, rgb};
use crate::app::ui::{Exhibit, MapThumbnail, Rect, Ui};
use std::sync::Arc;

const DAWN: Color = Color::from_hex(0xf2a65e);

pub struct VigilSummary {
    run: Arc<VigilRun>,
    /// Of the nights whose replays could be read.
    thumbnails: Vec<Option<MapThumbnail>>,
    /// Each with its label.
    figures: [(String, String); 4],
    curses: Vec<Exhibit>,
    boons: Vec<Exhibit>,
    feats: String,
    /// What ended it.
    cause: String,
}

impl VigilSummary {
    pub fn new(run: Arc<VigilRun>, journal: &Journal) -> Self {
        let record = &run.record;
        let feats: Vec<_> = journal.earned_in(record.id).map(|feat| &*feat.title).collect();
        Self {
            thumbnails: run.replays.iter().map(|night| Some(MapThumbnail::of(&night.load_level().ok()?))).collect(),
            figures: figures(&record.nights),
            curses: exhibits::curses(catalogue(), record.terms.curse),
            boons: exhibits::carried_boons(&record.vigil().carried),
            feats: if feats.is_empty() { String::new() } else { format!("Feats earned: {}", listed(&feats)) },
            cause: if let Some(Ending::Lost(cause)) = &record.ending { cause.clone() } else { run.epilogue() },
            run,
        }
    }

    pub fn show(&self, ui: &mut Ui, controls: &Controls) -> Option<Request> {
        ui.interrupting_page("summary");
        ui.dim_background(0.6);
        let (narrow, short) = (ui.is_narrow(), ui.is_short());
        let (title, cause) = (if self.is_won() { "The Vigil Is Kept" } else { "The Vigil Is Broken" }, &self.cause);
        let mut room = ui.dialog(title, 1160.0, if narrow { 940.0 } else { 660.0 });
        let gap = if ui.is_tight() { 6.0 } else { 14.0 };
        let request = self.draw_foot(ui, room.cut_bottom(if narrow { 96.0 } else { 44.0 }), controls);
        room.cut_bottom(gap);
        self.draw_warden(ui, if narrow { room.cut_top(room.h * 0.17) } else { room.cut_left(room.w * 0.21) });
        _ = if narrow { room.cut_top(gap) } else { room.cut_left(gap + 4.0) };

        let style = BODY.sized(if ui.is_tight() { 18.0 } else { 21.0 }).centred();
        let height = ui.paragraph_height(room.w, cause, style).min(2.0 * style.line_height());
        ui.paragraph(room.cut_top(height + gap * 0.6), cause, style);
        let style = NOTE.sized(if ui.is_tight() { 16.0 } else { 18.0 }).centred().tinted(LANTERN);
        let height = ui.paragraph_height(room.w, &self.feats, style).min(if short { 22.0 } else { 46.0 });
        ui.paragraph(room.cut_bottom(height), &self.feats, style);
        if !self.boons.is_empty() {
            let side = if ui.is_tight() { 38.0 } else { 54.0 };
            let rows = (self.boons.len() as f32 * side * 0.8 / room.w).ceil().min(2.0);
            ui.strip(room.cut_bottom(side * rows + gap * 0.5), &self.boons, side, 0.5);
            room.cut_bottom(gap);
        }
        let figures = room.cut_bottom(ui.by_shape(78.0, 50.0, 104.0));
        self.draw_figures(ui, figures);
        room.cut_bottom(gap);
        self.draw_nights(ui, room);
        request
    }

    fn draw_foot(&self, ui: &mut Ui, foot: Rect, controls: &Controls) -> Option<Request> {
        let run = || self.run.clone();
        let cells: Vec<_> = foot.shared_by(5, if ui.is_narrow() { 2 } else { 1 }, 8.0).collect();
        let key = if ui.device == Device::Keyboard {
            controls.bindings.prompt(Action::RestartWave, ui.device)
        } else {
            String::new()
        };
        let is_key_pressed = controls.pressed_in_menu(Action::RestartWave) && ui.is_listening();
        let pressed = [
            (ui.button_with_key(cells[0], "New Vigil", &key) || is_key_pressed, VigilRequest::Again(run())),
            (ui.button(cells[1], "Watch"), VigilRequest::Watch(run())),
            (ui.button(cells[2], "Save Replay"), VigilRequest::SaveReplay(run())),
            (ui.button(cells[3], "Share Seed"), VigilRequest::Share(run())),
            (ui.button(cells[4], "Leave") || ui.wants_back(), VigilRequest::Start),
        ];
        pressed.into_iter().find_map(|(is_pressed, request)| is_pressed.then_some(Request::Vigil(request)))
    }

    fn is_won(&self) -> bool {
        self.run.record.ending == Some(Ending::Won)
    }

    /// Against the dawn or against blood, under the game's name, since this is the screen that people share.
    fn draw_warden(&self, ui: &mut Ui, plate: Rect) {
        let (terms, mut room) = (&self.run.record.terms, plate.inset(8.0));
        let (sky, horizon) = (faded(IRON, 0.16), if self.is_won() { faded(DAWN, 0.4) } else { faded(BLOOD, 0.2) });
        ui.gradient(plate, [sky, sky, horizon, horizon]);
        let (picture, mut words) = if ui.is_narrow() {
            ui.icon("title_logo", room.cut_right(86.0));
            (room.cut_left(room.h * 0.75), room.middle(room.w, if self.curses.is_empty() { 54.0 } else { 104.0 }))
        } else {
            ui.icon("title_logo", room.cut_top(room.h * 0.16).pad(14.0, 0.0));
            let words =
                room.cut_bottom(58.0 + self.curses.len().div_ceil(5) as f32 * room.w / ui.by_shape(5.0, 6.5, 0.0));
            (room.inset(6.0).middle(150.0, 180.0), words)
        };
        if let Some(look) = look_named(&terms.warden) {
            Exhibit::new(look, "").draw_picture(ui, picture, self.is_won());
        }
        ui.text(words.cut_top(28.0), &exhibits::warden_title(&terms.warden), HEADING.centred().tinted(LANTERN));
        let seed = if terms.is_daily { name_of(terms) } else { format!("Seed {}", terms.seed) };
        ui.text(words.cut_top(26.0), &seed, BODY.sized(18.0).centred());
        ui.strip(words, &self.curses, 44.0, 0.5);
    }

    fn draw_figures(&self, ui: &mut Ui, room: Rect) {
        let rows = if ui.is_narrow() { 2 } else { 1 };
        for ((label, figure), mut cell) in self.figures.iter().zip(room.shared_by(4, rows, 6.0)) {
            ui.block(cell, faded(IRON, 0.16));
            cell = cell.pad(6.0, cell.h * 0.07);
            let note = NOTE.sized(if ui.is_tight() { 15.0 } else { 17.0 }).centred();
            ui.text(cell.cut_bottom(cell.h * 0.38), label, note);
            ui.text(cell, figure, BODY.sized(cell.h * 0.8).centred().tinted(LANTERN));
        }
    }

    fn draw_nights(&self, ui: &mut Ui, room: Rect) {
        let count = self.run.plan.nights() as usize;
        let (columns, rows) = if ui.is_narrow() { (count.div_ceil(2), 2) } else { (count, 1) };
        let width = (room.w + 6.0) / columns as f32;
        let room = room.middle(room.w, rows as f32 * (width * 0.8 + 90.0));
        for (place, card) in room.grid(columns, rows, 6.0).take(count).enumerate() {
            // A last row that is not full is centred.
            let missing = if place / columns + 1 == rows { columns * rows - count } else { 0 };
            self.draw_night(ui, card.shifted(missing as f32 * width / 2.0, 0.0), place);
        }
    }

    fn draw_night(&self, ui: &mut Ui, card: Rect, place: usize) {
        let (nights, numeral) = (&self.run.record.nights, roman(place + 1));
        let Some(night) = nights.get(place) else {
            ui.block(card, faded(NIGHT, 0.4));
            return ui.text(card, &numeral, HEADING.sized(34.0).centred().tinted(IRON));
        };
        ui.block(card, faded(IRON, 0.16));
        let (line, mut room) = (ui.by_shape(23.0, 18.0, 18.0), card.inset(ui.by_shape(6.0, 2.0, 3.0)));
        let (fate, name) = (room.cut_bottom(line), room.cut_bottom(line));
        if room.h > room.w * 0.7 + line {
            ui.text(room.cut_top(line), &format!("Night {numeral}"), HEADING.sized(line - 5.0).centred().tinted(MIST));
        }
        let thumbnail = self.thumbnails.get(place).and_then(Option::as_ref);
        let frame = thumbnail.map_or(room, |thumbnail| thumbnail.draw_framed(ui, room));
        let (words, color) = if place + 1 == nights.len() && !self.is_won() {
            ui.block(frame, faded(BLOOD, 0.25));
            ui.icon("icon_skull", frame.middle(frame.h * 0.5, frame.h * 0.5));
            (format!("Lost in wave {}", night.wave), ui.palette.bad)
        } else {
            (format!("Held · {}", clock(night.seconds)), ui.palette.good)
        };
        ui.text(name, &night.title, BODY.sized(line - 4.0).centred());
        ui.text(fate, &words, NOTE.sized(line - 4.0).centred().tinted(rgb(color)));
    }
}

fn figures(nights: &[NightRecord]) -> [(String, String); 4] {
    let sum = |of: fn(&NightRecord) -> u64| nights.iter().map(of).fold(0, u64::saturating_add);
    let weapons = || nights.iter().flat_map(|night| &night.dealt);
    let dealt =
        |title: &String| weapons().filter(|(other, _)| other == title).fold(0, |sum, it| it.1.saturating_add(sum));
    let best = weapons().map(|(title, _)| title).max_by_key(|title| dealt(title));
    [
        ("laid to rest".into(), grouped(sum(|night| night.kills.into()))),
        ("on watch".into(), clock(sum(|night| night.seconds.into()) as u32)),
        (format!("of {} rounds wasted", grouped(sum(|night| night.rounds))), grouped(sum(|night| night.wasted))),
        ("best weapon".into(), best.map_or("None".into(), |title| capitalised(title))),
    ]
}
