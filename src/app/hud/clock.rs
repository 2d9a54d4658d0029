//! The buttons that pause and hurry the game, and the hold that winds the wave back.

use super::{Controls, GAP};
use crate::app::input::Action;
use crate::app::shell::Shell;
use crate::app::ui::Rect;
use crate::app::ui::theme::*;
use glam::vec2;

const BUTTON: f32 = 44.0;

pub fn draw_buttons(shell: &mut Shell, column: &mut Rect, controls: &mut Controls) {
    let mut room = column.cut_top(BUTTON);
    column.cut_top(GAP);
    let pause = room.cut_right(BUTTON + 8.0);
    room.cut_right(GAP);
    let key = shell.prompt(Action::FastForward);
    let ui = &mut shell.ui;
    let touched = ui.hotspot(pause, "Pause");
    controls.pause = touched.activated;
    ui.face(pause, touched.lit);
    for bar in pause.middle(15.0, 17.0).columns::<2>(5.0) {
        ui.block(bar, BONE);
    }

    let fast = room.cut_right(if key.is_empty() { BUTTON + 8.0 } else { 88.0 });
    let touched = ui.hotspot(fast, "Fast-forward");
    *controls.fast ^= touched.activated;
    ui.face(fast, touched.lit || *controls.fast);
    let mut face = fast.pad(9.0, 0.0);
    ui.key_cap(&mut face, &key);
    for x in [-5.0, 6.0] {
        ui.arrowhead(face.centre() + vec2(x, 0.0), 8.0, if *controls.fast { LANTERN } else { BONE });
    }
}

pub fn draw_restart(shell: &mut Shell, held: f32) {
    if held > 0.0 {
        let plate = shell.ui.screen.middle(280.0, 64.0).shifted(0.0, 70.0);
        let mut room = plate.pad(16.0, 10.0);
        shell.ui.plate(plate);
        shell.ui.gauge(room.cut_bottom(10.0), held, 0.0, LANTERN);
        shell.ui.text(room, "Hold to restart the wave", BODY.centred());
    }
}
