//! `play`, and the bare command: the game in a window.

use super::Failure;
use super::clashes::refuse_outputs_over;
use super::opening::{open_level, open_night, open_pack, open_vigil, refuse_night_of_a_level};
use super::out_file::OutFile;
use super::output::uninterrupted;
use crate::app::{self, Launch, PackLaunch, RunOptions, RunSettings};
use crate::content::{Level, Pack, Source, VigilPlan, load};
use crate::platform::{Stream, replace_file};
use crate::play::Skill;
use crate::sim::Setup;
use std::cell::Cell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

#[derive(clap::Args)]
pub struct Args {
    /// A level file, a pack, the name of a built-in one, or `vigil`
    level: PathBuf,
    /// Play this night of a pack alone [default: go on from the last that was won]
    #[arg(long, value_name = "NAME")]
    night: Option<String>,
    /// Start at this wave, with the money of the waves before
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    wave: Option<u32>,
    /// Decides every roll of the dice, and unlocks all of a Vigil's boons [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Who is played [default: the level's own warden]
    #[arg(long, value_name = "NAME")]
    warden: Option<String>,
    /// Play under every curse up to this rung of the ladder
    #[arg(long, value_name = "N", default_value_t = 0)]
    curse: u8,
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
    let options =
        RunOptions { seed: args.seed, warden: args.warden.clone(), curse: args.curse, bot: args.bot, plan: None };
    let launch = if let Some(plan) = open_vigil(&args.level, args.night.as_deref())? {
        Launch { vigil: Some(vigil_options(&args, plan, options)?), ..Launch::default() }
    } else if let Some(pack) = open_pack(&args.level)? {
        Launch { pack: Some(pack_launch(&args, pack, options)?), ..Launch::default() }
    } else {
        Launch { run: Some(level_run(&args, &options)?), ..Launch::default() }
    };
    match args.record {
        Some(record) => play_recorded(launch, record),
        None => open_window(launch),
    }
}

fn vigil_options(args: &Args, plan: Arc<VigilPlan>, options: RunOptions) -> Result<RunOptions, Failure> {
    if args.wave.is_some() {
        return Err("a Vigil has no --wave; `generate --depth` prints one of its nights, which has".to_owned().into());
    }
    options.check(&load(&plan.offers(0, 1, &[])[0].source)?.level)?;
    Ok(RunOptions { plan: Some(plan), ..options })
}

fn level_run(args: &Args, options: &RunOptions) -> Result<RunSettings, Failure> {
    let (source, level) = open_level(&args.level)?;
    refuse_night_of_a_level(&args.level, args.night.as_deref())?;
    check_wave(args, &level)?;
    let run = RunSettings::new(source, level, Setup { wave: args.wave, ..Setup::with_seed(RunSettings::fresh_seed()) });
    let path = args.level.is_file().then(|| args.level.clone());
    let night = path.is_none().then(|| args.level.to_string_lossy().into_owned());
    Ok(options.applied_to(RunSettings { night, ..run.read_from(path) })?)
}

fn pack_launch(args: &Args, pack: Pack, options: RunOptions) -> Result<PackLaunch, Failure> {
    let (pack, wave, bot) = (Arc::new(pack), args.wave, args.bot);
    // What a bot plays, or a wave's number means, must not depend on the player's progress.
    let night =
        args.night.clone().or_else(|| (wave.is_some() || bot.is_some()).then(|| pack.manifest.nights[0].clone()));
    if night.is_some() || args.warden.is_some() || args.curse > 0 {
        let level = open_night(&pack, night.as_ref().unwrap_or(&pack.manifest.nights[0]))?.1;
        check_wave(args, &level)?;
        options.check(&level)?;
    }
    Ok(PackLaunch { pack, path: args.level.clone(), night, wave, options })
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
