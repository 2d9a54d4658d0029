//! A card for each of several players. One who is at this screen has guns and boons on it, and a friend only health.

use super::GAP;
use super::status::health;
use crate::app::exhibits;
use crate::app::playing::{HudState, local_player};
use crate::app::ui::format::{capitalised, grouped};
use crate::app::ui::theme::{BLOOD, BODY, BONE, IRON, LANTERN, NOTE, WHITE, faded, rgb};
use crate::app::ui::{Rect, Shape, Ui};
use crate::net::Presence;
use crate::view::Livery;

pub fn draw(ui: &mut Ui, state: &HudState, column: &mut Rect) {
    let (sim, player, is_here) = (state.sim, state.seat.player, state.seat.hand.is_some());
    let boons = exhibits::boons(sim.level(), local_player::boons_taken(sim, player));
    let has_boons = is_here && !ui.is_tight() && !boons.is_empty();
    let (line, colour) = (if ui.is_tight() { 16.0 } else { 22.0 }, rgb(Livery::of(player).colour));
    let plate =
        column.cut_top(8.0 + line + if is_here { 7.0 + line } else { 0.0 } + if has_boons { 26.0 } else { 0.0 });
    column.cut_top(if is_here { GAP } else { 3.0 });
    ui.plate(plate);
    if is_here {
        ui.outline(Shape::Plaque(plate, 6.0), 1.5, faded(colour, 0.8));
    }
    let mut room = plate.pad(8.0, 4.0);
    let mut top = room.cut_top(line);
    ui.emblem(player, top.cut_left(22.0).centre(), line * 0.34);
    top.cut_left(4.0);
    let (share, words) = match (sim.fallen(player), health(sim, player)) {
        (Some((_, raised)), _) => (raised, "Fallen".into()),
        (None, Some((left, most))) => (left / most, grouped(left.ceil() as u32)),
        (None, None) => (1.0, String::new()),
    };
    ui.gauge(top, share, 0.0, if sim.fallen(player).is_some() { colour } else { BLOOD });
    ui.text(top.pad(6.0, 0.0), &words, BODY.sized(line - 4.0).right());
    ui.text(top.pad(6.0, 0.0), &name_of(state), BODY.sized(line - 4.0));
    if !is_here {
        return;
    }

    let ready = sim.dash_readiness(player).unwrap_or(0.0);
    let dash = room.cut_top(7.0).cut_bottom(5.0).cut_right(top.w);
    ui.gauge(dash, ready, 0.0, if ready >= 1.0 { colour } else { IRON });
    let mut rack = room.cut_top(line);
    for (buff, _) in local_player::power_ups(sim, player).take(3) {
        ui.picture(&sim.level()[buff].look, rack.cut_right(line), WHITE);
    }
    if let Some(gun) = local_player::player(sim, player).gun_in_hand() {
        let look = &sim.level()[gun.weapon].look;
        ui.picture(look, rack.cut_left(38.0).inset(1.0), WHITE);
        ui.text(
            rack.cut_right(40.0),
            &gun.ammo.map_or("∞".into(), grouped),
            BODY.sized(line - 2.0).right().tinted(BONE),
        );
        ui.text(rack.pad(4.0, 0.0), &capitalised(&look.title), NOTE.sized(line - 4.0).tinted(LANTERN));
    }
    if has_boons {
        ui.strip(room, &boons, 26.0, 0.0);
    }
}

fn name_of(&HudState { seat, session, room, is_human, .. }: &HudState) -> String {
    let is_gone = room.is_some_and(|room| room.presence[seat.player.index()] != Presence::Here);
    let note = match () {
        _ if session.is_bot(seat.player) && room.is_none() && is_human => " · press a button",
        _ if session.is_bot(seat.player) => " · bot",
        _ if is_gone => " · away",
        _ => "",
    };
    format!("{}{note}", Livery::of(seat.player).name)
}
