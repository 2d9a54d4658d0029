//! The warden's health, shield and dash, the town's lives, the purse, the boons held and the power-ups that are running.

use super::GAP;
use crate::app::exhibits;
use crate::app::playing::local_player;
use crate::app::ui::format::{capitalised, grouped};
use crate::app::ui::theme::{BLOOD, BODY, BONE, Color, IRON, LANTERN, NOTE, WHITE, faded, mix, rgb};
use crate::app::ui::{Rect, Shape, Ui};
use crate::sim::{PlayerId, Sim};
use crate::view::{SHIELD, Shield};

const LOW_HEALTH: f32 = 0.3;
pub const SHIELD_BAR: f32 = 9.0;

#[derive(Default)]
pub struct StatusPanel {
    /// The share of health a moment ago, which sinks to the true one.
    trail: f32,
    lives: Counter,
    money: Counter,
}

/// A figure that flashes for a moment when it changes.
#[derive(Default)]
struct Counter {
    value: Option<u32>,
    flash: f32,
}

impl Counter {
    fn update(&mut self, value: u32, dt: f32) -> f32 {
        let changed = self.value.replace(value).is_some_and(|before| before != value);
        self.flash = if changed { 1.0 } else { (self.flash - dt * 3.0).max(0.0) };
        self.flash
    }
}

impl StatusPanel {
    /// With no `player`, it has only what everyone shares.
    pub fn draw(&mut self, ui: &mut Ui, sim: &Sim, player: Option<PlayerId>, column: &mut Rect, flashes: bool) {
        let (world, player) = (sim.world(), player.filter(|_| local_player::has_warden(sim)));
        let shield = player.and_then(|player| Shield::of(sim, local_player::warden_row(sim, player)?));
        let for_shield = if shield.is_some() { SHIELD_BAR + 1.0 } else { 0.0 };
        let plate = column.cut_top(if player.is_some() { 82.0 + for_shield } else { 46.0 });
        column.cut_top(GAP);
        ui.plate(plate);
        let mut room = plate.pad(10.0, 8.0);
        let mut figures = room.cut_bottom(30.0);
        if let Some(shield) = shield {
            let mut line = room.cut_top(for_shield);
            ui.icon("boon_shield", Rect::around(line.cut_left(28.0).centre(), 16.0, 16.0));
            line.cut_left(5.0);
            draw_shield(ui, line.cut_bottom(SHIELD_BAR), shield, flashes);
        }
        if let Some(player) = player {
            self.draw_health(ui, sim, player, room);
        }

        let palette = ui.palette;
        let (waiting, saved) = (world.counts.hostages.len() as u32, world.stats.hostages_saved);
        if waiting + saved > 0 {
            let color = if waiting == 0 { rgb(palette.good) } else { BONE };
            let count = format!("{saved}/{}", waiting + saved);
            figure(ui, figures.cut_right(28.0 + 10.0 * count.len() as f32), "mourner", &count, color);
        }
        let lives = mix(BONE, rgb(palette.bad), self.lives.update(world.economy.lives, ui.dt) * 2.0);
        figure(ui, figures.cut_left(figures.w * 0.44), "icon_life", &grouped(world.economy.lives), lives);
        let money = mix(rgb(palette.gold), WHITE, self.money.update(world.economy.money, ui.dt));
        figure(ui, figures, "icon_coin", &grouped(world.economy.money), money);
    }

    /// Darkens the window's edges with blood when the warden is hurt or near death.
    pub fn draw_damage_vignette(&self, ui: &mut Ui, sim: &Sim, player: PlayerId, flashes: bool) {
        let Some(share) = health(sim, player).map(|(health, most)| health / most) else { return };
        let fresh = if flashes { ((self.trail - share) * 4.0).clamp(0.0, 0.4) } else { 0.0 };
        let strength = fresh.max((1.0 - share / LOW_HEALTH) * 0.45);
        if strength > 0.0 {
            let (screen, red, clear) = (ui.screen, faded(BLOOD, strength), faded(BLOOD, 0.0));
            let depth = screen.w.min(screen.h) * 0.16;
            ui.gradient({ screen }.cut_top(depth), [red, red, clear, clear]);
            ui.gradient({ screen }.cut_bottom(depth), [clear, clear, red, red]);
            ui.gradient({ screen }.cut_left(depth), [red, clear, clear, red]);
            ui.gradient({ screen }.cut_right(depth), [clear, red, red, clear]);
        }
    }

    fn draw_health(&mut self, ui: &mut Ui, sim: &Sim, player: PlayerId, mut room: Rect) {
        let (health, most) =
            health(sim, player).unwrap_or((f32::from(local_player::warden_row(sim, player).is_some()), 1.0));
        self.trail = (self.trail - ui.dt * 0.3).max(health / most);
        let icon = room.cut_left(28.0).middle(26.0, 26.0);
        if sim.world().players.len() > 1 {
            ui.emblem(player, icon.centre(), 10.0)
        } else {
            ui.icon("icon_heart", icon)
        }
        room.cut_left(5.0);
        room.cut_top(2.0);
        let bar = room.cut_top(21.0);
        ui.gauge(bar, health / most, self.trail, BLOOD);
        let words =
            sim.fallen(player).map_or_else(|| grouped(health.ceil() as u32), |_| "A friend can raise you".into());
        ui.text(bar, &words, BODY.sized(18.0).centred());
        if let Some(ready) = sim.dash_readiness(player) {
            room.cut_top(2.0);
            let color = if ready >= 1.0 { rgb(ui.palette.friend) } else { IRON };
            ui.gauge(room.cut_top(7.0), ready, 0.0, color);
        }
    }
}

pub fn draw_shield(ui: &mut Ui, bar: Rect, shield: Shield, flashes: bool) {
    let flash = shield.flash * if flashes { 1.0 } else { 0.3 };
    ui.glow(Shape::Plaque(bar, 0.0), 10.0, faded(rgb(SHIELD), 0.7 * flash));
    ui.gauge(bar, shield.share, 0.0, mix(rgb(SHIELD), WHITE, flash));
}

pub fn health(sim: &Sim, player: PlayerId) -> Option<(f32, f32)> {
    let (actors, row) = (&sim.world().actors, local_player::warden_row(sim, player)?);
    (actors.health.max[row] > 0.0).then(|| (actors.health.left(row).max(0.0), actors.health.max[row]))
}

fn figure(ui: &mut Ui, mut room: Rect, icon: &'static str, text: &str, color: Color) {
    ui.icon(icon, room.cut_left(26.0).middle(24.0, 26.0));
    room.cut_left(4.0);
    ui.text(room, text, BODY.sized(22.0).tinted(color));
}

pub fn draw_boons(ui: &mut Ui, sim: &Sim, player: PlayerId, column: &mut Rect) {
    let (side, rows) = if ui.is_tight() { (26.0, 2.0) } else { (33.0, 3.0) };
    let held = exhibits::boons(sim.level(), local_player::boons_taken(sim, player));
    let height = ui.strip(Rect { h: side * rows, ..*column }, &held, side, 0.0);
    column.cut_top(if held.is_empty() { 0.0 } else { height + GAP });
}

pub fn draw_power_ups(ui: &mut Ui, sim: &Sim, player: PlayerId, column: &mut Rect) {
    for (buff, seconds) in local_player::power_ups(sim, player).take(3) {
        let look = &sim.level()[buff].look;
        let plate = column.cut_top(30.0).cut_left(160.0);
        column.cut_top(4.0);
        ui.plate(plate);
        let mut room = plate.pad(6.0, 3.0);
        ui.picture(look, room.cut_left(24.0), WHITE);
        ui.text(room.cut_right(34.0), &format!("{} s", seconds.ceil()), NOTE.right().tinted(LANTERN));
        ui.text(room.pad(5.0, 0.0), &capitalised(&look.title), NOTE.tinted(BONE));
    }
}
