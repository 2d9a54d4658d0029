//! Dawn, after the campaign's last night.

use super::Go;
use crate::app::save::Score;
use crate::app::shell::Shell;
use crate::app::ui::theme::*;
use crate::app::ui::{Rect, Shape};
use crate::app::wording::{counted, grouped};
use crate::content::campaign;
use glam::vec2;

const SUNRISE_SECONDS: f32 = 7.0;
const HIGH_SKY: Color = Color::from_hex(0x1f2f57);
const MID_SKY: Color = Color::from_hex(0x6d5578);
const LOW_SKY: Color = Color::from_hex(0xf2a65e);

pub struct Ending {
    epilogue: String,
    age: f32,
}

impl Ending {
    pub fn new(epilogue: String) -> Self {
        Self { epilogue, age: 0.0 }
    }

    pub fn show(&mut self, shell: &mut Shell) -> Option<Go> {
        shell.ui.interrupting_page("ending");
        self.age += shell.dt;
        draw_sunrise(shell, (self.age / SUNRISE_SECONDS).min(1.0));
        let (screen, short) = (shell.ui.screen, shell.ui.is_short());
        let mut room = screen.pad(24.0, 16.0).middle(720.0, screen.h);
        let [endless, title] = room.cut_bottom(48.0).middle(520.0, 48.0).columns(12.0);
        room.cut_top(if short { 0.0 } else { screen.h * 0.07 });
        shell.ui.text(room.cut_top(70.0), "Dawn", TITLE.sized(64.0));
        shell.ui.rule(room.cut_top(24.0).middle(360.0, 24.0));
        let style = BODY.sized(22.0).centred();
        let height = shell.ui.paragraph_height(room.w, &self.epilogue, style).min(room.h * 0.6);
        shell.ui.paragraph(room.cut_top(height), &self.epilogue, style);
        room.cut_top(10.0);
        let record = record(shell);
        shell.ui.text(room.cut_top(30.0), &record, style.sized(20.0).tinted(LANTERN));

        let go = shell.ui.button(endless, "Endless Night").then(|| Go::brief(shell, &campaign().endless)).flatten();
        go.or((shell.ui.button(title, "Title") || shell.ui.wants_back()).then_some(Go::Title))
    }
}

fn record(shell: &Shell) -> String {
    let nights = &campaign().nights;
    let scores: Vec<Score> = nights.iter().filter_map(|night| shell.save.progress.best_of_all(night)).collect();
    let stars: usize = scores.iter().map(|score| usize::from(score.stars)).sum();
    let kills: u64 = scores.iter().map(|score| u64::from(score.kills)).sum();
    let kept = counted(scores.len() as u32, "night");
    format!("{kept} · {} laid to rest · {stars} of {} stars", grouped(kills), nights.len() * 3)
}

fn draw_sunrise(shell: &mut Shell, risen: f32) {
    let ui = &mut shell.ui;
    let opacity = std::mem::replace(&mut ui.opacity, 1.0);
    let mut sky = ui.screen;
    let ground = sky.cut_bottom(76.0);
    let [high, middle, low] = [HIGH_SKY, MID_SKY, LOW_SKY].map(|color| mix(NIGHT, color, 0.3 + 0.7 * risen));
    ui.block(sky, middle);
    ui.wash(sky.cut_top(sky.h * 0.68), [high, high, middle, middle]);
    ui.wash(sky, [middle, middle, low, low]);
    let radius = sky.h * 0.36;
    let sun = Shape::Disc(vec2(sky.centre().x, ground.y + radius * (1.0 - 2.0 * risen)), radius);
    ui.glow(sun, radius * 5.0, faded(LANTERN, 0.6 * risen));
    ui.shade(sun, BONE, LANTERN);
    let height = (sky.w * 0.26).max(200.0);
    shell.icon("title_skyline", Rect::new(-2.0 * sky.w, ground.y + 2.0 - height, 5.0 * sky.w, height));
    shell.ui.block(ground, NIGHT);
    shell.ui.opacity = opacity;
}
