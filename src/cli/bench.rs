//! `bench`: times the real game tick by tick, on a level or on the built-in scenes.

use super::clashes::{refuse_outputs_over, refuse_shared_outputs};
use super::opening::open_nights;
use super::out_file::OutFile;
use super::simulate::{game_seconds, game_ticks};
use super::{Failure, print, print_json};
use crate::content::{self, Level, Source, printable};
use crate::profile::{Measurement, chrome_trace, measure, scenes};
use crate::sim::Workers;
use clap::value_parser;
use std::path::PathBuf;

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
}

pub fn run(args: Args) -> Result<(), Failure> {
    let output = args.trace.as_deref();
    refuse_shared_outputs(output.as_slice())?;
    refuse_outputs_over(&args.level.as_deref().map(Source::files).unwrap_or_default(), output.as_slice())?;
    let trace = OutFile::create_if_asked(&args.trace)?;
    let workers = Workers::new(args.threads.into());
    let mut spans = Vec::new();
    let mut time = |level: Level| {
        let keep = |tick: &[_]| spans.extend_from_slice(if trace.is_some() { tick } else { &[] });
        measure(level, game_ticks(args.seconds), workers.clone(), keep)
    };
    let mut measured = Vec::new();
    if let Some(path) = &args.level {
        measured.extend(open_nights(path, args.night.as_deref())?.levels.into_iter().map(|(_, level)| time(level)));
    } else {
        for (name, scene) in scenes::all(args.actors) {
            let level = content::load(&Source::from_text(name, scene.to_string()))?.level;
            measured.push(time(Level { name: name.into(), ..level }));
        }
    }
    if let Some(trace) = trace {
        trace.finish(chrome_trace(&spans))?;
    }
    if args.json { measured.iter().try_for_each(print_json) } else { print(table(&measured)) }
}

/// A column for each level.
fn table(measured: &[Measurement]) -> String {
    let line = |label: &str, cell: &dyn Fn(&Measurement) -> String| {
        measured.iter().fold(format!("{label:<18}"), |line, it| format!("{line} {:>10}", cell(it)))
    };
    let ms = |ms: f64| format!("{ms:.3}");
    let mut lines = vec![
        line("", &|it| printable(&it.name)),
        line("ticks", &|it| it.ticks.to_string()),
        line("threads", &|it| it.threads.to_string()),
        line("actors", &|it| format!("{:.0}", it.actors)),
        line("bullets", &|it| format!("{:.0}", it.bullets)),
        line("rays", &|it| format!("{:.0}", it.rays)),
        line("allocations", &|it| format!("{:.2}", it.allocations)),
        line("heap, MB", &|it| format!("{:.1}", it.megabytes)),
        String::new(),
        line("tick median, ms", &|it| ms(it.tick_ms.median)),
        line("tick p99", &|it| ms(it.tick_ms.p99)),
        line("tick worst", &|it| ms(it.tick_ms.max)),
        line("tick mean", &|it| ms(it.tick_ms.mean)),
    ];
    let stages: Vec<&String> = measured.iter().flat_map(|it| it.stages_ms.keys()).collect();
    for (_, &stage) in stages.iter().enumerate().filter(|&(index, stage)| !stages[..index].contains(stage)) {
        let mean = |it: &Measurement| it.stages_ms.get(stage).and_then(|ms| ms.as_f64()).unwrap_or(0.0);
        lines.push(line(&format!("  {stage}"), &|it| ms(mean(it))));
    }
    lines.join("\n")
}
