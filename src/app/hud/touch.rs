//! What a touch screen needs beside the rest: the sticks under the thumbs, and a button to dash or to build.

use super::Controls;
use super::vitals::dash_readiness;
use crate::app::input::STICK_REACH;
use crate::app::shell::Shell;
use crate::app::ui::theme::*;
use crate::app::ui::{Rect, Shape};
use crate::sim::Sim;

/// The side of the square that the button takes from a corner.
pub const CORNER: f32 = 96.0;

pub fn draw(shell: &mut Shell, sim: &Sim, mut room: Rect, controls: &mut Controls) {
    let (ui, thumbs) = (&mut shell.ui, &controls.steering.thumbs);
    for stick in [thumbs.walk, thumbs.aim].into_iter().flatten() {
        let centre = stick.centre / ui.scale;
        ui.fill(Shape::Disc(centre, STICK_REACH), faded(NIGHT, 0.3));
        ui.outline(Shape::Disc(centre, STICK_REACH), 2.0, faded(BONE, 0.35));
        ui.fill(Shape::Disc(centre + stick.tilt * STICK_REACH, 24.0), faded(LANTERN, 0.55));
    }

    if sim.world().warden.is_some() && controls.builder.selected.is_none() && controls.builder.in_hand.is_none() {
        let (screen, y) = (ui.screen, room.bottom() - CORNER - STICK_REACH - if ui.is_narrow() { 100.0 } else { 20.0 });
        let resting = [(thumbs.has_walked, "Walk", 90.0), (thumbs.has_aimed, "Fire", screen.w - 90.0)];
        for (_, label, x) in resting.into_iter().filter(|&(is_known, ..)| !is_known) {
            let centre = glam::vec2(x, y);
            ui.fill(Shape::Disc(centre, STICK_REACH), faded(NIGHT, 0.35));
            ui.outline(Shape::Disc(centre, STICK_REACH), 2.0, faded(BONE, 0.35));
            ui.text(Rect::around(centre, 100.0, 24.0), label, HEADING.centred().tinted(faded(BONE, 0.8)));
        }
    }

    let button = room.cut_bottom(CORNER).cut_right(CORNER);
    if let Some((kind, tile)) = controls.builder.plan() {
        let ready = sim.can_build(kind, tile).is_ok();
        let pressed = draw_button(shell, button, "Build", ready);
        shell.ui.text(button, "Build", HEADING.centred().tinted(if ready { LANTERN } else { MIST }));
        if pressed {
            controls.builder.build(shell, sim, &mut controls.steering.pilot);
        }
    } else if let Some(readiness) = dash_readiness(sim) {
        controls.steering.pilot.dashed |= draw_button(shell, button, "Dash", readiness >= 1.0);
        shell.tinted_icon(
            "icon_dash",
            button.middle(44.0, 44.0),
            faded(WHITE, if readiness >= 1.0 { 1.0 } else { 0.35 }),
        );
    }
}

fn draw_button(shell: &mut Shell, rect: Rect, name: &str, ready: bool) -> bool {
    let (touched, disc) = (shell.ui.hotspot(rect, name), Shape::Disc(rect.centre(), rect.w * 0.42));
    shell.ui.shade(disc, faded(if touched.lit { EMBER } else { SLATE }, 0.8), faded(SLATE_DEEP, 0.8));
    shell.ui.outline(disc, 2.0, if ready { LANTERN } else { IRON });
    touched.activated
}
