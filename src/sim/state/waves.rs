//! Which wave it is, and how far each of its groups has got.

use super::actors::WaveMember;
use super::status::Status;
use crate::content::{Batch, Level};
use crate::sim::storage::{hash_fields, hash_with_std};
use crate::sim::time::{Tick, ticks};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum WavePhase {
    /// The wave starts when the world's clock reaches this.
    Countdown(Tick),
    AwaitingCall,
    Fighting,
    /// Every wave is over.
    #[default]
    Done,
}

#[derive(Clone, Default)]
pub struct Waves {
    /// From 1: the wave being fought or waited for, or the last when all are done.
    pub number: u32,
    pub phase: WavePhase,
    pub began_at: Tick,
    /// Of anyone on anyone, to tell when play has stalled.
    pub last_hit_at: Tick,
    pub batches: Vec<BatchProgress>,
}

#[derive(Clone)]
pub struct BatchProgress {
    pub batch: Batch,
    /// The batch that it waits for.
    pub awaited: Option<usize>,
    /// The clock, with its fraction, of its next spawn; `None` while it waits for another.
    pub next_at: Option<f64>,
    pub spawned: u32,
    /// Those of its own spawning, for `max_alive`.
    pub alive: u32,
    /// With whatever they spawned in turn.
    pub hostile: u32,
    /// Whether the triggers have been told that it is cleared.
    pub is_reported: bool,
}

hash_with_std!(WavePhase);
hash_fields!(Waves { number, phase, began_at, last_hit_at, batches });
hash_fields!(BatchProgress { batch, awaited, next_at, spawned, alive, hostile, is_reported });

impl BatchProgress {
    pub fn all_spawned(&self) -> bool {
        self.next_at.is_some() && self.spawned == self.batch.count
    }

    pub fn cleared(&self) -> bool {
        self.all_spawned() && self.hostile == 0
    }
}

impl Waves {
    /// The clock at which the wave that is being fought ends, if it is timed.
    pub fn ends_at(&self, level: &Level) -> Option<Tick> {
        let lasts = level.wave(self.number)?.lasts.filter(|_| self.phase == WavePhase::Fighting)?;
        Some(self.began_at + ticks(lasts))
    }

    pub fn has_ended(&self, wave: u32) -> bool {
        wave < self.number || wave == self.number && self.phase == WavePhase::Done
    }

    pub fn has_started(&self, wave: u32) -> bool {
        self.has_ended(wave) || wave == self.number && self.phase == WavePhase::Fighting
    }

    /// Those that hold the wave open, which support groups do not.
    pub fn main_batches(&self, level: &Level) -> impl Iterator<Item = &BatchProgress> {
        self.batches.iter().filter(|progress| !level[progress.batch.group].support)
    }

    /// The actors that those bring, without what they spawn in turn.
    pub fn total(&self, level: &Level) -> u64 {
        self.main_batches(level).map(|it| u64::from(it.batch.count)).sum()
    }

    /// The actors that hold the wave open: alive and hostile, or still to come.
    pub fn remaining(&self, level: &Level) -> u64 {
        self.main_batches(level).map(|it| u64::from(it.hostile) + u64::from(it.batch.count - it.spawned)).sum()
    }

    pub(in crate::sim) fn count_in(&mut self, member: WaveMember, status: Status) {
        if let Some(progress) = self.progress_of(member) {
            progress.alive += u32::from(!status.contains(Status::SUMMONED));
            progress.hostile += u32::from(status.contains(Status::HOSTILE));
        }
    }

    pub(in crate::sim) fn count_out(&mut self, member: WaveMember, status: Status) {
        if let Some(progress) = self.progress_of(member) {
            progress.alive -= u32::from(!status.contains(Status::SUMMONED));
            progress.hostile -= u32::from(status.contains(Status::HOSTILE));
        }
    }

    fn progress_of(&mut self, member: WaveMember) -> Option<&mut BatchProgress> {
        self.batches.get_mut(usize::from(member.batch)).filter(|_| member.wave.get() == self.number)
    }
}
