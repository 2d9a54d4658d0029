//! The choice of a boon between waves, for which the game waits.

use crate::app::input::Device;
use crate::app::shell::Shell;
use crate::app::ui::theme::*;
use crate::app::ui::{Cue, Rect, Shape};
use crate::app::wording::capitalised;
use crate::content::{Buff, Holder};
use crate::sim::Sim;

/// Returns the place in the offer of the one chosen.
pub fn show(shell: &mut Shell, sim: &Sim) -> Option<u8> {
    shell.ui.interrupting_page("boons");
    shell.ui.veil(0.5);
    let (boosts, narrow) = (&sim.world().boosts, shell.ui.is_narrow());
    let count = boosts.offer.len();
    let (width, height) = if narrow { (520.0, 600.0) } else { (880.0, 420.0) };
    let room = shell.ui.dialog("Choose a Boon", width, height).inset(4.0);
    let cards = if narrow { room.grid(1, count, 14.0) } else { room.grid(count, 1, 18.0) };

    let mut choice = shell.input.number_pressed().filter(|&place| place < count && shell.ui.is_listening());
    for (place, (&boon, card)) in boosts.offer.iter().zip(cards).enumerate() {
        let buff = &sim.level()[boon];
        let touched = shell.ui.stop(card, &buff.name);
        shell.ui.face(card, touched.lit);
        let held = boosts.boons.iter().filter(|&&taken| taken == boon).count();
        draw_card(shell, card.inset(14.0), buff, held, touched.lit);
        if shell.input.device == Device::Keyboard {
            shell.ui.key_cap(&mut card.inset(10.0).cut_top(22.0), &(place + 1).to_string());
        }
        choice = choice.or(touched.activated.then_some(place));
    }
    if choice.is_some() {
        shell.ui.cue = Some(Cue::Confirm);
    }
    choice.map(|place| place as u8)
}

fn draw_card(shell: &mut Shell, mut room: Rect, buff: &Buff, held: usize, lit: bool) {
    let emblem = if shell.ui.is_narrow() { room.cut_left(96.0) } else { room.cut_top(112.0) }.middle(76.0, 76.0);
    let light = faded(LANTERN, if lit { 0.5 * shell.ui.flicker() } else { 0.16 });
    shell.ui.glow(Shape::Disc(emblem.centre(), 0.0), 84.0, light);
    shell.picture(&buff.look, emblem, WHITE);
    let ui = &mut shell.ui;
    ui.text(room.cut_top(32.0), &capitalised(&buff.look.title), HEADING.centred().tinted(LANTERN));
    let is_towers = buff.boon.is_some_and(|boon| boon.holder == Holder::Towers);
    let whose = if is_towers { "For your towers" } else { "For the warden" };
    let foot = if held > 0 { format!("{whose} · you have {held}") } else { whose.into() };
    ui.text(room.cut_bottom(22.0), &foot, NOTE.centred());
    ui.paragraph(room.pad(0.0, 3.0), &buff.look.about, BODY.sized(19.0).centred());
}
