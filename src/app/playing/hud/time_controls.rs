//! The buttons that pause and hurry the game, and the hold that winds the wave back.

use super::GAP;
use crate::app::input::Action;
use crate::app::playing::{HudRequest, HudState};
use crate::app::ui::theme::{BODY, BONE, LANTERN};
use crate::app::ui::{Rect, Ui};
use glam::vec2;

const BUTTON: f32 = 44.0;

pub fn draw_buttons(ui: &mut Ui, state: &HudState, column: &mut Rect) -> Option<HudRequest> {
    let mut room = column.cut_top(BUTTON);
    column.cut_top(GAP);
    let pause = room.cut_right(BUTTON + 8.0);
    room.cut_right(GAP);
    let key = state.prompt(Action::FastForward, ui.device);
    let interaction = ui.hotspot(pause, "Pause");
    let pauses = interaction.activated.then_some(HudRequest::Pause);
    ui.face(pause, interaction.lit);
    for bar in pause.middle(15.0, 17.0).columns::<2>(5.0) {
        ui.block(bar, BONE);
    }

    if state.room.is_some() {
        return pauses;
    }
    let fast = room.cut_right(if key.is_empty() { BUTTON + 8.0 } else { 88.0 });
    let interaction = ui.hotspot(fast, "Fast-forward");
    ui.face(fast, interaction.lit || state.is_fast);
    let mut face = fast.pad(9.0, 0.0);
    ui.key_cap(&mut face, &key);
    for x in [-5.0, 6.0] {
        ui.arrowhead(face.centre() + vec2(x, 0.0), 8.0, if state.is_fast { LANTERN } else { BONE });
    }
    pauses.or(interaction.activated.then_some(HudRequest::ToggleFastForward))
}

pub fn draw_restart(ui: &mut Ui, held: f32) {
    if held > 0.0 {
        let plate = ui.screen.middle(280.0, 64.0).shifted(0.0, 70.0);
        let mut room = plate.pad(16.0, 10.0);
        ui.plate(plate);
        ui.gauge(room.cut_bottom(10.0), held, 0.0, LANTERN);
        ui.text(room, "Hold to restart the wave", BODY.centred());
    }
}
