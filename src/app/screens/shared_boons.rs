//! The choice of boons for several at one screen: a row each, worked with their own device, all at once.

use super::boons::Card;
use super::play::is_interrupted;
use super::{Play, Request};
use crate::app::input::{Action, Controls, Hand};
use crate::app::playing::Seat;
use crate::app::ui::theme::{HEADING, rgb};
use crate::app::ui::{Cue, Rect, Shape, Ui};
use crate::sim::PlayerId;
use crate::view::Livery;

pub struct SharedBoons {
    rows: Vec<Row>,
}

struct Row {
    player: PlayerId,
    hand: Hand,
    offer: Vec<Card>,
    marked: usize,
    is_chosen: bool,
}

impl SharedBoons {
    pub fn new(play: &Play) -> Self {
        let row = |&Seat { player, hand, .. }: &Seat| {
            let offer = Card::offered(play.night.sim(), player);
            Some(Row { player, hand: hand?, offer, marked: 0, is_chosen: false })
        };
        Self { rows: play.choosing_boons().filter_map(row).collect() }
    }

    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls) -> Vec<Request> {
        ui.interrupting_page("shared boons");
        ui.dim_background(0.5);
        let count = self.rows.len();
        let room = ui.dialog("Choose Your Boons", 1200.0, (140.0 + 170.0 * count as f32).min(ui.screen.h - 90.0));
        let chosen =
            self.rows.iter_mut().zip(room.grid(1, count, 8.0)).filter_map(|(row, room)| row.show(ui, room, controls));
        let mut requests: Vec<_> = chosen.collect();
        let pauses = controls.pressed_in_menu(Action::Pause) || is_interrupted(controls, true);
        requests.extend(pauses.then_some(Request::Pause));
        requests
    }
}

impl Row {
    fn show(&mut self, ui: &mut Ui, mut room: Rect, Controls { input, bindings }: &mut Controls) -> Option<Request> {
        let (livery, count, listens) =
            (Livery::of(self.player), self.offer.len(), ui.is_listening() && !self.is_chosen);
        let own = input.with_hand(self.hand, |input| (input.menu, Controls { input, bindings }.number_pressed()));
        let mut choice = None;
        if let Some((menu, number)) = own.filter(|_| listens) {
            self.marked = self.marked.saturating_add_signed(menu.step.x as isize).min(count - 1);
            choice = number.filter(|&place| place < count).or(menu.confirm.then_some(self.marked));
        }
        let mut name = room.cut_left(if ui.is_tight() { 30.0 } else { 76.0 }).middle(76.0, 60.0);
        ui.emblem(self.player, name.cut_top(32.0).centre(), 11.0);
        if !ui.is_tight() {
            ui.text(name, livery.name, HEADING.sized(19.0).centred().tinted(rgb(livery.colour)));
        }
        let opacity = ui.opacity;
        for (place, (boon, card)) in self.offer.iter().zip(room.grid(count, 1, 8.0)).enumerate() {
            let is_clicked = self.hand == Hand::Desk && ui.hotspot(card, boon.name()).activated;
            choice = choice.or((is_clicked && listens).then_some(place));
            ui.opacity = opacity * if self.is_chosen && place != self.marked { 0.25 } else { 1.0 };
            ui.face(card, place == self.marked);
            if place == self.marked {
                ui.outline(Shape::Plaque(card, 7.0), 2.5, rgb(livery.colour));
            }
            boon.draw_low(ui, card);
        }
        ui.opacity = opacity;
        (self.marked, self.is_chosen, ui.cue) = (choice?, true, Some(Cue::Confirm));
        Some(Request::ChooseBoon(self.player, self.marked as u8))
    }
}
