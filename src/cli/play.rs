//! `play`, and the bare command: the game in a window.

use super::Failure;
use super::clashes::refuse_outputs_over;
use super::opening::{open_level, open_night, open_pack, refuse_night_of_a_level};
use super::out_file::OutFile;
use super::output::uninterrupted;
use crate::app::{self, Launch, PackLaunch, RunSettings};
use crate::content::{Level, Pack, Source};
use crate::platform::{Stream, replace_file};
use crate::play::Skill;
use crate::sim::Setup;
use std::cell::Cell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

#[derive(clap::Args)]
pub struct Args {
    /// A level file, a pack, or the name of a built-in one
    level: PathBuf,
    /// Play this night of a pack alone [default: go on from the last that was won]
    #[arg(long, value_name = "NAME")]
    night: Option<String>,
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
    let seed = args.seed.unwrap_or_else(RunSettings::fresh_seed);
    let launch = match open_pack(&args.level)? {
        Some(pack) => Launch { pack: Some(pack_launch(&args, pack, seed)?), ..Launch::default() },
        None => Launch { run: Some(level_run(&args, seed)?), ..Launch::default() },
    };
    match args.record {
        Some(record) => play_recorded(launch, record),
        None => open_window(launch),
    }
}

fn level_run(args: &Args, seed: u64) -> Result<RunSettings, Failure> {
    let (source, level) = open_level(&args.level)?;
    refuse_night_of_a_level(&args.level, args.night.as_deref())?;
    check_wave(args, &level)?;
    let run = RunSettings::new(source, level, Setup { wave: args.wave, ..Setup::with_seed(seed) });
    let path = args.level.is_file().then(|| args.level.clone());
    let night = path.is_none().then(|| args.level.to_string_lossy().into_owned());
    Ok(RunSettings { bot: args.bot, night, ..run.read_from(path) })
}

fn pack_launch(args: &Args, pack: Pack, seed: u64) -> Result<PackLaunch, Failure> {
    let (pack, wave, bot) = (Arc::new(pack), args.wave, args.bot);
    // What a bot plays, or a wave's number means, must not depend on the player's progress.
    let night =
        args.night.clone().or_else(|| (wave.is_some() || bot.is_some()).then(|| pack.manifest.nights[0].clone()));
    if let Some(night) = &night {
        check_wave(args, &open_night(&pack, night)?.1)?;
    }
    Ok(PackLaunch { pack, path: args.level.clone(), night, seed, wave, bot })
}

fn check_wave(args: &Args, level: &Level) -> Result<(), Failure> {
    let Some(wave) = args.wave.filter(|&wave| !level.has_wave(wave)) else { return Ok(()) };
    Err(format!("--wave {wave}: {} has only {}", args.level.display(), level.wave_count.unwrap_or_default()).into())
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
