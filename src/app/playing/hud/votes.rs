//! What several players are waiting on: a vote, or each other's boons.

use super::GAP;
use crate::app::input::Action;
use crate::app::playing::{HudRequest, HudState};
use crate::app::ui::theme::{BODY, BONE, LANTERN};
use crate::app::ui::{Rect, Ui};
use crate::sim::{Order, Proposal, Sim, TICKS_PER_SECOND, ticks};
use crate::view::Livery;

pub fn draw(ui: &mut Ui, state: &HudState, column: &mut Rect) -> Option<HudRequest> {
    draw_waiting(ui, state.sim, column);
    let vote = state.sim.state().votes.open.filter(|_| state.is_human)?;
    let seat = state.seats.here().find(|seat| !vote.has_agreed(seat.player))?;
    let agrees = if vote.proposal == Proposal::CallWave { Action::CallWave } else { Action::RestartWave };
    let [yes, no] = column.cut_top(38.0).middle(360.0, 38.0).columns(GAP);
    column.cut_top(GAP);
    let answers =
        [(yes, "Agree", agrees, LANTERN, vote.proposal.order()), (no, "Object", Action::Cancel, BONE, Order::Object)];
    let pressed = answers.map(|(button, label, action, colour, order)| {
        ui.hud_button(button, label, &state.prompt(action, seat.device), colour).then_some(HudRequest::Order(order))
    });
    pressed.into_iter().flatten().next()
}

/// One line, with the emblems of those who have answered. It is also shown over menus.
pub fn draw_waiting(ui: &mut Ui, sim: &Sim, column: &mut Rect) {
    let (votes, players) = (&sim.state().votes, &sim.world().players);
    let boon_time = ticks(sim.level().rules.coop.boon_time);
    let (words, steps_left) = match (votes.open, votes.boon_steps_left) {
        (Some(vote), _) => {
            let what = if vote.proposal == Proposal::CallWave { "calls the wave" } else { "would restart the wave" };
            (format!("{} {what}", Livery::of(vote.proposer).name), vote.steps_left)
        }
        (None, Some(left)) if left < boon_time => ("Choosing boons".into(), left),
        _ => return,
    };
    let plate = column.cut_top(34.0).middle(360.0, 34.0);
    column.cut_top(4.0);
    ui.plate(plate);
    let mut room = plate.pad(12.0, 0.0);
    let seconds = format!("{} s", steps_left.div_ceil(TICKS_PER_SECOND));
    ui.text(room.cut_right(40.0), &seconds, BODY.sized(19.0).right().tinted(LANTERN));
    for player in players.ids() {
        if votes.open.map_or(players[player].boon_offer.is_empty(), |vote| vote.has_agreed(player)) {
            ui.emblem(player, room.cut_right(20.0).centre(), 6.5);
        }
    }
    ui.text(room, &words, BODY.sized(19.0));
}
