//! The title, over a fight that a bot is playing.

use super::Go;
use crate::app::shell::Shell;
use crate::app::ui::theme::*;
use crate::app::ui::{Rect, Shape};
use crate::content::campaign;
use crate::platform::IS_WEB;

pub fn show(shell: &mut Shell) -> Option<Go> {
    shell.ui.page("title", 0);
    let (screen, short) = (shell.ui.screen, shell.ui.is_short());
    let mut column = if shell.ui.is_narrow() { screen } else { Rect { w: screen.w.min(1500.0) * 0.42, ..screen } };
    darken_behind(shell, column);

    let (mark, row) = if short { (170.0, 46.0) } else { (300.0, 60.0) };
    column = column.middle(column.w - 40.0, mark + row * if IS_WEB { 4.0 } else { 5.0 } + 10.0);
    draw_name(shell, column.cut_top(mark));
    column.cut_top(10.0);
    let mut column = column.middle(310.0, column.h);
    let mut button = |shell: &mut Shell, label: &str| shell.ui.button(column.cut_top(row).pad(0.0, 4.0), label);

    let campaign = campaign();
    let reached = shell.save.progress.reached(&campaign.nights);
    let (label, night) = match campaign.nights.get(reached) {
        Some(first) if reached == 0 => ("Begin", first),
        Some(next) => ("Continue", next),
        None => ("Endless Night", &campaign.endless),
    };
    let mut go = None;
    if button(shell, label) {
        go = Go::brief(shell, night);
    }
    if button(shell, "Choose a Night") {
        go = Some(Go::Nights);
    }
    if button(shell, "Level Editor") {
        go = Some(Go::Edit);
    }
    if button(shell, "Settings") {
        go = Some(Go::Settings);
    }
    if !IS_WEB && button(shell, "Quit") {
        go = Some(Go::Quit);
    }
    go
}

fn darken_behind(shell: &mut Shell, column: Rect) {
    let ui = &mut shell.ui;
    let opacity = std::mem::replace(&mut ui.opacity, 1.0);
    if ui.is_narrow() {
        ui.veil(0.62);
    } else {
        let (deep, dark, clear) = (faded(NIGHT, 0.93), faded(NIGHT, 0.78), faded(NIGHT, 0.0));
        let solid = Rect { w: (column.w * 0.8).round(), ..column };
        ui.wash(solid, [deep, dark, dark, deep]);
        ui.wash(Rect { x: solid.w, w: column.w * 0.45, ..column }, [dark, clear, clear, dark]);
    }
    ui.opacity = opacity;
}

fn draw_name(shell: &mut Shell, mut room: Rect) {
    let motto = room.cut_bottom(32.0);
    let logo = room.cut_bottom((room.h * 0.72).min(room.w * 0.37));
    let moon =
        Rect::around(glam::vec2(logo.centre().x + logo.h * 0.5, logo.y + logo.h * 0.08), logo.h * 1.15, logo.h * 1.15);
    let light = faded(LANTERN, 0.22 * shell.ui.flicker());
    shell.ui.glow(Shape::Disc(logo.centre(), 0.0), logo.h * 1.5, light);
    shell.icon("title_moon", moon);
    shell.icon("title_logo", logo);
    shell.ui.text(motto, "Hold the gate until dawn", BODY.sized(21.0).tinted(MIST).centred());
}
