//! The towers on offer, and what would happen to the one in hand.

use super::{Controls, GAP};
use crate::app::builder::Builder;
use crate::app::input::{Action, Device};
use crate::app::shell::Shell;
use crate::app::ui::theme::*;
use crate::app::ui::{Rect, Touched};
use crate::app::wording::{capitalised, grouped, refusal_in_words};
use crate::content::{Kind, KindId};
use crate::sim::Sim;

const SLOT: f32 = 68.0;
const MOST_SLOTS: usize = 9;

/// Returns the tower that the mouse is on.
pub fn draw(shell: &mut Shell, sim: &Sim, column: &mut Rect, controls: &mut Controls) -> Option<KindId> {
    let towers = &sim.level().towers;
    if towers.is_empty() {
        return None;
    }
    // A long list shows the stretch that holds the tower in hand, and a last slot that turns to the next.
    let held = towers.iter().position(|&kind| Some(kind) == controls.builder.in_hand);
    let per_page = if towers.len() > MOST_SLOTS { MOST_SLOTS - 1 } else { towers.len() };
    let first = held.unwrap_or(0) / per_page * per_page;
    let slots = towers.len().min(MOST_SLOTS);
    let height = if shell.ui.is_tight() { 60.0 } else { 74.0 };
    let bar = column.cut_bottom(height).middle(slots as f32 * SLOT, height);
    column.cut_bottom(GAP);

    if shell.input.device == Device::Gamepad && !shell.ui.is_narrow() {
        let key = shell.prompt(Action::NextTower);
        shell.ui.key_cap(&mut Rect::new(bar.x - 246.0, bar.y, 240.0, bar.h), &key);
    }

    let (mut chosen, mut hovered) = (None, None);
    for (offset, slot) in bar.grid(slots, 1, 4.0).enumerate() {
        let place = first + offset;
        if offset == per_page {
            chosen = chosen
                .or(shell.ui.field_button(slot, "More", "", BONE).then(|| *towers.get(place).unwrap_or(&towers[0])));
        } else if let Some(&kind) = towers.get(place) {
            let Touched { lit, activated } = draw_slot(shell, sim, slot, kind, place, held == Some(place));
            (chosen, hovered) = (chosen.or(activated.then_some(kind)), hovered.or(lit.then_some(kind)));
        }
    }
    if let Some(kind) = chosen {
        controls.builder.toggle(shell, sim, kind, controls.steering.pilot.aim);
    }
    hovered.filter(|_| shell.input.device == Device::Keyboard)
}

fn draw_slot(shell: &mut Shell, sim: &Sim, slot: Rect, kind: KindId, place: usize, is_held: bool) -> Touched {
    let tower = &sim.level()[kind];
    let touched = shell.ui.hotspot(slot, &tower.name);
    shell.ui.face(slot, touched.lit || is_held);
    let can_pay = cost(tower) <= sim.world().purse.money;
    let mut room = slot.inset(4.0);
    let price = BODY.sized(17.0).centred().tinted(if can_pay { rgb(shell.palette().gold) } else { faded(MIST, 0.8) });
    shell.ui.text(room.cut_bottom(17.0), &grouped(cost(tower)), price);
    shell.picture(&tower.look, room, if can_pay { WHITE } else { mix(WHITE, SLATE, 0.6) });
    if shell.input.device == Device::Keyboard && place < 9 {
        shell.ui.text(room.cut_top(14.0).pad(2.0, 0.0), &(place + 1).to_string(), NOTE.sized(15.0));
    }
    touched
}

/// Says what the tower in hand or under the mouse is for, and how to build it or why it cannot go where it is.
pub fn draw_plan(shell: &mut Shell, sim: &Sim, column: &mut Rect, kind: KindId, builder: &Builder) {
    let verdict = builder.plan().filter(|&(held, _)| held == kind).map(|(_, tile)| sim.can_build(kind, tile));
    let look = &sim.level()[kind].look;
    let width = column.w.min(560.0);
    let about = shell.ui.paragraph_height(width - 24.0, &look.about, NOTE).min(44.0);
    let plate = column.cut_bottom(40.0 + about).middle(width, 40.0 + about);
    column.cut_bottom(GAP);
    shell.ui.plate(plate);
    let mut room = plate.pad(12.0, 6.0);
    let mut top = room.cut_top(27.0);
    let (words, color) = match (verdict, shell.input.device) {
        (None, _) => (format!("Costs {}", grouped(cost(&sim.level()[kind]))), rgb(shell.palette().gold)),
        (Some(Err(refusal)), _) => (refusal_in_words(refusal).into(), rgb(shell.palette().bad)),
        (Some(Ok(())), Device::Touch) => ("Tap a place, and again to build".into(), BONE),
        (Some(Ok(())), device) => {
            let build = shell.prompt(if device == Device::Gamepad { Action::Use } else { Action::Fire });
            (format!("{build} builds · {} puts it away", shell.prompt(Action::Cancel)), BONE)
        }
    };
    shell.ui.text(top.cut_left(top.w * 0.3), &capitalised(&look.title), HEADING.sized(20.0).tinted(LANTERN));
    shell.ui.text(top, &words, BODY.sized(18.0).right().tinted(color));
    shell.ui.paragraph(room, &look.about, NOTE);
}

fn cost(tower: &Kind) -> u32 {
    tower.build.as_ref().map_or(0, |build| build.cost)
}
