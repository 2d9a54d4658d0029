//! The gun in hand with its ammunition, over a rack of the others.

use crate::app::input::Action;
use crate::app::playing::{HudRequest, HudState, local_player};
use crate::app::ui::format::{capitalised, grouped};
use crate::app::ui::theme::{BODY, BONE, HEADING, IRON, LANTERN, MIST, WHITE, faded, rgb};
use crate::app::ui::{Rect, Ui};
use crate::sim::Order;

pub const HEIGHT: f32 = 78.0;
/// With no room for the rack.
pub const LOW_HEIGHT: f32 = 44.0;
const RACK_SLOTS: usize = 6;

pub fn draw(ui: &mut Ui, state: &HudState, plate: Rect) -> Option<HudRequest> {
    let (level, palette) = (state.sim.level(), ui.palette);
    let player = local_player::player(state.sim, state.seat.player);
    let (guns, selected, gun) = (&player.guns, player.selected_gun, player.gun_in_hand()?);
    let weapon = &level[gun.weapon];
    ui.plate(plate);
    let mut room = plate.pad(8.0, 6.0);
    let mut top = room.cut_top(32.0);
    let mut request =
        ui.hotspot(Rect { h: LOW_HEIGHT - 6.0, ..plate }, "Next gun").activated.then_some(HudRequest::NextGun);
    let has_rack = plate.h >= HEIGHT;
    if !has_rack {
        ui.picture(&weapon.look, top.cut_left(44.0).inset(2.0), WHITE);
    }
    if guns.len() > 1 {
        let key = state.prompt(Action::NextGun, ui.device);
        ui.key_cap(&mut top, &key);
    }
    let count = top.cut_right(48.0);
    match gun.ammo.zip(weapon.ammo) {
        Some((left, ammo)) => {
            let color = if left <= ammo.max / 5 { rgb(palette.warning) } else { BONE };
            ui.text(count, &grouped(left), BODY.sized(26.0).right().tinted(color));
        }
        None => ui.text(count, "∞", BODY.sized(28.0).right().tinted(MIST)),
    }
    ui.text(top.pad(3.0, 0.0), &capitalised(&weapon.look.title), HEADING.sized(20.0).tinted(LANTERN));

    if !has_rack {
        return request;
    }
    let slots = guns.len().clamp(4, RACK_SLOTS);
    let rack = guns.iter().enumerate().skip(selected / slots * slots);
    for ((place, gun), mut slot) in rack.zip(room.grid(slots, 1, 3.0)) {
        let weapon = &level[gun.weapon];
        if ui.hotspot(slot, &weapon.name).activated {
            request = Some(HudRequest::Order(Order::SelectGun(place as u8)));
        }
        ui.block(slot, if place == selected { faded(LANTERN, 0.3) } else { faded(IRON, 0.25) });
        let full = gun.ammo.zip(weapon.ammo).map_or(1.0, |(left, ammo)| left as f32 / ammo.max.max(1) as f32);
        ui.gauge(slot.cut_bottom(6.0), full, 0.0, if place == selected { LANTERN } else { MIST });
        ui.picture(&weapon.look, slot.inset(2.0), faded(WHITE, if full > 0.0 { 1.0 } else { 0.35 }));
    }
    request
}
