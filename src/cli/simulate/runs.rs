//! Plays the runs that `simulate` asks for: each a seed's way through the nights, up to the first that is not won.

use std::sync::Arc;

use indicatif::{ProgressBar, ProgressFinish};
use rayon::iter::{IndexedParallelIterator, IntoParallelIterator, ParallelIterator};

use crate::cli::crash;
use crate::cli::output::Failure;
use crate::cli::run_files::RunFiles;
use crate::content::{Carry, Level, Source, VigilPlan, printable};
use crate::platform::is_interrupted;
use crate::play::{Fates, Picks, Replay, Report, Series, Session, Skill, Standing, Terms, Vigil, carried};
use crate::sim::{Setup, Tick};

/// Runs are played this many a thread at a time, so that reports come out in order and memory stays flat.
const RUNS_IN_HAND: usize = 32;

pub enum Course {
    Nights { title: String, carry: Carry, nights: Vec<(Source, Arc<Level>)> },
    Vigil(Arc<VigilPlan>),
}

impl Course {
    /// A level that is played by itself has none.
    pub fn night_names(&self) -> Vec<Option<String>> {
        match self {
            Self::Nights { nights, .. } => nights.iter().map(|(source, _)| source.night().map(str::to_owned)).collect(),
            Self::Vigil(plan) => (1..=plan.nights()).map(Report::name_in_vigil).map(Some).collect(),
        }
    }
}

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
        let Setup { seed, difficulty, wardens, curse, .. } = &self.setup;
        let (bot, difficulty, last) = (self.bot, printable(difficulty), seed + u64::from(self.count - 1));
        let warden: String = wardens.iter().map(|name| format!(" as {}", printable(name))).collect();
        let curse = if *curse > 0 { format!(" and curse {curse}") } else { String::new() };
        format!("Played by a bot of skill {bot}{warden}, at {difficulty} difficulty{curse}, on seeds {seed} to {last}.")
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
        match &self.course {
            Course::Nights { carry, nights, .. } => self.play_nights(*carry, nights, seed, files),
            Course::Vigil(plan) => self.play_vigil(plan, seed, files),
        }
    }

    fn play_nights(
        &self,
        carry: Carry,
        nights: &[(Source, Arc<Level>)],
        seed: u64,
        files: &mut RunFiles,
    ) -> Result<Run, Failure> {
        let (mut setup, mut run, mut replays) = (Setup { seed, ..self.setup.clone() }, Run::new(), Vec::new());
        for (source, level) in nights {
            files.before_night(source.night());
            let (night, session) = self.play_night(source, level.clone(), &setup, files, &mut replays)?;
            let is_last = !night.report.is_won() || run.len() + 1 == nights.len();
            run.push(night);
            if is_last {
                files.after_run(&Series::new(carry, replays), session.sim())?;
                break;
            }
            setup.carried = carried(carry, session.sim());
        }
        Ok(run)
    }

    fn play_vigil(&self, plan: &VigilPlan, seed: u64, files: &mut RunFiles) -> Result<Run, Failure> {
        let (Setup { wardens, curse, difficulty, .. }, usual) = (self.setup.clone(), Terms::of_seed(plan, seed));
        let warden = wardens.into_iter().next().unwrap_or(usual.warden);
        let (mut vigil, mut run, mut replays) =
            (Vigil::new(Terms { warden, curse, difficulty, ..usual }), Run::new(), Vec::new());
        loop {
            let (number, offers) = (vigil.night(), vigil.offers(plan));
            let (choice, level) = vigil.bots_choice(&offers, self.bot)?;
            let source = &offers[usize::from(choice)].source;
            files.before_night(Some(&Report::name_in_vigil(number)));
            let (night, session) =
                self.play_night(source, Arc::new(level), &vigil.begin(choice), files, &mut replays)?;
            let is_last = !night.report.is_won() || number == plan.nights();
            run.push(Night {
                report: night.report.in_vigil(Standing::of(&vigil.terms, number, choice, source)),
                ..night
            });
            if is_last {
                return files.after_run(&vigil.series(replays), session.sim()).map(|()| run);
            }
            vigil.end_night(session.sim());
        }
    }

    /// Adds to `replays` if one is to be written.
    fn play_night(
        &self,
        source: &Source,
        level: Arc<Level>,
        setup: &Setup,
        files: &mut RunFiles,
        replays: &mut Vec<Replay>,
    ) -> Result<(Night, Session), Failure> {
        let mut session = Session::new(level, setup, Some(self.bot)).recorded(source);
        let (mut fates, mut picks) = (Fates::default(), Picks::default());
        crash::guard(&mut session, setup.seed, |session| {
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
        replays.extend(files.record.as_ref().and_then(|_| session.replay()));
        Ok((Night { report: Report::of_night(source, session.sim()), fates, picks }, session))
    }
}
