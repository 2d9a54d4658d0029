//! `play`, and the bare command: the game in a window.

use super::clashes::refuse_outputs_over;
use super::out_file::OutFile;
use super::output::uninterrupted;
use super::{Failure, open_level};
use crate::app::{self, Launch, RunSettings};
use crate::content::Source;
use crate::platform::{Stream, replace_file};
use crate::play::Skill;
use crate::sim::Setup;
use std::cell::Cell;
use std::path::PathBuf;
use std::rc::Rc;

#[derive(clap::Args)]
pub struct Args {
    /// A level file, or the name of a built-in level
    level: PathBuf,
    /// Start at this wave, with the money of the waves before
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    wave: Option<u32>,
    /// Decides every roll of the dice [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Watch a bot play
    #[arg(long, value_name = "SKILL")]
    bot: Option<Skill>,
    /// Write the replay of the latest try here, whenever the night ends or is left
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

pub fn title() -> Result<(), Failure> {
    open_window(Launch::default())
}

/// An interrupt closes it as its own button would, so the save is written.
pub(super) fn open_window(launch: Launch) -> Result<(), Failure> {
    uninterrupted(|| Ok(app::run(launch)?))
}

pub fn run(args: Args) -> Result<(), Failure> {
    refuse_outputs_over(&Source::files(&args.level), args.record.as_deref().as_slice())?;
    let (source, level) = open_level(&args.level)?;
    if let Some(wave) = args.wave.filter(|&wave| !level.has_wave(wave)) {
        let count = level.wave_count.unwrap_or_default();
        return Err(format!("--wave {wave}: {} has only {count}", args.level.display()).into());
    }
    let setup = Setup { wave: args.wave, ..Setup::with_seed(args.seed.unwrap_or_else(RunSettings::fresh_seed)) };
    let path = args.level.is_file().then(|| args.level.clone());
    let night = path.is_none().then(|| args.level.to_string_lossy().into_owned());
    let run = RunSettings { bot: args.bot, night, path, ..RunSettings::new(source, level, setup) };

    let launch = Launch { run: Some(run), ..Launch::default() };
    match args.record {
        Some(record) => play_recorded(launch, record),
        None => open_window(launch),
    }
}

fn play_recorded(mut launch: Launch, record: PathBuf) -> Result<(), Failure> {
    // Opened now, so that a bad path fails before the night and not after it. A file is opened again for each try,
    // but a pipe cannot take a replay back, so it gets only the last, once the window has closed.
    let stream = Some(OutFile::create(&record)?).filter(|_| Stream::is_at(&record));
    let unwritten = Rc::new(Cell::new(None));
    let (kept, path, is_stream) = (Rc::clone(&unwritten), record.clone(), stream.is_some());
    launch.recorder = Some(Box::new(move |replay| {
        let has_failed = !is_stream && replace_file(&path, replay).is_err();
        kept.set((is_stream || has_failed).then(|| replay.to_vec()));
        if has_failed { Err(format!("The replay could not be written to {}.", path.display())) } else { Ok(()) }
    }));
    uninterrupted(|| {
        app::run(launch)?;
        let Some(replay) = unwritten.take() else { return Ok(()) };
        stream.map_or_else(|| OutFile::create(&record), Ok)?.finish(replay)
    })
}
