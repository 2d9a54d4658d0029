//! The warden's health and dash, the town's lives, the purse, and the power-ups that are running.

use super::GAP;
use crate::app::shell::Shell;
use crate::app::ui::Rect;
use crate::app::ui::theme::*;
use crate::app::wording::{capitalised, grouped};
use crate::sim::{DT, Sim};

const LOW_HEALTH: f32 = 0.3;

#[derive(Default)]
pub struct Vitals {
    /// The share of health a moment ago, which sinks to the true one.
    trail: f32,
    lives: Shown,
    money: Shown,
}

/// A figure that glints for a moment when it changes.
#[derive(Default)]
struct Shown {
    value: Option<u32>,
    glint: f32,
}

impl Shown {
    fn update(&mut self, value: u32, dt: f32) -> f32 {
        let changed = self.value.replace(value).is_some_and(|before| before != value);
        self.glint = if changed { 1.0 } else { (self.glint - dt * 3.0).max(0.0) };
        self.glint
    }
}

impl Vitals {
    pub fn draw(&mut self, shell: &mut Shell, sim: &Sim, column: &mut Rect) {
        let world = sim.world();
        let plate = column.cut_top(if world.warden.is_some() { 82.0 } else { 46.0 });
        column.cut_top(GAP);
        shell.ui.plate(plate);
        let mut room = plate.pad(10.0, 8.0);
        let mut figures = room.cut_bottom(30.0);
        if world.warden.is_some() {
            self.draw_health(shell, sim, room);
        }

        let palette = shell.palette();
        let (waiting, saved) = (world.census.hostages.len() as u32, world.tally.hostages_saved);
        if waiting + saved > 0 {
            let color = if waiting == 0 { rgb(palette.good) } else { BONE };
            figure(shell, figures.cut_right(58.0), "mourner", &format!("{saved}/{}", waiting + saved), color);
        }
        let lives = mix(BONE, rgb(palette.bad), self.lives.update(world.purse.lives, shell.dt) * 2.0);
        figure(shell, figures.cut_left(figures.w * 0.44), "icon_life", &grouped(world.purse.lives), lives);
        let money = mix(rgb(palette.gold), WHITE, self.money.update(world.purse.money, shell.dt));
        figure(shell, figures, "icon_coin", &grouped(world.purse.money), money);
    }

    /// Darkens the window's edges with blood when the warden is hurt or near death.
    pub fn draw_wounds(&self, shell: &mut Shell, sim: &Sim) {
        let Some(share) = health(sim).map(|(health, most)| health / most) else { return };
        let fresh = if shell.save.settings.flashes { ((self.trail - share) * 4.0).clamp(0.0, 0.4) } else { 0.0 };
        let strength = fresh.max((1.0 - share / LOW_HEALTH) * 0.45);
        if strength > 0.0 {
            let (screen, red, clear) = (shell.ui.screen, faded(BLOOD, strength), faded(BLOOD, 0.0));
            let depth = screen.w.min(screen.h) * 0.16;
            shell.ui.wash({ screen }.cut_top(depth), [red, red, clear, clear]);
            shell.ui.wash({ screen }.cut_bottom(depth), [clear, clear, red, red]);
            shell.ui.wash({ screen }.cut_left(depth), [red, clear, clear, red]);
            shell.ui.wash({ screen }.cut_right(depth), [clear, red, red, clear]);
        }
    }

    fn draw_health(&mut self, shell: &mut Shell, sim: &Sim, mut room: Rect) {
        let (health, most) = health(sim).unwrap_or((f32::from(sim.world().warden_row().is_some()), 1.0));
        self.trail = (self.trail - shell.dt * 0.3).max(health / most);
        shell.icon("icon_heart", room.cut_left(28.0).middle(26.0, 26.0));
        room.cut_left(5.0);
        room.cut_top(2.0);
        let bar = room.cut_top(21.0);
        shell.ui.gauge(bar, health / most, self.trail, BLOOD);
        shell.ui.text(bar, &grouped(health.ceil() as u32), BODY.sized(18.0).centred());
        if let Some(ready) = dash_readiness(sim) {
            room.cut_top(2.0);
            let color = if ready >= 1.0 { rgb(shell.palette().friend) } else { IRON };
            shell.ui.gauge(room.cut_top(7.0), ready, 0.0, color);
        }
    }
}

fn health(sim: &Sim) -> Option<(f32, f32)> {
    let (actors, row) = (&sim.world().actors, sim.world().warden_row()?);
    (actors.max_health[row] > 0.0).then(|| (actors.health[row].max(0.0), actors.max_health[row]))
}

/// From 0 just after a dash to 1 when the next is ready; `None` for a warden who cannot dash.
pub fn dash_readiness(sim: &Sim) -> Option<f32> {
    let world = sim.world();
    let row = world.warden_row()?;
    let dash = sim.level()[world.actors.kind[row]].control.as_ref()?.dash?;
    let wait = world.warden.as_ref()?.dash_ready_at.saturating_sub(world.clock) as f32 * DT;
    Some(1.0 - (wait * sim.boost(row).dash_rate / dash.reload.max(DT)).min(1.0))
}

fn figure(shell: &mut Shell, mut room: Rect, icon: &str, text: &str, color: Color) {
    shell.icon(icon, room.cut_left(26.0).middle(24.0, 26.0));
    room.cut_left(4.0);
    shell.ui.text(room, text, BODY.sized(22.0).tinted(color));
}

pub fn draw_power_ups(shell: &mut Shell, sim: &Sim, column: &mut Rect) {
    let world = sim.world();
    for &(buff, until) in world.boosts.power_ups.iter().filter(|(_, until)| *until > world.clock).take(3) {
        let look = &sim.level()[buff].look;
        let plate = column.cut_top(30.0).cut_left(160.0);
        column.cut_top(4.0);
        shell.ui.plate(plate);
        let mut room = plate.pad(6.0, 3.0);
        shell.picture(look, room.cut_left(24.0), WHITE);
        let seconds = ((until - world.clock) as f32 * DT).ceil();
        shell.ui.text(room.cut_right(34.0), &format!("{seconds} s"), NOTE.right().tinted(LANTERN));
        shell.ui.text(room.pad(5.0, 0.0), &capitalised(&look.title), NOTE.tinted(BONE));
    }
}
