//! The title, over a fight that a bot is playing.

use super::shelf::standing;
use super::{PackRequest, Request, SavesRequest};
use crate::app::save::{Entry, Progress};
use crate::app::ui::theme::{BODY, LANTERN, MIST, NIGHT, faded};
use crate::app::ui::{Rect, Shape, Ui};
use crate::content::Pack;
use crate::platform::IS_WEB;

/// The rows that Continue takes.
const TALL: f32 = 1.35;

pub fn show(ui: &mut Ui, progress: &Progress, saved: Option<&Entry>) -> Option<Request> {
    ui.page("title", 0);
    let (screen, short) = (ui.screen, ui.is_short());
    let mut column = if ui.is_narrow() { screen } else { Rect { w: screen.w.min(1500.0) * 0.42, ..screen } };
    darken_behind(ui, column);

    let rows = 6.0 + f32::from(!IS_WEB) + if saved.is_some() { TALL } else { 0.0 };
    let row = (screen.h * 0.66 / rows).min(if short { 46.0 } else { 60.0 });
    let mark = (screen.h - row * rows - if short { 24.0 } else { 56.0 }).min(if short { 170.0 } else { 300.0 });
    column = column.middle(column.w - 40.0, mark + row * rows + 10.0);
    draw_name(ui, column.cut_top(mark));
    column.cut_top(10.0);
    let (mut column, gap) = (column.middle(310.0, column.h), if short { 2.0 } else { 4.0 });
    let mut request = saved.and_then(|Entry { id, summary }| {
        let note = format!("{} · {}", summary.title, standing(summary).to_lowercase());
        let is_pressed = ui.button_with_note(column.cut_top(row * TALL).pad(0.0, gap), "Continue", &note);
        is_pressed.then_some(Request::Saves(SavesRequest::Continue(*id)))
    });
    let mut button = |label: &str| ui.button(column.cut_top(row).pad(0.0, gap), label);

    let campaign = &Pack::campaign().manifest;
    let reached = progress.reached(&campaign.nights);
    let (label, night) = match campaign.nights.get(reached) {
        Some(first) if reached == 0 => ("Begin", Some(first)),
        Some(next) => ("Next Night", Some(next)),
        None => ("Endless Night", campaign.endless.as_ref()),
    };
    if button(label) {
        request = night.cloned().map(Request::Briefing);
    }
    if button("Choose a Night") {
        request = Some(Request::Nights);
    }
    if button("Packs") {
        request = Some(Request::Pack(PackRequest::List));
    }
    if button("Replays and Saves") {
        request = Some(Request::Shelf);
    }
    if button("Level Editor") {
        request = Some(Request::Edit);
    }
    if button("Settings") {
        request = Some(Request::Settings);
    }
    if !IS_WEB && button("Quit") {
        request = Some(Request::Quit);
    }
    request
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
    let motto = room.cut_bottom(32.0);
    let logo = room.cut_bottom((room.h * 0.72).min(room.w * 0.37));
    let moon =
        Rect::around(glam::vec2(logo.centre().x + logo.h * 0.5, logo.y + logo.h * 0.08), logo.h * 1.15, logo.h * 1.15);
    let light = faded(LANTERN, 0.22 * ui.flicker());
    ui.glow(Shape::Disc(logo.centre(), 0.0), logo.h * 1.5, light);
    ui.icon("title_moon", moon);
    ui.icon("title_logo", logo);
    ui.text(motto, "Hold the gate until dawn", BODY.sized(21.0).tinted(MIST).centred());
}
