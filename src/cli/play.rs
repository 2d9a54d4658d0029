//! `play`, and the bare command: the game in a window.

use super::Failure;
use super::arguments::player_count;
use super::clashes::refuse_outputs_over;
use super::opening::{open_level, open_night, open_pack, open_vigil, refuse_night_of_a_level};
use super::out_file::OutFile;
use super::output::uninterrupted;
use crate::app::{self, Launch, PackLaunch, RunOptions, RunSettings, Start};
use crate::content::{Level, Pack, Source, VigilPlan, load};
use crate::platform::{Stream, replace_file};
use crate::play::Skill;
use crate::sim::Setup;
use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

#[derive(clap::Args)]
pub struct Args {
    /// A level file, a pack, the name of a built-in one, or `vigil`
    level: PathBuf,
    /// How many wardens there are. Bots play those that nobody takes up with a gamepad
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = player_count(1))]
    players: u8,
    #[command(flatten)]
    choices: Choices,
}

/// What `play` and `host` both take.
#[derive(clap::Args)]
pub(super) struct Choices {
    /// Play this night of a pack alone [default: go on from the last that was won]
    #[arg(long, value_name = "NAME")]
    pub night: Option<String>,
    /// Start at this wave, with the money of the waves before
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub wave: Option<u32>,
    /// Decides every roll of the dice, and unlocks all of a Vigil's boons [default: a new one each time]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Who is played [default: the level's own warden]
    #[arg(long, value_name = "NAME")]
    pub warden: Option<String>,
    /// Play under every curse up to this rung of the ladder
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub curse: u8,
    /// Watch a bot play
    #[arg(long, value_name = "SKILL")]
    pub bot: Option<Skill>,
    /// Write the replay of the latest try here, whenever the night ends or is left
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
}

pub fn title() -> Result<(), Failure> {
    open_window(Launch::default())
}

/// An interrupt closes it as its own button would, so the save is written.
pub(super) fn open_window(launch: Launch) -> Result<(), Failure> {
    uninterrupted(|| Ok(app::run(launch)?))
}

pub fn run(Args { level, players, choices }: Args) -> Result<(), Failure> {
    let start = start_of(&level, &choices, players)?;
    open_recorded(Launch { start: Some(start), ..Launch::default() }, choices.record)
}

pub(super) fn start_of(path: &Path, args: &Choices, players: u8) -> Result<Start, Failure> {
    refuse_outputs_over(&Source::files(path), args.record.as_deref().as_slice())?;
    let (warden, friends) = (args.warden.clone(), players - 1);
    let options = RunOptions { seed: args.seed, warden, curse: args.curse, bot: args.bot, friends, plan: None };
    Ok(if let Some(plan) = open_vigil(path, args.night.as_deref())? {
        Start::Vigil(vigil_options(args, plan, options)?)
    } else if let Some(pack) = open_pack(path)? {
        Start::Pack(pack_launch(path, args, pack, options)?)
    } else {
        Start::Run(Box::new(level_run(path, args, &options)?))
    })
}

pub(super) fn open_recorded(launch: Launch, record: Option<PathBuf>) -> Result<(), Failure> {
    match record {
        Some(record) => play_recorded(launch, record),
        None => open_window(launch),
    }
}

fn vigil_options(args: &Choices, plan: Arc<VigilPlan>, options: RunOptions) -> Result<RunOptions, Failure> {
    if args.wave.is_some() {
        return Err("a Vigil has no --wave; `generate --depth` prints one of its nights, which has".to_owned().into());
    }
    options.check(&load(&plan.offers(0, 1, &[])[0].source)?.level)?;
    Ok(RunOptions { plan: Some(plan), ..options })
}

fn level_run(path: &Path, args: &Choices, options: &RunOptions) -> Result<RunSettings, Failure> {
    let (source, level) = open_level(path)?;
    refuse_night_of_a_level(path, args.night.as_deref())?;
    check_wave(path, args, &level)?;
    let run = RunSettings::new(source, level, Setup { wave: args.wave, ..Setup::with_seed(RunSettings::fresh_seed()) });
    let night = (!path.is_file()).then(|| path.to_string_lossy().into_owned());
    let path = path.is_file().then(|| path.to_owned());
    Ok(options.applied_to(RunSettings { night, ..run.read_from(path) })?)
}

fn pack_launch(path: &Path, args: &Choices, pack: Pack, options: RunOptions) -> Result<PackLaunch, Failure> {
    let (pack, wave, bot) = (Arc::new(pack), args.wave, args.bot);
    // What a bot plays, or a wave's number means, must not depend on the player's progress.
    let night =
        args.night.clone().or_else(|| (wave.is_some() || bot.is_some()).then(|| pack.manifest.nights[0].clone()));
    if night.is_some() || args.warden.is_some() || args.curse > 0 {
        let level = open_night(&pack, night.as_ref().unwrap_or(&pack.manifest.nights[0]))?.1;
        check_wave(path, args, &level)?;
        options.check(&level)?;
    }
    Ok(PackLaunch { pack, path: path.to_owned(), night, wave, options })
}

fn check_wave(path: &Path, args: &Choices, level: &Level) -> Result<(), Failure> {
    let Some(wave) = args.wave.filter(|&wave| !level.has_wave(wave)) else { return Ok(()) };
    Err(format!("--wave {wave}: {} has only {}", path.display(), level.wave_count.unwrap_or_default()).into())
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
