//! `simulate`: a bot plays a level with no window, once or on many seeds.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indicatif::{ProgressBar, ProgressFinish};
use rayon::iter::{IndexedParallelIterator, IntoParallelIterator, ParallelIterator};

use super::clashes::{refuse_outputs_over, refuse_shared_outputs};
use super::out_file::OutFile;
use super::output::uninterrupted;
use super::run_files::RunFiles;
use super::{Failure, crash, open_level, print, print_json};
use crate::content::{Level, Replaced, Source, limits, printable};
use crate::platform::is_interrupted;
use crate::play::{Balance, Fates, Replay, Report, Session, Skill, balance_page};
use crate::sim::{Setup, TICKS_PER_SECOND, Tick};

/// Runs are played this many a thread at a time, so that reports come out in order and memory stays flat.
const RUNS_IN_HAND: usize = 32;

#[derive(clap::Args)]
pub struct Args {
    /// A level file, or the name of a built-in level
    level: PathBuf,
    /// Decides every roll of the dice
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Stop after this many game seconds, if there is no outcome by then
    #[arg(long, value_name = "S", default_value_t = 1800.0, value_parser = game_seconds)]
    seconds: f64,
    /// Who plays
    #[arg(long, value_name = "SKILL", default_value_t = Skill::Expert)]
    bot: Skill,
    /// easy, normal or hard, or else one from the data/difficulties.json that the level uses [default: normal]
    #[arg(long, value_name = "NAME")]
    difficulty: Option<String>,
    /// Play this many seeds, from --seed on, on every core, and sum up each wave
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    runs: Option<u32>,
    /// Print each run as one line of JSON
    #[arg(long)]
    json: bool,
    /// Write what happened as JSON Lines
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// Write the tables after the last tick as JSON
    #[arg(long, value_name = "FILE")]
    dump: Option<PathBuf>,
    /// Write a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Write the figures of each wave as an HTML page, with charts and a map
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
}

pub(super) fn game_ticks(seconds: f64) -> Tick {
    (seconds * f64::from(TICKS_PER_SECOND)).round() as Tick
}

pub(super) fn game_seconds(text: &str) -> Result<f64, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=limits::SECONDS.into()).contains(seconds));
    seconds.ok_or(format!("expected seconds from 0 to {}", limits::SECONDS))
}

pub fn run(args: Args) -> Result<(), Failure> {
    if let Some(conflict) = args.conflict() {
        return Err(Failure::Usage(conflict.into()));
    }
    refuse_shared_outputs(&args.outputs())?;
    refuse_outputs_over(&Source::files(&args.level), &args.outputs())?;
    let (source, level) = open_level(&args.level)?;
    let nights = Nights { difficulty: args.difficulty_in(&level)?, args: &args, source, level: Arc::new(level) };
    let mut files = args.create_files()?;

    let mut balance = Balance::default();
    let (mut last, mut printed) = (None, Ok(()));
    let mut take = |report: Report, fates: Fates| {
        balance.add(&report, &fates);
        if args.json && args.count() > 1 && printed.is_ok() {
            printed = print_json(&report);
        }
        last = Some(report);
        // With nobody left to read the lines, only the page is worth going on for.
        printed.is_ok() || args.report.is_some()
    };
    if args.count() > 1 {
        nights.play_all(take)?;
    } else {
        let mut play = || nights.play(args.seed, &mut files);
        let (report, fates) = if args.record.is_some() { uninterrupted(play) } else { play() }?;
        take(report, fates);
    }
    if let Some(page) = &mut files.page {
        page.write(balance_page(&nights.level, &balance, &nights.method()));
    }
    files.finish()?;
    match last {
        Some(report) if args.json && args.count() == 1 => print_json(&report),
        _ if args.json => printed,
        Some(report) if args.runs.is_none() => print(report),
        _ => print(format_args!("{}\n{balance}", nights.method())),
    }
}

impl Args {
    fn count(&self) -> u32 {
        self.runs.unwrap_or(1)
    }

    fn ticks(&self) -> Tick {
        game_ticks(self.seconds)
    }

    fn outputs(&self) -> Vec<&Path> {
        [&self.events, &self.dump, &self.record, &self.report].into_iter().filter_map(Option::as_deref).collect()
    }

    fn conflict(&self) -> Option<&'static str> {
        if self.count() > 1 && self.outputs().len() > self.report.iter().count() {
            Some("--events, --dump and --record describe one run: pick its --seed, and leave out --runs")
        } else if self.seed.checked_add(u64::from(self.count() - 1)).is_none() {
            Some("there are not that many seeds after this --seed")
        } else if self.record.is_some() && self.ticks() >= Replay::MOST_STEPS {
            Some("a replay holds less than a day of play: lower --seconds, or leave out --record")
        } else {
            None
        }
    }

    fn difficulty_in(&self, level: &Level) -> Result<String, Failure> {
        let names: Vec<&str> = level.difficulties.iter().map(|difficulty| difficulty.name.as_str()).collect();
        match &self.difficulty {
            None => Ok(Setup::with_seed(self.seed).difficulty),
            Some(name) if names.contains(&name.as_str()) => Ok(name.clone()),
            Some(name) => {
                let why = Replaced::by_missing("difficulty", name).map(|it| it.cause() + "; add it there, or ");
                let (why, names) = (why.unwrap_or_default(), names.join(", "));
                Err(format!("there is no difficulty {name:?}: {why}choose from {names}").into())
            }
        }
    }

    fn create_files(&self) -> Result<RunFiles, Failure> {
        Ok(RunFiles {
            page: OutFile::create_if_asked(&self.report)?,
            events: OutFile::create_if_asked(&self.events)?,
            dump: OutFile::create_if_asked(&self.dump)?,
            record: OutFile::create_if_asked(&self.record)?,
        })
    }
}

/// What all the runs have in common.
struct Nights<'a> {
    args: &'a Args,
    source: Source,
    level: Arc<Level>,
    difficulty: String,
}

impl Nights<'_> {
    fn method(&self) -> String {
        let (first, last) = (self.args.seed, self.args.seed + u64::from(self.args.count() - 1));
        format!(
            "Played by a bot of skill {}, at {} difficulty, on seeds {first} to {last}.",
            self.args.bot,
            printable(&self.difficulty)
        )
    }

    /// Hands over each run in the order of the seeds, for as long as `take` wants more.
    fn play_all(&self, mut take: impl FnMut(Report, Fates) -> bool) -> Result<(), Failure> {
        let (first, count) = (self.args.seed, self.args.count());
        let progress = ProgressBar::new(count.into()).with_finish(ProgressFinish::AndClear);
        let in_hand = RUNS_IN_HAND * rayon::current_num_threads();
        for start in (0..count).step_by(in_hand) {
            let runs = (start..count.min(start.saturating_add(in_hand as u32))).into_par_iter().with_max_len(1);
            let played = runs
                .map(|run| self.play(first + u64::from(run), &mut RunFiles::default()))
                .inspect(|_| progress.inc(1));
            for (report, fates) in played.collect::<Result<Vec<_>, _>>()? {
                if !progress.suspend(|| take(report, fates)) {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn play(&self, seed: u64, files: &mut RunFiles) -> Result<(Report, Fates), Failure> {
        let args = self.args;
        let setup = Setup { difficulty: self.difficulty.clone(), ..Setup::with_seed(seed) };
        let mut session = Session::new(self.level.clone(), &setup, Some(args.bot)).recorded(&self.source);
        let mut fates = Fates::default();
        crash::guard(&mut session, seed, |session| {
            loop {
                let sim = session.sim();
                if args.report.is_some() {
                    fates.observe(sim);
                }
                files.after_tick(sim);
                let is_over = sim.world().outcome.is_some() || sim.ticks() >= args.ticks();
                // Without a replay to write, an interrupt ends the program by itself.
                if is_over || !files.want_more() || args.record.is_some() && is_interrupted() {
                    return Ok(());
                }
                session.tick_alone(&mut ());
            }
        })?;
        files.after_run(&session)?;
        Ok((Report::of(session.sim()), fates))
    }
}
