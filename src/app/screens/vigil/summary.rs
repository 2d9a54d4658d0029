//! How a Vigil ended, with all of it on one screen.

use super::words::name_of;
use crate::app::catalogue::{catalogue, look_named};
use crate::app::exhibits;
use crate::app::input::{Action, Controls, Device};
use crate::app::playing::VigilRun;
use crate::app::save::{Ending, Journal, NightRecord};
use crate::app::screens::{Request, VigilRequest};
use crate::app::ui::format::{capitalised, clock, grouped, listed, roman};
use crate::app::ui::theme::{BODY, BONE, HEADING, IRON, LANTERN, MIST, NIGHT, NOTE, faded, rgb};
use crate::app::ui::{Exhibit, MapThumbnail, Rect, Shape, Ui};
use std::sync::Arc;

const WON: &str = "The last of the dead lie down, and the sun comes up on a town that never knew.";

pub struct VigilSummary {
    run: Arc<VigilRun>,
    /// Of the nights whose replays could be read.
    thumbnails: Vec<Option<MapThumbnail>>,
    /// Each with its label.
    figures: [(&'static str, String); 4],
    curses: Vec<Exhibit>,
    boons: Vec<Exhibit>,
    feats: String,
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
            run,
        }
    }

    pub fn show(&self, ui: &mut Ui, controls: &Controls) -> Option<Request> {
        ui.interrupting_page("summary");
        ui.dim_background(0.6);
        let (narrow, short) = (ui.is_narrow(), ui.is_short());
        let (title, cause) = match &self.run.record.ending {
            Some(Ending::Lost(cause)) => ("The Vigil Is Broken", cause.as_str()),
            _ => ("The Vigil Is Kept", WON),
        };
        let mut room = ui.dialog(title, 1160.0, if narrow { 940.0 } else { 640.0 });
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
        self.draw_figures(
            ui,
            room.cut_bottom(if narrow {
                104.0
            } else if short {
                50.0
            } else {
                78.0
            }),
        );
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

    fn draw_warden(&self, ui: &mut Ui, plate: Rect) {
        let (terms, mut room) = (&self.run.record.terms, plate.inset(8.0));
        ui.block(plate, faded(IRON, 0.16));
        let (rows, picture) = (if self.curses.is_empty() { 0.0 } else { 1.0 }, room.h.min(room.w));
        let (picture, mut words) = if ui.is_narrow() {
            (room.cut_left(picture), room.middle(room.w, 52.0 + rows * 30.0))
        } else {
            let words = room.cut_bottom(58.0 + rows * (room.w / 5.0) * self.curses.len().div_ceil(5) as f32);
            (room.middle(room.w * 0.72, room.h * 0.8), words)
        };
        if let Some(look) = look_named(&terms.warden) {
            Exhibit::new(look, "").draw_picture(ui, picture, self.run.record.ending == Some(Ending::Won));
        }
        ui.text(words.cut_top(28.0), &exhibits::warden_title(&terms.warden), HEADING.centred().tinted(LANTERN));
        let seed = if terms.is_daily { name_of(terms) } else { format!("Seed {}", terms.seed) };
        ui.text(words.cut_top(26.0), &seed, NOTE.sized(18.0).centred());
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
        let (record, count) = (&self.run.record, self.run.plan.nights() as usize);
        let (columns, rows) = if ui.is_narrow() { (count.div_ceil(2), 2) } else { (count, 1) };
        let width = (room.w + 8.0) / columns as f32;
        let (line, room) =
            (if ui.is_tight() { 18.0 } else { 23.0 }, room.middle(room.w, rows as f32 * (width * 0.8 + 70.0)));
        for (place, mut cell) in room.grid(columns, rows, 8.0).take(count).enumerate() {
            // A last row that is not full is centred.
            cell.x += if place / columns + 1 == rows { (columns * rows - count) as f32 * width / 2.0 } else { 0.0 };
            let (fate, name) = (cell.cut_bottom(line), cell.cut_bottom(line + 2.0));
            let thumbnail = self.thumbnails.get(place).and_then(Option::as_ref);
            let frame = thumbnail.map(|thumbnail| thumbnail.draw_framed(ui, cell)).unwrap_or_else(|| {
                let frame = cell.inset(3.0).middle(cell.w, cell.w * 0.66);
                ui.fill(Shape::Plaque(frame, 2.0), faded(NIGHT, 0.55));
                ui.outline(Shape::Plaque(frame, 2.0), 1.0, faded(IRON, 0.7));
                ui.text(frame, &roman(place + 1), HEADING.sized(34.0).centred().tinted(IRON));
                frame
            });
            let Some(night) = record.nights.get(place) else { continue };
            let (words, color) = if place + 1 == record.nights.len() && record.ending != Some(Ending::Won) {
                let stain = faded(rgb(ui.palette.bad), 0.22);
                ui.block(frame, stain);
                ui.icon("icon_skull", frame.middle(frame.h * 0.5, frame.h * 0.5));
                (format!("Fell in wave {}", night.wave), ui.palette.bad)
            } else {
                (format!("Held · {}", clock(night.seconds)), ui.palette.good)
            };
            ui.text(name, &night.title, BODY.sized(line - 4.0).centred().tinted(BONE));
            ui.text(
                fate,
                &words,
                NOTE.sized(line - 4.0).centred().tinted(if thumbnail.is_some() { rgb(color) } else { MIST }),
            );
        }
    }
}

fn figures(nights: &[NightRecord]) -> [(&'static str, String); 4] {
    let sum = |of: fn(&NightRecord) -> u64| nights.iter().map(of).fold(0, u64::saturating_add);
    let weapons = || nights.iter().flat_map(|night| &night.dealt);
    let dealt =
        |title: &String| weapons().filter(|(other, _)| other == title).fold(0, |sum, it| it.1.saturating_add(sum));
    let best = weapons().map(|(title, _)| title).max_by_key(|title| dealt(title));
    [
        ("laid to rest", grouped(sum(|night| night.kills.into()))),
        ("on watch", clock(sum(|night| night.seconds.into()) as u32)),
        ("rounds wasted", format!("{} of {}", grouped(sum(|night| night.wasted)), grouped(sum(|night| night.rounds)))),
        ("best weapon", best.map_or("None".into(), |title| capitalised(title))),
    ]
}
