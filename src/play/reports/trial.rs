//! A balance run that is made a tick at a time, for a window that must go on drawing.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::balance::{Balance, Fates, MEASURES, Measure};
use super::report::Report;
use crate::content::Level;
use crate::play::bot::Skill;
use crate::play::session::Session;
use crate::sim::{Setup, TICKS_PER_SECOND, Tick};

/// As `simulate` has it, unless told otherwise.
const LONGEST_RUN: Tick = 1800 * TICKS_PER_SECOND;

/// One bot's runs of a level, on the seeds from 1.
pub struct Trial {
    level: Arc<Level>,
    skill: Skill,
    runs: u32,
    played: u32,
    playing: Option<(Session, Fates)>,
    balance: Balance,
}

impl Trial {
    pub fn new(level: Arc<Level>, skill: Skill, runs: u32) -> Self {
        Self { level, skill, runs, played: 0, playing: None, balance: Balance::default() }
    }

    pub fn tick(&mut self) {
        let (session, fates) = self.playing.get_or_insert_with(|| {
            let setup = Setup::with_seed(u64::from(self.played) + 1);
            (Session::new(self.level.clone(), &setup, Some(self.skill)), Fates::default())
        });
        let sim = session.sim();
        fates.observe(sim);
        if sim.world().outcome.is_none() && sim.ticks() < LONGEST_RUN {
            session.tick_alone(&mut ());
        } else {
            self.balance.add(&Report::of(sim), fates);
            (self.played, self.playing) = (self.played + 1, None);
        }
    }

    pub fn runs_played(&self) -> u32 {
        self.played
    }

    pub fn is_over(&self) -> bool {
        self.played >= self.runs
    }

    /// From 0 to 1. A run is as far on as its waves or its time, whichever says more.
    pub fn progress(&self) -> f32 {
        let of_run = self.playing.as_ref().map_or(0.0, |(session, _)| {
            let waves_past = session.sim().world().waves.number.saturating_sub(1) as f32;
            let of_waves = self.level.wave_count.map_or(0.0, |count| waves_past / count.max(1) as f32);
            of_waves.max(session.sim().ticks() as f32 / LONGEST_RUN as f32)
        });
        (self.played as f32 + of_run) / self.runs as f32
    }

    /// Of the runs that have ended, as are the figures below.
    pub fn summary(&self) -> String {
        self.balance.summary()
    }

    pub fn spikes(&self) -> Vec<(u32, String)> {
        self.balance.spikes()
    }

    pub fn columns() -> impl Iterator<Item = &'static str> {
        ["reached"].into_iter().chain(MEASURES.iter().map(|measure| measure.title))
    }

    /// Each wave's number, and its figure in each column.
    pub fn rows(&self) -> impl Iterator<Item = (u32, Vec<String>)> {
        self.balance.waves.iter().map(|(&number, wave)| {
            let cells = MEASURES.iter().map(|Measure { of, unit, .. }| match *unit {
                "" => format!("{:.1}", of(wave)),
                _ => format!("{:.0}{unit}", of(wave)),
            });
            (number, [wave.reached.to_string()].into_iter().chain(cells).collect())
        })
    }

    /// Each tile where enemies died, and how it compares with the busiest, from 0 to 1.
    pub fn deaths(&self) -> impl Iterator<Item = ([i32; 2], f32)> {
        shares(&self.balance.fates.died)
    }

    /// The same for where they escaped.
    pub fn leaks(&self) -> impl Iterator<Item = ([i32; 2], f32)> {
        shares(&self.balance.fates.leaked)
    }
}

/// By the square root, so that one busy tile does not hide the rest.
fn shares(counts: &BTreeMap<[i32; 2], u64>) -> impl Iterator<Item = ([i32; 2], f32)> {
    let most = counts.values().copied().max().unwrap_or(1) as f32;
    counts.iter().map(move |(&tile, &count)| (tile, (count as f32 / most).sqrt()))
}
