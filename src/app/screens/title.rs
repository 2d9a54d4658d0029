//! The title, over a fight that a bot is playing.

use super::Request;
use crate::app::save::Progress;
use crate::app::ui::theme::{BODY, LANTERN, MIST, NIGHT, faded};
use crate::app::ui::{Rect, Shape, Ui};
use crate::content::campaign;
use crate::platform::IS_WEB;

pub fn show(ui: &mut Ui, progress: &Progress) -> Option<Request> {
    ui.page("title", 0);
    let (screen, short) = (ui.screen, ui.is_short());
    let mut column = if ui.is_narrow() { screen } else { Rect { w: screen.w.min(1500.0) * 0.42, ..screen } };
    darken_behind(ui, column);

    let (mark, row) = if short { (170.0, 46.0) } else { (300.0, 60.0) };
    column = column.middle(column.w - 40.0, mark + row * if IS_WEB { 4.0 } else { 5.0 } + 10.0);
    draw_name(ui, column.cut_top(mark));
    column.cut_top(10.0);
    let mut column = column.middle(310.0, column.h);
    let mut button = |label: &str| ui.button(column.cut_top(row).pad(0.0, 4.0), label);

    let campaign = campaign();
    let reached = progress.reached(&campaign.nights);
    let (label, night) = match campaign.nights.get(reached) {
        Some(first) if reached == 0 => ("Begin", first),
        Some(next) => ("Continue", next),
        None => ("Endless Night", &campaign.endless),
    };
    let mut request = None;
    if button(label) {
        request = Some(Request::Briefing(night.clone()));
    }
    if button("Choose a Night") {
        request = Some(Request::Nights);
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
