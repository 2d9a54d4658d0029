//! The fight behind the menus: a bot on one of the campaign's nights, begun again whenever it ends.

use super::Assignment;
use super::lookout::{nearest_foe, warden_at};
use super::night::Night;
use super::shell::Shell;
use crate::content::{Area, campaign};
use crate::platform::now;
use crate::play::Skill;
use crate::sim::{Commands, TICKS_PER_SECOND};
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

pub struct Backdrop {
    assignment: Assignment,
    night: Night,
    is_skipping: bool,
    /// What the camera is on.
    watched: Vec2,
}

impl Backdrop {
    pub fn begin(shell: &mut Shell) -> Self {
        let name = campaign().nights.get(CHAPTER).unwrap_or(&campaign().endless);
        let mut assignment = Assignment::built_in(name, "easy").expect("the campaign's nights load");
        assignment.bot = Some(Skill::Expert);
        assignment.setup.wave = Some(FIRST_WAVE).filter(|&wave| assignment.level.has_wave(wave));
        Self {
            night: Night::begin(Night::session_for(&assignment), shell),
            assignment,
            is_skipping: true,
            watched: Vec2::ZERO,
        }
    }

    pub fn run(&mut self, shell: &mut Shell) {
        if self.night.sim().world().outcome.is_some() {
            self.assignment.setup.seed += 1;
            self.night = Night::begin(Night::session_for(&self.assignment), shell);
            self.is_skipping = true;
        }
        if self.is_skipping {
            let start = now();
            for _ in (0..TICKS_PER_SECOND).take_while(|_| now() - start < SKIP_A_FRAME) {
                self.night.step(shell, &Commands::default());
            }
            let sim = self.night.sim();
            self.is_skipping = sim.world().census.hostiles < CROWD && sim.ticks() < LONGEST_SKIP;
        } else {
            self.night.advance(shell, 1.0, Commands::default, |_, _| {});
        }
        self.aim_camera(shell);
        self.night.draw(shell, &Marks::default());
        shell.sound.set_intensity(0.0);
    }

    /// Drifts after the warden and his nearest enemy, and keeps them clear of the title's menu.
    fn aim_camera(&mut self, shell: &mut Shell) {
        let (sim, screen) = (self.night.sim(), shell.ui.screen);
        let warden = warden_at(sim).unwrap_or(sim.level().map.size().as_vec2() / 2.0);
        let foe = nearest_foe(sim, warden, SIGHT).unwrap_or(warden);
        let share = if self.is_skipping { 1.0 } else { (shell.dt * 0.9).min(1.0) };
        self.watched = self.watched.lerp(warden.midpoint(foe), share);

        let window = vec2(screen.w, screen.h);
        let seen = window * (TILES_IN_VIEW / window.element_product()).sqrt();
        let aside = if shell.ui.is_narrow() { vec2(0.0, 0.36) } else { vec2(0.19, 0.0) };
        let centre = self.watched - seen * aside;
        shell.view.camera.frame(Area { min: centre - seen / 2.0, max: centre + seen / 2.0 });
    }
}
