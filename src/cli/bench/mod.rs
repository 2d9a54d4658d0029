//! `bench`: times the real game tick by tick, on a level or on the built-in scenes.

mod earlier;
mod tables;

use super::clashes::{refuse_outputs_over, refuse_shared_outputs};
use super::opening::open_nights;
use super::out_file::OutFile;
use super::simulate::{game_seconds, game_ticks};
use super::{Failure, print, print_json};
use crate::content::{self, Level, Source};
use crate::profile::{Comparison, Measurement, Timeline, chrome_trace, measure, scenes};
use crate::sim::{Sim, Workers};
use crate::view::Offscreen;
use clap::value_parser;
use earlier::EarlierRuns;
use std::path::PathBuf;
use std::sync::Arc;

/// A comparison plays each level this many times, to see the noise.
const RUNS_COMPARED: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    /// A level file, a pack, or the name of a built-in one; without one, the built-in scenes
    level: Option<PathBuf>,
    /// Time only this night of a pack
    #[arg(long, value_name = "NAME", requires = "level")]
    night: Option<String>,
    /// Game seconds to play, unless there is an outcome first
    #[arg(long, value_name = "S", default_value_t = 10.0, value_parser = game_seconds)]
    seconds: f64,
    /// Threads that share each tick
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    threads: u16,
    /// The size of the horde in the built-in scenes
    #[arg(long, value_name = "N", default_value_t = 10_000, conflicts_with = "level")]
    #[arg(value_parser = value_parser!(u32).range(100..=200_000))]
    actors: u32,
    /// Print each level's figures as one line of JSON
    #[arg(long)]
    json: bool,
    /// Write every tick and stage as a Chrome trace, which Perfetto opens
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Also time the rest of each frame, short of the GPU, with the whole map in view
    #[arg(long)]
    frames: bool,
    /// Set this run beside an earlier --json, and say which differences are more than noise
    #[arg(long, value_name = "FILE")]
    compare: Option<PathBuf>,
}

#[derive(serde::Serialize)]
struct Compared {
    #[serde(flatten)]
    measured: Measurement,
    comparison: Comparison,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let output = args.trace.as_deref();
    refuse_shared_outputs(output.as_slice())?;
    let mut inputs = args.level.as_deref().map(Source::files).unwrap_or_default();
    inputs.extend(args.compare.clone());
    refuse_outputs_over(&inputs, output.as_slice())?;
    let trace = OutFile::create_if_asked(&args.trace)?;
    let (levels, file) = (levels(&args)?, args.compare.as_deref().map(EarlierRuns::read).transpose()?);
    let earlier = file.as_ref().map(|file| levels.iter().map(|(name, _)| file.of_level(name)).collect());
    let earlier: Option<Vec<_>> = earlier.transpose()?;

    let (workers, mut spans, mut stints) = (Workers::new(args.threads.into()), Vec::new(), Vec::new());
    let mut time = |level: Arc<Level>| {
        let mut view = None;
        measure(level, game_ticks(args.seconds), workers.clone(), |sim: &Sim, timeline: &mut Timeline| {
            if args.frames {
                let view = view.get_or_insert_with(|| Offscreen::of(sim));
                timeline.span("particles", |_| view.observe(sim));
                timeline.span("world", |_| view.compose(sim));
            }
            if trace.is_some() {
                spans.extend_from_slice(timeline.spans());
                stints.extend_from_slice(timeline.stints());
            }
        })
    };
    let repeats = if earlier.is_some() { RUNS_COMPARED } else { 1 };
    let mut runs: Vec<Vec<Measurement>> = Vec::new();
    for (_, load) in levels {
        runs.push(std::iter::repeat_n(Arc::new(load()?), repeats).map(&mut time).collect());
    }
    if let Some(trace) = trace {
        trace.finish(chrome_trace(&spans, &stints))?;
    }
    let Some(earlier) = earlier else {
        let measured = Vec::from_iter(runs.into_iter().flatten());
        return if args.json { measured.iter().try_for_each(print_json) } else { print(tables::figures(&measured)) };
    };
    runs.into_iter().zip(earlier).try_for_each(|(mut runs, earlier)| {
        runs.sort_by(|a, b| a.tick_ms.median.total_cmp(&b.tick_ms.median));
        let (comparison, measured) = (Comparison::of(earlier, &runs), runs.swap_remove(RUNS_COMPARED / 2));
        if args.json {
            print_json(&Compared { measured, comparison })
        } else {
            print(tables::comparison(&measured.name, &comparison))
        }
    })
}

type Load = Box<dyn FnOnce() -> Result<Level, Failure>>;

/// By name. A scene is loaded only in its turn, so that the heap of each is its own.
fn levels(args: &Args) -> Result<Vec<(String, Load)>, Failure> {
    if let Some(path) = &args.level {
        let nights = open_nights(path, args.night.as_deref())?.levels.into_iter();
        return Ok(nights.map(|(_, level)| (level.name.clone(), Box::new(|| Ok(level)) as Load)).collect());
    }
    let scene = |(name, scene): (&'static str, serde_json::Value)| {
        let source = Source::from_text(name, scene.to_string());
        (name.into(), Box::new(move || Ok(Level { name: name.into(), ..content::load(&source)?.level })) as Load)
    };
    Ok(scenes::all(args.actors).map(scene).into())
}
