//! What a touch screen needs beside the rest: the sticks under the thumbs, and a button to dash or to build.

use crate::app::input::STICK_REACH;
use crate::app::playing::{HudRequest, HudState, local_player};
use crate::app::ui::theme::{BONE, EMBER, HEADING, IRON, LANTERN, MIST, NIGHT, SLATE, SLATE_DEEP, WHITE, faded};
use crate::app::ui::{Rect, Shape, Ui};

/// The side of the square that the button takes from a corner.
pub const CORNER: f32 = 96.0;

pub fn draw(ui: &mut Ui, state: &HudState, mut room: Rect) -> Option<HudRequest> {
    let HudState { sim, sticks, builder, .. } = *state;
    for stick in [sticks.walk, sticks.aim].into_iter().flatten() {
        let centre = stick.centre / ui.scale;
        ui.fill(Shape::Disc(centre, STICK_REACH), faded(NIGHT, 0.3));
        ui.outline(Shape::Disc(centre, STICK_REACH), 2.0, faded(BONE, 0.35));
        ui.fill(Shape::Disc(centre + stick.tilt * STICK_REACH, 24.0), faded(LANTERN, 0.55));
    }

    if local_player::has_warden(sim) && builder.selected.is_none() && builder.in_hand.is_none() {
        let (screen, y) = (ui.screen, room.bottom() - CORNER - STICK_REACH - if ui.is_narrow() { 100.0 } else { 20.0 });
        let resting = [(sticks.has_walked, "Walk", 90.0), (sticks.has_aimed, "Fire", screen.w - 90.0)];
        for (_, label, x) in resting.into_iter().filter(|&(is_known, ..)| !is_known) {
            let centre = glam::vec2(x, y);
            ui.fill(Shape::Disc(centre, STICK_REACH), faded(NIGHT, 0.35));
            ui.outline(Shape::Disc(centre, STICK_REACH), 2.0, faded(BONE, 0.35));
            ui.text(Rect::around(centre, 100.0, 24.0), label, HEADING.centred().tinted(faded(BONE, 0.8)));
        }
    }

    let button = room.cut_bottom(CORNER).cut_right(CORNER);
    if let Some((kind, tile)) = builder.plan() {
        let ready = sim.can_build(kind, tile).is_ok();
        let pressed = draw_button(ui, button, "Build", ready);
        ui.text(button, "Build", HEADING.centred().tinted(if ready { LANTERN } else { MIST }));
        pressed.then_some(HudRequest::Build)
    } else {
        let readiness = sim.dash_readiness(local_player::ID)?;
        let pressed = draw_button(ui, button, "Dash", readiness >= 1.0);
        ui.tinted_icon("icon_dash", button.middle(44.0, 44.0), faded(WHITE, if readiness >= 1.0 { 1.0 } else { 0.35 }));
        pressed.then_some(HudRequest::Dash)
    }
}

fn draw_button(ui: &mut Ui, rect: Rect, name: &str, ready: bool) -> bool {
    let (interaction, disc) = (ui.hotspot(rect, name), Shape::Disc(rect.centre(), rect.w * 0.42));
    ui.shade(disc, faded(if interaction.lit { EMBER } else { SLATE }, 0.8), faded(SLATE_DEEP, 0.8));
    ui.outline(disc, 2.0, if ready { LANTERN } else { IRON });
    interaction.activated
}
