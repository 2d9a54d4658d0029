//! What each of several players did in a night.

use crate::app::ui::format::{amount, grouped};
use crate::app::ui::theme::{BODY, NOTE, rgb};
use crate::app::ui::{Rect, Ui};
use crate::sim::{PlayerId, PlayerTally, Sim};
use crate::view::Livery;

pub struct PlayerTable(Vec<(PlayerId, PlayerTally)>);

impl PlayerTable {
    /// It is empty for one player.
    pub fn of(sim: &Sim) -> Self {
        let players = &sim.world().players;
        Self(players.ids().filter(|_| players.len() > 1).map(|id| (id, players[id].tally)).collect())
    }

    pub fn height(&self, ui: &Ui) -> f32 {
        if self.0.is_empty() { 0.0 } else { (self.0.len() + 1) as f32 * line(ui) + 6.0 }
    }

    pub fn show(&self, ui: &mut Ui, room: Rect) {
        let mut room = room.middle(640.0, room.h);
        if !self.0.is_empty() {
            let harm = if ui.is_narrow() { "Harm done" } else { "Harm to friends" };
            let cells = room.cut_top(line(ui)).grid(5, 1, 4.0).skip(1);
            cells
                .zip(["Kills", "Rescues", "Raises", harm])
                .for_each(|(cell, it)| ui.text(cell, it, NOTE.sized(16.0).right()));
        }
        for &(player, PlayerTally { kills, rescues, raises, harm_to_friends }) in &self.0 {
            let ([mut name, cells @ ..], style) =
                (room.cut_top(line(ui)).columns::<5>(4.0), BODY.sized(line(ui) - 4.0));
            ui.emblem(player, name.cut_left(20.0).centre(), 6.0);
            ui.text(name, Livery::of(player).name, style.tinted(rgb(Livery::of(player).colour)));
            let figures = [grouped(kills), grouped(rescues), grouped(raises), amount(harm_to_friends.round())];
            cells.into_iter().zip(figures).for_each(|(cell, figure)| ui.text(cell, &figure, style.right()));
        }
    }
}

fn line(ui: &Ui) -> f32 {
    if ui.is_short() { 18.0 } else { 23.0 }
}
