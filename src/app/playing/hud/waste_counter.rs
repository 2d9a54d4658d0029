//! A running count of wasted rounds, for a level with no warden, where the towers are the whole show.

use crate::app::ui::format::{capitalised, grouped};
use crate::app::ui::theme::{HEADING, NOTE, rgb};
use crate::app::ui::{Rect, Ui};
use crate::sim::Sim;

const MOST_WEAPONS: usize = 4;
const ENTRY: f32 = 56.0;

pub fn draw(ui: &mut Ui, sim: &Sim, column: &mut Rect) {
    let tallies = sim.level().weapons.iter().zip(&sim.world().stats.weapons);
    for (weapon, tally) in tallies.filter(|(_, tally)| tally.ours).take(MOST_WEAPONS) {
        let plate = column.cut_top(ENTRY);
        column.cut_top(4.0);
        let (ended, color) = (tally.hit + tally.wasted, rgb(ui.palette.warning));
        let mut room = plate.pad(10.0, 7.0);
        ui.plate(plate);
        ui.text(room.cut_top(20.0), &capitalised(&weapon.look.title), HEADING.sized(18.0));
        let words = format!("{} of {} wasted", grouped(tally.wasted), grouped(ended));
        ui.text(room.cut_right(140.0), &words, NOTE.right());
        ui.gauge(room.middle(room.w, 8.0), tally.wasted as f32 / ended.max(1) as f32, 0.0, color);
    }
}
