//! The fight behind the menus: a bot on one of the campaign's nights, begun again whenever it ends.

use super::{LiveSession, RunSettings, Seats, Ticker, WorldView, local_player, nearest_enemy};
use crate::app::ui::Ui;
use crate::content::{Area, Pack};
use crate::platform::now;
use crate::play::Skill;
use crate::sim::TICKS_PER_SECOND;
use crate::view::Marks;
use glam::{Vec2, vec2};
use std::time::Duration;

const CHAPTER: usize = 2;
const FIRST_WAVE: u32 = 4;
/// The bot's building is skipped, some ticks a frame, until this many enemies are up.
const CROWD: u32 = 40;
const SKIP_A_FRAME: Duration = Duration::from_millis(12);
const LONGEST_SKIP: u32 = 40 * TICKS_PER_SECOND;
const TILES_IN_VIEW: f32 = 480.0;
const SIGHT: f32 = 14.0;

pub struct AttractMode {
    run: RunSettings,
    night: LiveSession,
    is_skipping: bool,
    /// What the camera is on.
    watched: Vec2,
}

impl AttractMode {
    pub fn begin(ticker: &mut Ticker<impl WorldView>) -> Self {
        let nights = &Pack::campaign().manifest.nights;
        let name = &nights[CHAPTER.min(nights.len() - 1)];
        let mut run = RunSettings::built_in(name, "easy").expect("the campaign's nights load");
        run.bot = Some(Skill::Expert);
        run.setup.wave = Some(FIRST_WAVE).filter(|&wave| run.level.has_wave(wave));
        Self { night: LiveSession::begin(run.new_session(), ticker), run, is_skipping: true, watched: Vec2::ZERO }
    }

    pub fn update(&mut self, ticker: &mut Ticker<impl WorldView>, ui: &Ui) {
        if self.night.is_over() {
            self.run.setup.seed += 1;
            self.night = LiveSession::begin(self.run.new_session(), ticker);
            self.is_skipping = true;
        }
        if self.is_skipping {
            let start = now();
            for _ in (0..TICKS_PER_SECOND).take_while(|_| now() - start < SKIP_A_FRAME) {
                self.night.step(ticker, &[]);
            }
            let sim = self.night.sim();
            self.is_skipping = sim.world().counts.hostiles < CROWD && sim.ticks() < LONGEST_SKIP;
        } else {
            self.night.advance(ticker, ui.dt, 1.0, &mut Seats::default(), |_, _, _| {});
        }
        self.aim_camera(&mut ticker.view, ui);
        self.night.draw(ticker, &Marks::default());
        ticker.view.set_music_intensity(0.0);
    }

    /// Drifts after the warden and his nearest enemy, and keeps them clear of the title's menu.
    fn aim_camera(&mut self, view: &mut impl WorldView, ui: &Ui) {
        let (sim, screen) = (self.night.sim(), ui.screen);
        let warden = local_player::position(sim, local_player::OWNER).unwrap_or(sim.level().map.size().as_vec2() / 2.0);
        let enemy = nearest_enemy(sim, warden, SIGHT).unwrap_or(warden);
        let share = if self.is_skipping { 1.0 } else { (ui.dt * 0.9).min(1.0) };
        self.watched = self.watched.lerp(warden.midpoint(enemy), share);

        let window = vec2(screen.w, screen.h);
        let seen = window * (TILES_IN_VIEW / window.element_product()).sqrt();
        let aside = if ui.is_narrow() { vec2(0.0, 0.36) } else { vec2(0.19, 0.0) };
        let centre = self.watched - seen * aside;
        view.frame_area(Area { min: centre - seen / 2.0, max: centre + seen / 2.0 });
    }
}
