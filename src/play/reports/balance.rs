//! Many runs of one level, summed wave by wave to show a designer where it is too hard.

use std::collections::BTreeMap;
use std::fmt;

use super::report::{Cause, Ending, Report};
use super::report_text::{percent, seconds};
use crate::map::tile_of;
use crate::sim::{Event, Sim};

/// A spike is a figure this many times its mean over the other waves.
const SPIKE_RATIO: f64 = 2.5;

/// A figure that each wave has, as a mean over the runs that reached it.
pub(super) struct Measure {
    pub title: &'static str,
    pub unit: &'static str,
    pub of: fn(&WaveSums) -> f64,
}

pub(super) const MEASURES: [Measure; 5] = [
    Measure { title: "win rate", unit: "%", of: |wave| percent(wave.won, wave.reached) },
    Measure { title: "leaks", unit: "", of: |wave| wave.mean(wave.leaks as f64) },
    Measure { title: "time", unit: " s", of: |wave| wave.mean(wave.seconds) },
    Measure { title: "damage taken", unit: "", of: |wave| wave.mean(wave.damage_taken) },
    Measure { title: "shots wasted", unit: "%", of: |wave| percent(wave.shots_wasted, wave.shots_ended) },
];

/// What may spike, and the least of it that is worth pointing out.
const TROUBLES: [(Measure, f64); 3] = [
    (Measure { title: "runs end here", unit: "%", of: |wave| 100.0 - percent(wave.won, wave.reached) }, 15.0),
    (Measure { title: "leaks", unit: "", of: MEASURES[1].of }, 2.0),
    (Measure { title: "damage taken", unit: "", of: MEASURES[3].of }, 25.0),
];

#[derive(Clone, Debug, Default)]
pub(super) struct WaveSums {
    pub reached: u64,
    won: u64,
    leaks: u64,
    seconds: f64,
    damage_taken: f64,
    shots_ended: u64,
    shots_wasted: u64,
}

impl WaveSums {
    fn mean(&self, sum: f64) -> f64 {
        sum / self.reached as f64
    }
}

/// How many enemies died on each tile, and how many escaped from it.
#[derive(Clone, Debug, Default)]
pub struct Fates {
    pub(super) died: BTreeMap<[i32; 2], u64>,
    pub(super) leaked: BTreeMap<[i32; 2], u64>,
}

impl Fates {
    pub fn observe(&mut self, sim: &Sim) {
        let level = sim.level();
        for event in sim.events() {
            let (tiles, who) = match event {
                Event::Death { who, .. } if level.is_hostile(&level[who.kind], level[who.kind].faction) => {
                    (&mut self.died, who)
                }
                Event::Escape { who, lives: 1.. } => (&mut self.leaked, who),
                _ => continue,
            };
            *tiles.entry(tile_of(who.at).into()).or_default() += 1;
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Balance {
    runs: u64,
    won: u64,
    timed_out: u64,
    losses: BTreeMap<Cause, u64>,
    lives_left_by_winners: u64,
    pub(super) waves: BTreeMap<u32, WaveSums>,
    pub(super) fates: Fates,
}

impl Balance {
    pub fn add(&mut self, report: &Report, fates: &Fates) {
        self.runs += 1;
        match (report.outcome, report.cause) {
            (_, Some(cause)) => *self.losses.entry(cause).or_default() += 1,
            (Ending::Won, _) => {
                self.won += 1;
                self.lives_left_by_winners += u64::from(report.lives);
            }
            _ => self.timed_out += 1,
        }
        for (index, wave) in report.waves.iter().enumerate() {
            let ends_the_night = report.outcome == Ending::Lost && index + 1 == report.waves.len();
            let sums = self.waves.entry(wave.wave).or_default();
            sums.reached += 1;
            sums.won += u64::from(wave.over && !ends_the_night);
            sums.leaks += u64::from(wave.escaped);
            sums.seconds += seconds(wave.ticks);
            sums.damage_taken += f64::from(wave.damage_taken);
            sums.shots_ended += wave.shots_ended;
            sums.shots_wasted += wave.shots_wasted;
        }
        for (all, these) in [(&mut self.fates.died, &fates.died), (&mut self.fates.leaked, &fates.leaked)] {
            these.iter().for_each(|(&tile, count)| *all.entry(tile).or_default() += count);
        }
    }

    pub(super) fn summary(&self) -> String {
        let mut text = format!("Won {} of {} runs ({:.0}%)", self.won, self.runs, percent(self.won, self.runs));
        if self.won > 0 {
            text += &format!(", with {:.1} lives left on average", self.lives_left_by_winners as f64 / self.won as f64);
        }
        text.extend(self.losses.iter().map(|(cause, count)| format!(". Lost {count}: {cause}")));
        if self.timed_out > 0 {
            text += &format!(". Out of time in {}", self.timed_out);
        }
        text + "."
    }

    /// Each wave that stands out from the others, and how.
    pub(super) fn spikes(&self) -> Vec<(u32, String)> {
        let others = self.waves.len().saturating_sub(1) as f64;
        let mut spikes = Vec::new();
        for (Measure { title, unit, of }, least) in TROUBLES.iter().filter(|_| others > 0.0) {
            let total: f64 = self.waves.values().map(of).sum();
            for (&number, wave) in &self.waves {
                let (here, elsewhere) = (of(wave), (total - of(wave)) / others);
                if here >= least.max(SPIKE_RATIO * elsewhere) {
                    spikes.push((
                        number,
                        format!("{here:.1}{unit} {title}, against {elsewhere:.1}{unit} in other waves"),
                    ));
                }
            }
        }
        spikes.sort_by_key(|&(number, _)| number);
        spikes
    }
}

impl fmt::Display for Balance {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.summary())?;
        if !self.waves.is_empty() {
            write!(f, "\n\nwave  reached")?;
            MEASURES.iter().try_for_each(|measure| write!(f, "{:>14}", measure.title))?;
        }
        for (number, wave) in &self.waves {
            write!(f, "\n{number:>4} {:>8}", wave.reached)?;
            MEASURES
                .iter()
                .try_for_each(|Measure { of, unit, .. }| write!(f, "{:>14}", format!("{:.1}{unit}", of(wave))))?;
        }
        for (index, (number, how)) in self.spikes().into_iter().enumerate() {
            write!(f, "{}\nSpike in wave {number}: {how}.", if index == 0 { "\n" } else { "" })?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::{Balance, WaveSums};

    fn spiking_waves(leaks: &[u64]) -> Vec<u32> {
        let wave = |&leaks| WaveSums { reached: 10, won: 10, leaks, ..WaveSums::default() };
        let balance = Balance { waves: (1..).zip(leaks.iter().map(wave)).collect(), ..Balance::default() };
        balance.spikes().into_iter().map(|(number, _)| number).collect()
    }

    #[test]
    fn a_wave_that_leaks_far_more_than_the_others_is_a_spike() {
        assert_eq!(spiking_waves(&[5, 10, 90, 20]), [3]);
    }

    #[test]
    fn a_steady_rise_a_trickle_and_a_lone_wave_are_no_spikes() {
        assert!([&[30, 40, 50, 60][..], &[0, 0, 5, 0], &[90]].iter().all(|leaks| spiking_waves(leaks).is_empty()));
    }
}
