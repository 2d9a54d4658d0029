//! Plays the runs that `simulate` asks for: each a seed's way through the nights, up to the first that is not won.

use indicatif::{ProgressBar, ProgressFinish};
use rayon::iter::{IndexedParallelIterator, IntoParallelIterator, ParallelIterator};

use crate::cli::course::{Course, Leg};
use crate::cli::crash;
use crate::cli::output::Failure;
use crate::cli::run_files::RunFiles;
use crate::content::printable;
use crate::platform::is_interrupted;
use crate::play::{Fates, Picks, Report, Session, Skill};
use crate::sim::{Setup, Tick};

/// Runs are played this many a thread at a time, so that reports come out in order and memory stays flat.
const RUNS_IN_HAND: usize = 32;

/// Each night that one seed reached.
pub type Run = Vec<Night>;

pub struct Night {
    pub report: Report,
    pub fates: Fates,
    pub picks: Picks,
}

/// What all the runs have in common.
pub struct Runs {
    pub course: Course,
    /// With the first seed.
    pub setup: Setup,
    pub count: u32,
    pub bot: Skill,
    /// The most for each night.
    pub ticks: Tick,
    pub maps_fates: bool,
}

impl Runs {
    pub fn method(&self) -> String {
        let Setup { seed, difficulty, wardens, curse, players, .. } = &self.setup;
        let (bot, difficulty, last) = (self.bot, printable(difficulty), seed + u64::from(self.count - 1));
        let warden: String = wardens.iter().map(|name| format!(" as {}", printable(name))).collect();
        let curse = if *curse > 0 { format!(" and curse {curse}") } else { String::new() };
        let who = if *players > 1 { format!("{players} bots") } else { "a bot".into() };
        format!("Played by {who} of skill {bot}{warden}, at {difficulty} difficulty{curse}, on seeds {seed} to {last}.")
    }

    /// Hands over each run in the order of the seeds, for as long as `take` wants more.
    pub fn play_all(&self, mut take: impl FnMut(Run) -> bool) -> Result<(), Failure> {
        let (first, count) = (self.setup.seed, self.count);
        let progress = ProgressBar::new(count.into()).with_finish(ProgressFinish::AndClear);
        let in_hand = RUNS_IN_HAND * rayon::current_num_threads();
        for start in (0..count).step_by(in_hand) {
            let runs = (start..count.min(start.saturating_add(in_hand as u32))).into_par_iter().with_max_len(1);
            let played = runs
                .map(|run| self.play(first + u64::from(run), &mut RunFiles::default()))
                .inspect(|_| progress.inc(1));
            for run in played.collect::<Result<Vec<_>, _>>()? {
                if !progress.suspend(|| take(run)) {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    pub fn play(&self, seed: u64, files: &mut RunFiles) -> Result<Run, Failure> {
        let (mut run, setup) = (Run::new(), Setup { seed, ..self.setup.clone() });
        let (last, series) = self.course.play(setup, self.bot, files.record.is_some(), |leg| {
            let (night, session) = self.play_night(&leg, files)?;
            run.push(night);
            Ok(session)
        })?;
        files.after_run(&series, last.sim()).map(|()| run)
    }

    fn play_night(&self, leg: &Leg, files: &mut RunFiles) -> Result<(Night, Session), Failure> {
        files.before_night(leg.name().as_deref());
        let mut session = Session::new(leg.level.clone(), &leg.setup, Some(self.bot)).recorded(leg.source);
        let (mut fates, mut picks) = (Fates::default(), Picks::default());
        crash::guard(&mut session, leg.setup.seed, |session| {
            loop {
                let sim = session.sim();
                if self.maps_fates {
                    fates.observe(sim);
                }
                if let Course::Vigil(_) = self.course {
                    picks.observe(sim);
                }
                files.after_tick(sim);
                let is_over = sim.world().outcome.is_some() || sim.ticks() >= self.ticks;
                // Without a replay to write, an interrupt ends the program by itself.
                if is_over || !files.want_more() || files.record.is_some() && is_interrupted() {
                    return Ok(());
                }
                session.tick_alone(&mut ());
            }
        })?;
        Ok((Night { report: leg.report(session.sim()), fates, picks }, session))
    }
}
