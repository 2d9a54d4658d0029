//! `simulate`: a bot plays a level, or a pack's nights in order, with no window, once or on many seeds.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indicatif::{ProgressBar, ProgressFinish};
use rayon::iter::{IndexedParallelIterator, IntoParallelIterator, ParallelIterator};

use super::clashes::{refuse_outputs_over, refuse_shared_outputs};
use super::opening::{Nights, open_nights};
use super::out_file::OutFile;
use super::output::uninterrupted;
use super::run_files::RunFiles;
use super::{Failure, crash, print, print_json};
use crate::content::{Carry, Level, Replaced, Source, limits, printable};
use crate::platform::is_interrupted;
use crate::play::{Balance, Fates, Replay, Report, Series, Session, Skill, balance_page, carried};
use crate::sim::{Outcome, Setup, TICKS_PER_SECOND, Tick};

/// Runs are played this many a thread at a time, so that reports come out in order and memory stays flat.
const RUNS_IN_HAND: usize = 32;

#[derive(clap::Args)]
pub struct Args {
    /// A level file, a pack, or the name of a built-in one
    level: PathBuf,
    /// Play only this night of a pack, with nothing carried
    #[arg(long, value_name = "NAME")]
    night: Option<String>,
    /// Decides every roll of the dice
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Stop a night after this many game seconds, if there is no outcome by then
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
    /// Print each night of each run as one line of JSON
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
    let Nights { title, carry, levels } = open_nights(&args.level, args.night.as_deref())?;
    // The nights of a pack have the same difficulties.
    let difficulty = args.difficulty_in(&levels[0].1)?;
    let nights = levels.into_iter().map(|(source, level)| (source, Arc::new(level))).collect();
    let runs = Runs { args: &args, carry, nights, difficulty };
    let mut files = args.create_files()?;

    // For each night that some run has reached.
    let mut balances = Vec::<Balance>::new();
    let (mut last, mut printed) = (Vec::new(), Ok(()));
    let mut take = |run: Run| {
        balances.resize_with(balances.len().max(run.len()), Balance::default);
        balances.iter_mut().zip(&run).for_each(|(balance, (report, fates))| balance.add(report, fates));
        last = run.into_iter().map(|(report, _)| report).collect();
        if args.json && args.count() > 1 && printed.is_ok() {
            printed = last.iter().try_for_each(print_json);
        }
        // With nobody left to read the lines, only the page is worth going on for.
        printed.is_ok() || args.report.is_some()
    };
    if args.count() > 1 {
        runs.play_all(take)?;
    } else {
        let mut play = || runs.play(args.seed, &mut files);
        take(if args.record.is_some() { uninterrupted(play) } else { play() }?);
    }
    if let Some(page) = &mut files.page {
        let nights: Vec<_> = runs.nights.iter().map(|(_, level)| &**level).zip(&balances).collect();
        page.write(balance_page(&title, &nights, &runs.method()));
    }
    files.finish()?;
    match args.runs {
        None | Some(1) if args.json => last.iter().try_for_each(print_json),
        _ if args.json => printed,
        None => print(paragraphs(&last)),
        _ => print(format_args!("{}{}", runs.method(), runs.figures(&balances))),
    }
}

pub(super) fn paragraphs(reports: &[Report]) -> String {
    reports.iter().map(Report::to_string).collect::<Vec<_>>().join("\n\n")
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

/// Each night that one seed reached.
type Run = Vec<(Report, Fates)>;

/// What all the runs have in common.
struct Runs<'a> {
    args: &'a Args,
    nights: Vec<(Source, Arc<Level>)>,
    carry: Carry,
    difficulty: String,
}

impl Runs<'_> {
    fn method(&self) -> String {
        let (first, last) = (self.args.seed, self.args.seed + u64::from(self.args.count() - 1));
        format!(
            "Played by a bot of skill {}, at {} difficulty, on seeds {first} to {last}.",
            self.args.bot,
            printable(&self.difficulty)
        )
    }

    fn figures(&self, balances: &[Balance]) -> String {
        let of_night = |(index, (source, _)): (usize, &(Source, _))| {
            let heading = source.night().map(|name| format!("\n{}: ", printable(name))).unwrap_or_default();
            format!("\n{heading}{}", balances.get(index).map_or("No run reached it.".into(), Balance::to_string))
        };
        self.nights.iter().enumerate().map(of_night).collect()
    }

    /// Hands over each run in the order of the seeds, for as long as `take` wants more.
    fn play_all(&self, mut take: impl FnMut(Run) -> bool) -> Result<(), Failure> {
        let (first, count) = (self.args.seed, self.args.count());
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

    /// Stops at the first night that is not won.
    fn play(&self, seed: u64, files: &mut RunFiles) -> Result<Run, Failure> {
        let mut setup = Setup { difficulty: self.difficulty.clone(), ..Setup::with_seed(seed) };
        let (mut run, mut series) = (Run::new(), Series { carry: self.carry, nights: Vec::new() });
        for (source, level) in &self.nights {
            files.before_night(source.night());
            let mut session = Session::new(level.clone(), &setup, Some(self.args.bot)).recorded(source);
            let fates = self.play_night(&mut session, seed, files)?;
            let report = Report::of_night(source, session.sim());
            let is_won = session.sim().world().outcome == Some(Outcome::Won);
            run.push((report, fates));
            series.nights.extend(files.record.as_ref().and_then(|_| session.replay()));
            if !is_won || run.len() == self.nights.len() {
                files.after_run(&series, session.sim())?;
                break;
            }
            setup.carried = carried(self.carry, session.sim());
        }
        Ok(run)
    }

    fn play_night(&self, session: &mut Session, seed: u64, files: &mut RunFiles) -> Result<Fates, Failure> {
        let (args, mut fates) = (self.args, Fates::default());
        crash::guard(session, seed, |session| {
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
        Ok(fates)
    }
}
