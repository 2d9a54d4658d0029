//! The gun in hand with its ammunition, over a rack of the others.

use super::Controls;
use crate::app::input::Action;
use crate::app::shell::Shell;
use crate::app::ui::Rect;
use crate::app::ui::theme::*;
use crate::app::wording::{capitalised, grouped};
use crate::sim::{Order, Sim};

pub const HEIGHT: f32 = 78.0;
/// With no room for the rack.
pub const LOW_HEIGHT: f32 = 44.0;
const RACK_SLOTS: usize = 6;

pub fn draw(shell: &mut Shell, sim: &Sim, plate: Rect, controls: &mut Controls) {
    let Some(warden) = sim.world().warden.as_ref().filter(|warden| !warden.guns.is_empty()) else { return };
    let (drawn, palette) = (warden.drawn, shell.palette());
    let (gun, weapon) = (warden.guns[drawn], &sim.level()[warden.guns[drawn].weapon]);
    shell.ui.plate(plate);
    let mut room = plate.pad(8.0, 6.0);
    let mut top = room.cut_top(32.0);
    if shell.ui.hotspot(Rect { h: LOW_HEIGHT - 6.0, ..plate }, "Next gun").activated {
        controls.steering.change_gun(sim, 1);
    }
    let has_rack = plate.h >= HEIGHT;
    if !has_rack {
        shell.picture(&weapon.look, top.cut_left(44.0).inset(2.0), WHITE);
    }
    if warden.guns.len() > 1 {
        let key = shell.prompt(Action::NextGun);
        shell.ui.key_cap(&mut top, &key);
    }
    let count = top.cut_right(48.0);
    match gun.ammo.zip(weapon.ammo) {
        Some((left, ammo)) => {
            let color = if left <= ammo.max / 5 { rgb(palette.warning) } else { BONE };
            shell.ui.text(count, &grouped(left), BODY.sized(26.0).right().tinted(color));
        }
        None => shell.ui.text(count, "∞", BODY.sized(28.0).right().tinted(MIST)),
    }
    shell.ui.text(top.pad(3.0, 0.0), &capitalised(&weapon.look.title), HEADING.sized(20.0).tinted(LANTERN));

    if !has_rack {
        return;
    }
    let slots = warden.guns.len().clamp(4, RACK_SLOTS);
    let rack = warden.guns.iter().enumerate().skip(drawn / slots * slots);
    for ((place, gun), mut slot) in rack.zip(room.grid(slots, 1, 3.0)) {
        let weapon = &sim.level()[gun.weapon];
        if shell.ui.hotspot(slot, &weapon.name).activated {
            controls.steering.pilot.order(Order::Draw(place as u8));
        }
        shell.ui.block(slot, if place == drawn { faded(LANTERN, 0.3) } else { faded(IRON, 0.25) });
        let full = gun.ammo.zip(weapon.ammo).map_or(1.0, |(left, ammo)| left as f32 / ammo.max.max(1) as f32);
        shell.ui.gauge(slot.cut_bottom(6.0), full, 0.0, if place == drawn { LANTERN } else { MIST });
        shell.picture(&weapon.look, slot.inset(2.0), faded(WHITE, if full > 0.0 { 1.0 } else { 0.35 }));
    }
}
