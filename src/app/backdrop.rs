//! The fight behind the menus: a bot on one of the campaign's nights, begun again whenever it ends.

use super::Assignment;
use super::night::Night;
use super::shell::Shell;
use crate::content::campaign;
use crate::play::Skill;
use crate::sim::{Commands, TICKS_PER_SECOND};
use crate::view::Marks;

const CHAPTER: usize = 2;
const FIRST_WAVE: u32 = 3;
/// The bot's building is skipped, some ticks a frame, until this many enemies are up.
const CROWD: u32 = 12;
const SKIP_A_FRAME: u32 = 90;
const LONGEST_SKIP: u32 = 40 * TICKS_PER_SECOND;

pub struct Backdrop {
    assignment: Assignment,
    night: Night,
    is_skipping: bool,
}

impl Backdrop {
    pub fn begin(shell: &mut Shell) -> Self {
        let name = campaign().nights.get(CHAPTER).unwrap_or(&campaign().endless);
        let mut assignment = Assignment::built_in(name, "easy").expect("the campaign's nights load");
        assignment.bot = Some(Skill::Expert);
        assignment.setup.wave = Some(FIRST_WAVE).filter(|&wave| assignment.level.has_wave(wave));
        shell.view.camera.follow();
        Self { night: Night::begin(Night::session_for(&assignment), shell), assignment, is_skipping: true }
    }

    pub fn run(&mut self, shell: &mut Shell) {
        if self.night.sim().world().outcome.is_some() {
            self.assignment.setup.seed += 1;
            self.night = Night::begin(Night::session_for(&self.assignment), shell);
            self.is_skipping = true;
        }
        if self.is_skipping {
            for _ in 0..SKIP_A_FRAME {
                self.night.step(shell, &Commands::default());
            }
            let sim = self.night.sim();
            self.is_skipping = sim.world().census.hostiles < CROWD && sim.ticks() < LONGEST_SKIP;
        } else {
            self.night.advance(shell, 1.0, Commands::default, |_, _| {});
        }
        self.night.draw(shell, &Marks::default());
        shell.sound.set_intensity(0.0);
    }
}
