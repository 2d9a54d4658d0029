//! Plays a level as `simulate` would, and measures every tick.

use super::{Census, Cost, Spread, TICK, Timeline};
use crate::content::Level;
use crate::platform;
use crate::play::{Session, Skill};
use crate::sim::{ColumnBytes, Setup, Sim, Tick, Workers};
use serde_json::{Map, Value};
use std::sync::Arc;

/// A census reads every row, which would disturb the cache. The period shares no factor with a usual reload.
const CENSUS_PERIOD: Tick = 7;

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
    /// For each thread, if there are several.
    pub waits_ms: Vec<f64>,
    /// Dearest first.
    pub kinds_ms: Map<String, Value>,
    pub weapons_ms: Map<String, Value>,
    /// In use at the end, by table and then by column.
    pub bytes: Map<String, Value>,
    /// If more was timed than the tick: the two together, and the means of the rest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frame_ms: Option<Spread>,
    #[serde(skip_serializing_if = "Map::is_empty")]
    pub view_ms: Map<String, Value>,
}

/// `after` is given each tick's timeline, to read or to add spans to.
pub fn measure(
    level: Arc<Level>,
    most_ticks: Tick,
    workers: Workers,
    mut after: impl FnMut(&Sim, &mut Timeline),
) -> Measurement {
    let (name, threads) = (level.name.clone(), workers.threads());
    let mut session = Session::new(level, &Setup::with_seed(1), Some(Skill::Expert));
    let (mut timeline, mut census) = (Timeline::new(platform::now), Census::default());
    session.sim_mut().set_workers(timeline.watch(workers));
    let [mut tick_ms, mut frame_ms, mut allocations] = [const { Vec::new() }; 3];
    let mut work_ms = vec![0.0; threads];
    // By depth: what ran beside the tick, its stages, and parts of those.
    let mut sums: [Vec<(&str, f64)>; 3] = Default::default();
    let (mut actors, mut bullets, mut rays) = (0.0, 0.0, 0.0);

    while session.sim().ticks() < most_ticks && session.sim().world().outcome.is_none() {
        let commands = session.commands_for(&[]);
        let allocated = platform::memory().allocations;
        timeline.clear();
        timeline.tick(|tick| session.apply(&commands, tick));
        allocations.push((platform::memory().allocations - allocated) as f64);

        let sim = session.sim();
        after(sim, &mut timeline);
        for span in timeline.spans() {
            let sums = &mut sums[usize::from(span.depth)];
            match sums.iter_mut().find(|(name, _)| *name == span.name) {
                _ if span.name == TICK => tick_ms.push(span.ms()),
                Some((_, ms)) => *ms += span.ms(),
                None => sums.push((span.name, span.ms())),
            }
        }
        frame_ms.push(timeline.spans().iter().filter(|span| span.depth == 0).map(|span| span.ms()).sum());
        timeline.stints().iter().for_each(|stint| work_ms[stint.thread] += stint.ms());
        if sim.ticks() % CENSUS_PERIOD == 1 {
            census.count(sim);
        }
        actors += sim.world().actors.len() as f64;
        bullets += sim.world().bullets.len() as f64;
        rays += f64::from(sim.physics().rays());
    }

    let (sim, count, [view, stages, parts]) = (session.sim(), tick_ms.len().max(1) as f64, sums);
    let means = |sums: &[(&str, f64)]| sums.iter().map(|&(name, ms)| (name.into(), (ms / count).into())).collect();
    let costs = census.share_out(sim.level(), stages.iter().chain(&parts).map(|&(name, ms)| (name, ms / count)));
    let by_name = |costs: Vec<Cost>| costs.into_iter().map(|cost| (cost.name, cost.ms.into())).collect();
    let in_use = |columns: Vec<ColumnBytes>| columns.into_iter().map(|it| (it.name, it.used)).collect();
    let all_ms: f64 = tick_ms.iter().sum();
    Measurement {
        name,
        ticks: sim.ticks(),
        threads,
        actors: actors / count,
        bullets: bullets / count,
        rays: rays / count,
        allocations: Spread::of(&mut allocations[tick_ms.len() / 2..]).mean,
        megabytes: platform::memory().live_bytes as f64 / 1e6,
        checksum: format!("{:016x}", sim.checksum()),
        tick_ms: Spread::of(&mut tick_ms),
        stages_ms: means(&stages),
        waits_ms: work_ms.iter().filter(|_| threads > 1).map(|ms| (all_ms - ms).max(0.0) / count).collect(),
        kinds_ms: by_name(costs.kinds),
        weapons_ms: by_name(costs.weapons),
        bytes: sim.world().tables().into_iter().map(|(table, columns)| (table.into(), in_use(columns))).collect(),
        frame_ms: (!view.is_empty()).then(|| Spread::of(&mut frame_ms)),
        view_ms: means(&view),
    }
}
