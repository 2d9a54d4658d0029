//! What a touch screen needs beside the rest: the sticks under the thumbs, and a button to dash or to build.

use crate::app::input::STICK_REACH;
use crate::app::playing::{HudRequest, HudState, local_player};
use crate::app::ui::theme::{BONE, EMBER, HEADING, IRON, LANTERN, MIST, NIGHT, SLATE, SLATE_DEEP, WHITE, faded};
use crate::app::ui::{Interaction, Rect, Shape, Ui};

/// The side of the square that the button takes.
pub const BUTTON: f32 = 88.0;

/// The lower corners, where the left and the right thumb rest. Nothing that acts may lie there.
pub fn thumb_rests(ui: &Ui) -> [Rect; 2] {
    let mut screen = ui.screen;
    let (width, height) = if ui.is_narrow() { (screen.w / 2.0, 250.0) } else { (210.0, 200.0) };
    let mut foot = screen.cut_bottom(height);
    [foot.cut_left(width), foot.cut_right(width)]
}

pub fn draw_sticks(ui: &mut Ui, &HudState { sim, seat, .. }: &HudState) {
    let sticks = &seat.steering.sticks;
    for stick in [sticks.walk, sticks.aim].into_iter().flatten() {
        let centre = stick.centre / ui.scale;
        ui.fill(Shape::Disc(centre, STICK_REACH), faded(NIGHT, 0.3));
        ui.outline(Shape::Disc(centre, STICK_REACH), 2.0, faded(BONE, 0.35));
        ui.fill(Shape::Disc(centre + stick.tilt * STICK_REACH, 24.0), faded(LANTERN, 0.55));
    }
    let unused = [(sticks.has_walked, "Walk"), (sticks.has_aimed, "Fire")].into_iter().zip(thumb_rests(ui));
    for ((_, label), mut rest) in unused.filter(|&((is_known, _), _)| !is_known && local_player::has_warden(sim)) {
        let centre = rest.cut_top(190.0).centre();
        ui.fill(Shape::Disc(centre, STICK_REACH), faded(NIGHT, 0.35));
        ui.outline(Shape::Disc(centre, STICK_REACH), 2.0, faded(BONE, 0.35));
        ui.text(Rect::around(centre, 100.0, 24.0), label, HEADING.centred().tinted(faded(BONE, 0.8)));
    }
}

pub fn draw_button(ui: &mut Ui, &HudState { sim, seat, .. }: &HudState, button: Rect) -> Option<HudRequest> {
    if let Some((kind, tile)) = seat.builder.plan() {
        let (ready, interaction) = (sim.can_build(kind, tile).is_ok(), ui.hotspot(button, "Build"));
        draw_disc(ui, button, interaction, ready);
        ui.text(button, "Build", HEADING.centred().tinted(if ready { LANTERN } else { MIST }));
        interaction.activated.then_some(HudRequest::Build)
    } else {
        let (ready, interaction) = (sim.dash_readiness(seat.player)? >= 1.0, ui.trigger(button, "Dash"));
        draw_disc(ui, button, interaction, ready);
        let (mut face, opacity) = (button.middle(60.0, 56.0), if ready { 1.0 } else { 0.35 });
        ui.text(face.cut_bottom(18.0), "Dash", HEADING.sized(16.0).centred().tinted(faded(BONE, opacity)));
        ui.tinted_icon("icon_dash", face, faded(WHITE, opacity));
        interaction.activated.then_some(HudRequest::Dash)
    }
}

fn draw_disc(ui: &mut Ui, rect: Rect, interaction: Interaction, ready: bool) {
    let disc = Shape::Disc(rect.centre(), rect.w * 0.46);
    ui.shade(disc, faded(if interaction.lit { EMBER } else { SLATE }, 0.8), faded(SLATE_DEEP, 0.8));
    ui.outline(disc, 2.0, if ready { LANTERN } else { IRON });
}
