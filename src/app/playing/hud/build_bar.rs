//! The towers on offer, and what would happen to the one in hand.

use super::GAP;
use crate::app::input::{Action, Device};
use crate::app::playing::HudState;
use crate::app::ui::format::{capitalised, grouped, refusal_message};
use crate::app::ui::theme::{BODY, BONE, HEADING, LANTERN, MIST, NOTE, SLATE, WHITE, faded, mix, rgb};
use crate::app::ui::{Interaction, Rect, Ui};
use crate::content::KindId;
use glam::vec2;

const SLOT: f32 = 68.0;
const MOST_SLOTS: usize = 9;

#[derive(Default)]
pub struct Picked {
    pub pressed: Option<KindId>,
    pub hovered: Option<KindId>,
}

pub fn draw(ui: &mut Ui, state: &HudState, column: &mut Rect) -> Picked {
    let towers = &state.sim.level().towers;
    if towers.is_empty() {
        return Picked::default();
    }
    // A long list shows the stretch that holds the tower in hand, and a last slot that turns to the next.
    let held = towers.iter().position(|&kind| Some(kind) == state.seat.builder.in_hand);
    let per_page = if towers.len() > MOST_SLOTS { MOST_SLOTS - 1 } else { towers.len() };
    let first = held.unwrap_or(0) / per_page * per_page;
    let slots = towers.len().min(MOST_SLOTS);
    let height = if ui.is_tight() { 60.0 } else { 74.0 };
    let bar = column.cut_bottom(height).middle(slots as f32 * SLOT, height);
    column.cut_bottom(GAP);

    if ui.device == Device::Gamepad && !ui.is_narrow() {
        let key = state.prompt(Action::NextTower, ui.device);
        ui.key_cap(&mut Rect::new(bar.x - 246.0, bar.y, 240.0, bar.h), &key);
    }

    let (mut chosen, mut hovered) = (None, None);
    for (offset, slot) in bar.grid(slots, 1, 4.0).enumerate() {
        let place = first + offset;
        if offset == per_page {
            chosen = chosen.or(ui.hud_button(slot, "More", "", BONE).then(|| *towers.get(place).unwrap_or(&towers[0])));
        } else if let Some(&kind) = towers.get(place) {
            let Interaction { lit, activated } = draw_slot(ui, state, slot, kind, place, held == Some(place));
            (chosen, hovered) = (chosen.or(activated.then_some(kind)), hovered.or(lit.then_some(kind)));
        }
    }
    Picked { pressed: chosen, hovered: hovered.filter(|_| ui.device == Device::Keyboard) }
}

fn draw_slot(ui: &mut Ui, state: &HudState, slot: Rect, kind: KindId, place: usize, is_held: bool) -> Interaction {
    let sim = state.sim;
    let tower = &sim.level()[kind];
    let interaction = ui.hotspot(slot, &tower.name);
    ui.face(slot, interaction.lit || is_held);
    let can_pay = tower.price() <= sim.world().economy.money;
    let mut room = slot.inset(4.0);
    let price = BODY.sized(17.0).centred().tinted(if can_pay { rgb(ui.palette.gold) } else { faded(MIST, 0.8) });
    ui.text(room.cut_bottom(17.0), &grouped(tower.price()), price);
    ui.picture(&tower.look, room, if can_pay { WHITE } else { mix(WHITE, SLATE, 0.6) });
    if ui.device == Device::Keyboard && state.settings.bindings.leaves_number(place) {
        ui.text(room.cut_top(14.0).pad(2.0, 0.0), &(place + 1).to_string(), NOTE.sized(15.0));
    }
    let holders = state.seats.here().filter(|seat| state.seats.is_shared() && seat.builder.in_hand == Some(kind));
    for (nth, seat) in holders.enumerate() {
        ui.emblem(seat.player, vec2(slot.right() - 11.0, slot.y + 11.0 + 14.0 * nth as f32), 6.0);
    }
    interaction
}

/// Says what the tower in hand or under the mouse is for, and how to build it or why it cannot go where it is.
pub fn draw_plan(ui: &mut Ui, state: &HudState, column: &mut Rect, kind: KindId) {
    let (sim, builder) = (state.sim, &state.seat.builder);
    let verdict = builder.plan().filter(|&(held, _)| held == kind).map(|(_, tile)| sim.can_build(kind, tile));
    let look = &sim.level()[kind].look;
    let width = column.w.min(560.0);
    // A share of the foot has room only for the name, over what to do.
    let is_cramped = state.seats.is_shared();
    let about = if is_cramped { 22.0 } else { ui.paragraph_height(width - 24.0, &look.about, NOTE).min(44.0) };
    let plate = column.cut_bottom(40.0 + about).middle(width, 40.0 + about);
    column.cut_bottom(GAP);
    ui.plate(plate);
    let mut room = plate.pad(12.0, 6.0);
    let mut top = room.cut_top(27.0);
    let (words, color) = match (verdict, ui.device) {
        (None, _) => (format!("Costs {}", grouped(sim.level()[kind].price())), rgb(ui.palette.gold)),
        (Some(Err(refusal)), _) => (refusal_message(refusal).into(), rgb(ui.palette.bad)),
        (Some(Ok(())), Device::Touch) => ("Tap a place, and again to build".into(), BONE),
        (Some(Ok(())), device) => {
            let build = state.prompt(if device == Device::Gamepad { Action::Use } else { Action::Fire }, ui.device);
            (format!("{build} builds · {} puts it away", state.prompt(Action::Cancel, ui.device)), BONE)
        }
    };
    let name = top.cut_left(top.w * if is_cramped { 0.9 } else { 0.3 });
    ui.text(name, &capitalised(&look.title), HEADING.sized(20.0).tinted(LANTERN));
    if is_cramped {
        ui.emblem(state.seat.player, top.centre(), 7.0);
        return ui.text(room, &words, NOTE.tinted(color));
    }
    ui.text(top, &words, BODY.sized(18.0).right().tinted(color));
    ui.paragraph(room, &look.about, NOTE);
}
