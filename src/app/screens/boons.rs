//! The choice of a boon between waves, for which the game waits.

use super::play::is_interrupted;
use super::{Play, Request};
use crate::app::input::{Action, Controls, Device};
use crate::app::playing::local_player;
use crate::app::ui::format::capitalised;
use crate::app::ui::theme::{BODY, HEADING, LANTERN, NOTE, WHITE, faded};
use crate::app::ui::{Cue, Rect, Shape, Ui};
use crate::content::{Buff, Holder};

pub struct Boons {
    /// Each with how many of it the player already has.
    offer: Vec<(Buff, usize)>,
    pauses_without_focus: bool,
}

impl Boons {
    pub fn new(play: &Play) -> Self {
        let sim = play.night.sim();
        let held = |boon| local_player::boons_taken(sim).iter().filter(|&&taken| taken == boon).count();
        let offer =
            local_player::boons_offered(sim).iter().map(|&boon| (sim.level()[boon].clone(), held(boon))).collect();
        Self { offer, pauses_without_focus: play.pauses_without_focus() }
    }

    pub fn show(&self, ui: &mut Ui, controls: &Controls) -> Option<Request> {
        ui.interrupting_page("boons");
        ui.dim_background(0.5);
        let (count, narrow) = (self.offer.len(), ui.is_narrow());
        let (width, height) = if narrow { (520.0, 600.0) } else { (880.0, 420.0) };
        let room = ui.dialog("Choose a Boon", width, height).inset(4.0);
        let cards = if narrow { room.grid(1, count, 14.0) } else { room.grid(count, 1, 18.0) };

        let mut choice = controls.number_pressed().filter(|&place| place < count && ui.is_listening());
        for (place, ((buff, held), card)) in self.offer.iter().zip(cards).enumerate() {
            let interaction = ui.focusable(card, &buff.name);
            ui.face(card, interaction.lit);
            draw_card(ui, card.inset(14.0), buff, *held, interaction.lit);
            if ui.device == Device::Keyboard && controls.bindings.leaves_number(place) {
                ui.key_cap(&mut card.inset(10.0).cut_top(22.0), &(place + 1).to_string());
            }
            choice = choice.or(interaction.activated.then_some(place));
        }
        if choice.is_some() {
            ui.cue = Some(Cue::Confirm);
        }
        let pauses = controls.pressed_in_menu(Action::Pause) || is_interrupted(controls, self.pauses_without_focus);
        choice.map(|place| Request::ChooseBoon(place as u8)).or(pauses.then_some(Request::Pause))
    }
}

fn draw_card(ui: &mut Ui, mut room: Rect, buff: &Buff, held: usize, lit: bool) {
    let emblem = if ui.is_narrow() { room.cut_left(96.0) } else { room.cut_top(112.0) }.middle(76.0, 76.0);
    let light = faded(LANTERN, if lit { 0.5 * ui.flicker() } else { 0.16 });
    ui.glow(Shape::Disc(emblem.centre(), 0.0), 84.0, light);
    ui.picture(&buff.look, emblem, WHITE);
    ui.text(room.cut_top(32.0), &capitalised(&buff.look.title), HEADING.centred().tinted(LANTERN));
    let is_towers = buff.holder() == Holder::Towers;
    let whose = if is_towers { "For your towers" } else { "For the warden" };
    let foot = if held > 0 { format!("{whose} · you have {held}") } else { whose.into() };
    ui.text(room.cut_bottom(22.0), &foot, NOTE.centred());
    ui.paragraph(room.pad(0.0, 3.0), &buff.look.about, BODY.sized(19.0).centred());
}
