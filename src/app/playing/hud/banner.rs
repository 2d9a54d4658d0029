//! The words that cross the world when a night or a wave begins or ends.

use crate::app::ui::format::grouped;
use crate::app::ui::theme::{BODY, NIGHT, TITLE, faded};
use crate::app::ui::{Rect, Ui};
use crate::content::Level;
use crate::sim::{Event, Sim};
use glam::Vec2;

const SECONDS: f32 = 2.4;
const FADE: f32 = 0.35;
/// How far from the band the warden's feet may be with some of him still behind it.
const WARDEN_REACH: f32 = 48.0;

pub struct Banner {
    heading: String,
    pub line: String,
    age: f32,
}

impl Banner {
    pub fn opening(level: &Level) -> Self {
        Self { heading: level.name.clone(), line: String::new(), age: 0.0 }
    }

    pub fn observe(&mut self, sim: &Sim) {
        let level = sim.level();
        for event in sim.events() {
            let (heading, line) = match *event {
                Event::WaveStart(number) => {
                    let heading =
                        if level.has_wave(number + 1) { format!("Wave {number}") } else { "Last Wave".into() };
                    let line =
                        level.wave(number).map(|wave| if wave.name.is_empty() { &wave.goal } else { &wave.name });
                    (heading, line.cloned().unwrap_or_default())
                }
                Event::WaveEnd(number) if level.has_wave(number + 1) => {
                    (format!("Wave {number} Held"), format!("{} in the purse", grouped(sim.world().economy.money)))
                }
                Event::WaveRestart(number) => ("Once More".into(), format!("Wave {number}")),
                _ => continue,
            };
            *self = Self { heading, line, age: 0.0 };
        }
    }

    /// At the top of the room, and faint while the warden is behind it.
    pub fn draw(&mut self, ui: &mut Ui, mut room: Rect, warden: Option<Vec2>) {
        self.age += ui.dt.min(0.1);
        if self.age > SECONDS || room.h < 70.0 {
            return;
        }
        ui.opacity = (self.age.min(SECONDS - self.age) / FADE).min(1.0);
        room.cut_top(if ui.is_short() { 0.0 } else { room.h * 0.06 });
        let style = TITLE.sized(if ui.is_tight() { 32.0 } else { 44.0 });
        let mut band = room.cut_top(style.size + if self.line.is_empty() { 22.0 } else { 46.0 });
        if warden.is_some_and(|at| band.pad(0.0, -WARDEN_REACH).contains(at)) {
            ui.opacity *= 0.3;
        }
        let (dark, clear) = (faded(NIGHT, 0.7), faded(NIGHT, 0.0));
        let [left, right] = band.columns(0.0);
        ui.gradient(left, [clear, dark, dark, clear]);
        ui.gradient(right, [dark, clear, clear, dark]);
        ui.text(band.cut_top(style.size + 10.0), &self.heading, style);
        ui.divider(band.cut_top(8.0).middle(200.0 + 90.0 * self.age, 8.0));
        ui.text(band, &self.line, BODY.centred());
        ui.opacity = 1.0;
    }
}
