//! Watches a night, tick by tick, for the feats that are done in it.

use super::local_player;
use super::tally::Tally;
use crate::app::catalogue::is_branch;
use crate::app::feats::{Feat, Measure, Span};
use crate::sim::{Event, Outcome, Sim, TICKS_PER_SECOND, Tick, WavePhase};
use std::collections::VecDeque;

/// A wave is called early if its countdown had this long to run.
const EARLY: Tick = 5 * TICKS_PER_SECOND;

#[derive(Default)]
pub struct Deeds {
    /// Which night of a Vigil it is, from 1, and under how many curses. Both are 0 for any other night.
    pub night: usize,
    pub curse: u8,
    done: Vec<&'static Feat>,
    /// How many of those have been taken.
    taken: usize,
    last_second: VecDeque<Tally>,
    this_wave: Tally,
    waves_held: Tally,
    /// The clock at which the last countdown would have ended.
    due_at: Tick,
}

impl Deeds {
    /// Call it after each tick.
    pub fn observe(&mut self, sim: &Sim) {
        let (world, mut tick) = (sim.world(), Tally::of_tick(sim));
        let mut held = None;
        for event in sim.events() {
            match *event {
                Event::WaveStart(_) => tick.add(Measure::EarlyCalls, f32::from(self.due_at >= world.clock + EARLY)),
                Event::WaveEnd(number) => held = Some(number),
                // Like the night's own statistics, these keep nothing of a failed try.
                Event::WaveRestart(_) => self.this_wave = Tally::default(),
                _ => {}
            }
        }
        self.due_at = if let WavePhase::Countdown(start) = world.waves.phase { start } else { 0 };
        self.last_second.truncate(TICKS_PER_SECOND as usize - 1);
        self.last_second.push_front(tick);
        self.this_wave = self.this_wave.and(&tick);

        let wave = held.unwrap_or(world.waves.number);
        self.judge(sim, Span::Second, self.last_second.iter().fold(Tally::default(), Tally::and), wave);
        if held.is_some() && !matches!(world.outcome, Some(Outcome::Lost(_))) {
            self.judge(sim, Span::Wave, self.this_wave, wave);
            self.waves_held = self.waves_held.and(&std::mem::take(&mut self.this_wave));
        }
        if world.outcome == Some(Outcome::Won) {
            self.judge(sim, Span::Night, self.waves_held.and(&self.this_wave), wave);
        }
    }

    /// The feats done since the last call. A night gives each once.
    pub fn take(&mut self) -> &[&'static Feat] {
        &self.done[std::mem::replace(&mut self.taken, self.done.len())..]
    }

    fn judge(&mut self, sim: &Sim, span: Span, tally: Tally, wave: u32) {
        for feat in Feat::all().iter().filter(|feat| feat.within == span) {
            let is_new = || self.done.iter().all(|done| done.name != feat.name);
            if feat.is_met(|measure| self.measure(sim, &tally, wave, measure)) && is_new() {
                self.done.push(feat);
            }
        }
    }

    fn measure(&self, sim: &Sim, tally: &Tally, wave: u32, measure: Measure) -> f32 {
        let (level, world, actors) = (sim.level(), sim.world(), &sim.world().actors);
        let towers = (0..actors.len()).filter(|&row| sim.is_tower(row)).map(|row| actors.tags.kind[row]);
        let boons =
            local_player::boons_taken(sim, local_player::OWNER).iter().filter_map(|&buff| level[buff].boon.as_ref());
        match measure {
            Measure::Wave => wave as f32,
            Measure::Health => local_player::warden_row(sim, local_player::OWNER)
                .map_or(1.0, |row| actors.health.left(row) / actors.health.max[row]),
            Measure::Lives => world.economy.lives as f32,
            Measure::Towers => towers.count() as f32,
            Measure::Branches => towers.filter(|&kind| is_branch(level, kind)).count() as f32,
            Measure::Combinations => boons.filter(|boon| boon.needs.len() > 1).count() as f32,
            Measure::Night => self.night as f32,
            Measure::Curse => self.curse.into(),
            counted => tally.get(counted),
        }
    }
}
