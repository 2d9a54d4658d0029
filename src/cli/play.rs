//! `play`, and the bare command: the game in a window.

use super::out_file::OutFile;
use super::{Failure, open_level};
use crate::app::{self, Launch, RunSettings};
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
    Ok(app::run(Launch::default())?)
}

pub fn run(args: Args) -> Result<(), Failure> {
    let (source, level) = open_level(&args.level)?;
    if let Some(wave) = args.wave.filter(|&wave| !level.has_wave(wave)) {
        let count = level.wave_count.unwrap_or_default();
        return Err(format!("--wave {wave}: {} has only {count}", args.level.display()).into());
    }
    let setup = Setup { wave: args.wave, ..Setup::with_seed(args.seed.unwrap_or_else(RunSettings::fresh_seed)) };
    let path = args.level.is_file().then(|| args.level.clone());
    let night = path.is_none().then(|| args.level.to_string_lossy().into_owned());
    let run = RunSettings { bot: args.bot, night, path, ..RunSettings::new(source, level, setup) };

    let mut launch = Launch { run: Some(run), ..Launch::default() };
    let failure = Rc::new(Cell::new(None));
    if let Some(record) = args.record {
        // Opened once now, so that a bad path fails before the night and not after it.
        OutFile::create(&record, &args.level)?;
        let failure = Rc::clone(&failure);
        launch.recorder = Some(Box::new(move |replay| {
            let written = OutFile::create(&record, &args.level).and_then(|file| file.finish(replay));
            let is_written = written.is_ok();
            failure.set(written.err());
            is_written.then_some(()).ok_or_else(|| format!("The replay could not be written to {}.", record.display()))
        }));
    }
    app::run(launch)?;
    failure.take().map_or(Ok(()), Err)
}
