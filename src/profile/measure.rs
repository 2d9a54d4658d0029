//! Plays a level as `simulate` would, and measures every tick.

use super::{Span, Spread, Timeline};
use crate::content::Level;
use crate::platform;
use crate::play::{Session, Skill};
use crate::sim::{Setup, Tick, Workers};
use serde_json::{Map, Value};
use std::sync::Arc;

/// Counts are means for a tick, and times are milliseconds.
#[derive(serde::Serialize)]
pub struct Measurement {
    pub name: String,
    pub ticks: Tick,
    pub threads: usize,
    pub actors: f64,
    pub bullets: f64,
    pub rays: f64,
    /// Over the second half of the run.
    pub allocations: f64,
    /// On the heap at the end, the level included.
    pub megabytes: f64,
    pub checksum: String,
    pub tick_ms: Spread,
    /// In the order of the tick.
    pub stages_ms: Map<String, Value>,
}

/// `keep` is given each tick's spans.
pub fn measure(level: Level, most_ticks: Tick, workers: Workers, mut keep: impl FnMut(&[Span])) -> Measurement {
    let (name, threads) = (level.name.clone(), workers.threads());
    let mut session = Session::new(Arc::new(level), &Setup::with_seed(1), Some(Skill::Expert));
    session.sim_mut().set_workers(workers);
    let mut timeline = Timeline::new(platform::now);
    let (mut tick_ms, mut allocations, mut stages) = (Vec::new(), Vec::new(), Vec::<(&str, f64)>::new());
    let (mut actors, mut bullets, mut rays) = (0.0, 0.0, 0.0);

    while session.sim().ticks() < most_ticks && session.sim().world().outcome.is_none() {
        let commands = session.commands_for(&[]);
        let allocated = platform::memory().allocations;
        timeline.clear();
        timeline.span(super::TICK, |tick| session.apply(&commands, tick));
        allocations.push((platform::memory().allocations - allocated) as f64);

        for span in timeline.spans() {
            match stages.iter_mut().find(|(name, _)| *name == span.name) {
                _ if span.depth == 0 => tick_ms.push(span.ms()),
                Some((_, ms)) => *ms += span.ms(),
                None => stages.push((span.name, span.ms())),
            }
        }
        keep(timeline.spans());
        actors += session.sim().world().actors.len() as f64;
        bullets += session.sim().world().bullets.len() as f64;
        rays += f64::from(session.sim().physics().rays());
    }

    let count = tick_ms.len().max(1) as f64;
    Measurement {
        name,
        ticks: session.sim().ticks(),
        threads,
        actors: actors / count,
        bullets: bullets / count,
        rays: rays / count,
        allocations: Spread::of(&mut allocations[tick_ms.len() / 2..]).mean,
        megabytes: platform::memory().live_bytes as f64 / 1e6,
        checksum: format!("{:016x}", session.sim().checksum()),
        tick_ms: Spread::of(&mut tick_ms),
        stages_ms: stages.into_iter().map(|(name, ms)| (name.into(), (ms / count).into())).collect(),
    }
}
