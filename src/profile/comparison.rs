//! Sets some runs of a level beside an earlier one, and says which differences are more than noise.

use super::Measurement;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::collections::BTreeMap;

/// A machine's speed drifts by more than this from one minute to the next, however alike runs in a row may be.
const LEAST_NOISE_SHARE: f64 = 0.05;
/// Some ten readings of the clock.
const LEAST_NOISE_MS: f64 = 0.005;

/// What is read of a line of `bench --json`, from this version or any other.
#[derive(Deserialize)]
#[serde(expecting = "a line that `bench --json` printed")]
pub struct Earlier {
    pub name: String,
    ticks: u32,
    threads: usize,
    actors: f64,
    tick_ms: EarlierTicks,
    stages_ms: BTreeMap<String, f64>,
}

#[derive(Deserialize)]
struct EarlierTicks {
    mean: f64,
    median: f64,
    p99: f64,
}

#[derive(Debug, Serialize)]
pub struct Comparison {
    /// What makes the two unlike, other than the build and the machine.
    pub unlike: Vec<String>,
    pub figures: Vec<Difference>,
}

#[derive(Debug, Serialize)]
pub struct Difference {
    pub name: String,
    /// `None` for a stage that one of the two lacks.
    pub before_ms: Option<f64>,
    pub now_ms: Option<f64>,
    pub noise_ms: f64,
    pub verdict: Option<Verdict>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Faster,
    Slower,
    Same,
}

impl Comparison {
    /// Every run plays the same game, so all that differs among them is noise. There must be one.
    pub fn of(earlier: &Earlier, runs: &[Measurement]) -> Self {
        let now = &runs[0];
        let sizes = [
            ("ticks", f64::from(earlier.ticks), f64::from(now.ticks)),
            ("threads", earlier.threads as f64, now.threads as f64),
            ("actors", earlier.actors, now.actors),
        ];
        let differ = sizes.into_iter().filter(|(_, before, now)| (before - now).abs() > 0.05 * now);
        let unlike = differ.map(|(what, before, now)| format!("{what}: {before:.0} before, {now:.0} now")).collect();

        let figure = |name: &str, before: Option<f64>, read: &dyn Fn(&Measurement) -> Option<f64>| {
            Difference::of(name, before, runs.iter().filter_map(read).collect())
        };
        let mut figures = vec![
            figure("tick median", Some(earlier.tick_ms.median), &|run| Some(run.tick_ms.median)),
            figure("tick p99", Some(earlier.tick_ms.p99), &|run| Some(run.tick_ms.p99)),
            figure("tick mean", Some(earlier.tick_ms.mean), &|run| Some(run.tick_ms.mean)),
        ];
        let gone = earlier.stages_ms.keys().filter(|stage| !now.stages_ms.contains_key(*stage));
        for stage in now.stages_ms.keys().chain(gone) {
            let read = |stages: &Map<String, Value>| stages.get(stage)?.as_f64();
            figures.push(figure(stage, earlier.stages_ms.get(stage).copied(), &|run| read(&run.stages_ms)));
        }
        Self { unlike, figures }
    }
}

impl Difference {
    fn of(name: &str, before_ms: Option<f64>, mut runs: Vec<f64>) -> Self {
        runs.sort_by(f64::total_cmp);
        let now_ms = runs.get(runs.len() / 2).copied();
        // The earlier run had as much noise as these, which a few of them also understate.
        let spread = 2.0 * runs.last().zip(runs.first()).map_or(0.0, |(most, least)| most - least);
        let noise_ms = spread.max(LEAST_NOISE_SHARE * now_ms.unwrap_or(0.0)).max(LEAST_NOISE_MS);
        let verdict = now_ms.zip(before_ms).map(|(now, before)| match now - before {
            change if change > noise_ms => Verdict::Slower,
            change if change < -noise_ms => Verdict::Faster,
            _ => Verdict::Same,
        });
        Self { name: name.into(), before_ms, now_ms, noise_ms, verdict }
    }
}

#[cfg(test)]
mod tests {
    use super::{Difference, Verdict};

    #[test]
    fn a_difference_counts_only_past_the_spread_of_the_runs_and_the_drift_of_the_machine() {
        let verdict = |before, runs: [f64; 3]| Difference::of("guns", Some(before), runs.into()).verdict.unwrap();
        assert_eq!(verdict(8.0, [10.0, 10.1, 9.9]), Verdict::Slower);
        assert_eq!(verdict(12.0, [10.0, 10.1, 9.9]), Verdict::Faster);
        assert_eq!(verdict(8.0, [10.0, 11.0, 9.5]), Verdict::Same);
        assert_eq!(verdict(9.6, [10.0; 3]), Verdict::Same);
        assert_eq!(verdict(0.001, [0.003; 3]), Verdict::Same);
        assert_eq!(Difference::of("gone", Some(1.0), Vec::new()).verdict, None);
    }
}
