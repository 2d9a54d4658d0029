//! `simulate`: a bot plays a level, a pack's nights in order or a Vigil, with no window, once or on many seeds.

mod runs;

use std::path::{Path, PathBuf};

use super::arguments::player_count;
use super::clashes::{refuse_outputs_over, refuse_shared_outputs};
use super::course::Course;
use super::out_file::OutFile;
use super::output::uninterrupted;
use super::run_files::RunFiles;
use super::{Failure, print, print_json};
use crate::content::{Level, Replaced, Source, limits, printable};
use crate::play::{Balance, Replay, Report, Skill, VigilBalance, balance_page, vigil_page};
use crate::sim::{Setup, TICKS_PER_SECOND, Tick};
use runs::{Run, Runs};

#[derive(clap::Args)]
pub struct Args {
    /// A level file, a pack, the name of a built-in one, or `vigil`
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
    /// Who is played: any actor with `control` [default: the level's own; in a Vigil, the seed picks]
    #[arg(long, value_name = "NAME")]
    warden: Option<String>,
    /// The rung of the ladder of curses
    #[arg(long, value_name = "N", default_value_t = 0)]
    curse: u8,
    /// How many bots play together
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = player_count(1))]
    players: u8,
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
    let (course, setup) = args.course()?;
    let runs = Runs {
        course,
        setup,
        count: args.count(),
        bot: args.bot,
        ticks: args.ticks(),
        maps_fates: args.report.is_some(),
    };
    let mut files = args.create_files()?;

    // For each night that some run has reached.
    let (mut balances, mut vigils) = (Vec::<Balance>::new(), VigilBalance::default());
    let (mut last, mut printed) = (Vec::new(), Ok(()));
    let mut take = |run: Run| {
        balances.resize_with(balances.len().max(run.len()), Balance::default);
        balances.iter_mut().zip(&run).for_each(|(balance, night)| balance.add(&night.report, &night.fates));
        vigils.add(&run.iter().map(|night| (&night.report, &night.picks)).collect::<Vec<_>>());
        last = run.into_iter().map(|night| night.report).collect();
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
        page.write(match &runs.course {
            Course::Vigil(_) => vigil_page(&vigils, &balances, &runs.method()),
            Course::Nights { title, nights, .. } => {
                let nights: Vec<_> = nights.iter().map(|(_, level)| &**level).zip(&balances).collect();
                balance_page(title, &nights, &runs.method())
            }
        });
    }
    files.finish()?;
    match args.runs {
        None | Some(1) if args.json => last.iter().try_for_each(print_json),
        _ if args.json => printed,
        None => print(paragraphs(&last)),
        _ => print(format_args!("{}{}", runs.method(), figures(&runs.course, &balances, &vigils))),
    }
}

fn figures(course: &Course, balances: &[Balance], vigils: &VigilBalance) -> String {
    let of_night = |(index, name): (usize, Option<String>)| {
        let heading = name.map(|name| format!("\n{}: ", printable(&name))).unwrap_or_default();
        format!("\n{heading}{}", balances.get(index).map_or("No run reached it.".into(), Balance::to_string))
    };
    let nights: String = course.night_names().into_iter().enumerate().map(of_night).collect();
    if matches!(course, Course::Vigil(_)) { format!("{nights}\n\n{vigils}") } else { nights }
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

    /// What is played, and the setup of the first run.
    fn course(&self) -> Result<(Course, Setup), Failure> {
        let (course, first) = Course::open(&self.level, self.night.as_deref(), self.seed)?;
        let (wardens, difficulty) = (self.warden.iter().cloned().collect(), self.difficulty_in(&first)?);
        let setup =
            Setup { players: self.players, wardens, curse: self.curse, difficulty, ..Setup::with_seed(self.seed) };
        setup.check(&first)?;
        Ok((course, setup))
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
