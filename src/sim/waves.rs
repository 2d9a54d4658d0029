//! The wave manager: counts down, spawns each group on its schedule, and knows when a wave is over.

use super::actors::Member;
use super::dice::{Purpose, any_heading};
use super::spawning::{self, Birth, Course};
use super::time::ticks;
use super::world::{Now, Queues, World};
use super::{DT, Event, Status, TICKS_PER_SECOND, Tick, WaveTally};
use crate::content::{Batch, Delay, End, Group, Level, RouteId, WaitFor};
use fastrand::Rng;
use glam::Vec2;
use std::num::NonZeroU32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Phase {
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
    pub phase: Phase,
    pub(super) last_hit_at: Tick,
    began_at: Tick,
    batches: Vec<Progress>,
}

/// How far one group of the current wave has got.
#[derive(Clone)]
struct Progress {
    batch: Batch,
    /// The batch that it waits for.
    awaited: Option<usize>,
    /// The clock, with its fraction, of its next spawn; `None` while it waits for another.
    next_at: Option<f64>,
    spawned: u32,
    /// Those of its own spawning, for `max_alive`.
    alive: u32,
    /// With whatever they spawned in turn.
    hostile: u32,
}

impl Progress {
    fn all_spawned(&self) -> bool {
        self.next_at.is_some() && self.spawned == self.batch.count
    }

    fn cleared(&self) -> bool {
        self.all_spawned() && self.hostile == 0
    }
}

impl Waves {
    pub(super) fn before(now: Now, number: u32, has_player: bool, hold: bool) -> Self {
        if !now.level.has_wave(number) {
            return Self { number: number - 1, ..Self::default() };
        }
        let phase = match now.level.wave(number).map_or(Delay::DEFAULT, |wave| wave.delay) {
            Delay::Seconds(seconds) if !(hold && has_player) => Phase::Countdown(now.clock + ticks(seconds)),
            _ if has_player => Phase::AwaitingCall,
            _ => Phase::Countdown(now.clock),
        };
        Self { number, phase, last_hit_at: now.clock, ..Self::default() }
    }

    /// Of the wave being fought, those that hold it open: alive and hostile, or still to come.
    pub fn remaining(&self, level: &Level) -> u64 {
        self.main_batches(level).map(|it| u64::from(it.hostile) + u64::from(it.batch.count - it.spawned)).sum()
    }

    pub(super) fn early_bonus(&self, level: &Level, clock: Tick) -> u32 {
        match self.phase {
            Phase::Countdown(start) => (start.saturating_sub(clock) as f32 * DT * level.rules.early_bonus) as u32,
            _ => 0,
        }
    }

    /// Skips the rest of the delay, and returns the bonus for it.
    pub(super) fn call(&mut self, now: Now) -> u32 {
        let bonus = self.early_bonus(now.level, now.clock);
        if matches!(self.phase, Phase::Countdown(_) | Phase::AwaitingCall) {
            self.phase = Phase::Countdown(now.clock);
        }
        bonus
    }

    /// The stragglers of waves up to this number should come hunting, since nothing has happened for too long.
    pub(super) fn stalled_through(&self, now: Now) -> u32 {
        if now.clock - self.last_hit_at < ticks(now.level.rules.stall) {
            return 0;
        }
        let all_spawned = self.phase == Phase::Fighting && self.main_batches(now.level).all(Progress::all_spawned);
        if all_spawned || self.phase == Phase::Done { self.number } else { self.number - 1 }
    }

    pub(super) fn count_in(&mut self, member: Member, status: Status) {
        if let Some(progress) = self.progress_of(member) {
            progress.alive += u32::from(!status.contains(Status::SUMMONED));
            progress.hostile += u32::from(status.contains(Status::HOSTILE));
        }
    }

    pub(super) fn count_out(&mut self, member: Member, status: Status) {
        if let Some(progress) = self.progress_of(member) {
            progress.alive -= u32::from(!status.contains(Status::SUMMONED));
            progress.hostile -= u32::from(status.contains(Status::HOSTILE));
        }
    }

    fn progress_of(&mut self, member: Member) -> Option<&mut Progress> {
        self.batches.get_mut(usize::from(member.batch)).filter(|_| member.wave.get() == self.number)
    }

    fn main_batches(&self, level: &Level) -> impl Iterator<Item = &Progress> {
        self.batches.iter().filter(|progress| !level[progress.batch.group].support)
    }

    fn begin(&mut self, now: Now) {
        self.phase = Phase::Fighting;
        (self.began_at, self.last_hit_at) = (now.clock, now.clock);
        let mut place_of_group = vec![None; now.level.groups.len()];
        for (place, batch) in now.level.batches(self.number).enumerate() {
            place_of_group[batch.group.index()] = Some(place);
        }
        let progress = |batch: Batch| {
            let awaited = now.level[batch.group].wait_for.and_then(|wait| {
                let (WaitFor::Spawned(group) | WaitFor::Cleared(group)) = wait;
                place_of_group[group.index()]
            });
            Progress { batch, awaited, next_at: None, spawned: 0, alive: 0, hostile: 0 }
        };
        self.batches = now.level.batches(self.number).map(progress).collect();
    }

    fn release_waiting_groups(&mut self, now: Now) {
        for index in 0..self.batches.len() {
            let Progress { batch, awaited, next_at: None, .. } = self.batches[index] else { continue };
            let group = &now.level[batch.group];
            let free = match (group.wait_for, awaited) {
                (Some(WaitFor::Spawned(_)), Some(other)) => self.batches[other].all_spawned(),
                (Some(WaitFor::Cleared(_)), Some(other)) => self.batches[other].cleared(),
                _ => true,
            };
            if free {
                self.batches[index].next_at = Some(f64::from(now.clock) + in_ticks(group.after));
            }
        }
    }
}

fn in_ticks(seconds: f32) -> f64 {
    f64::from(seconds) * f64::from(TICKS_PER_SECOND)
}

/// Returns whether a wave ended.
pub(super) fn advance(now: Now, world: &mut World, queues: &mut Queues) -> bool {
    let World { waves, tally, .. } = world;
    if matches!(waves.phase, Phase::Countdown(start) if start <= now.clock) {
        waves.begin(now);
        tally.waves.push(WaveTally { number: waves.number, ..WaveTally::default() });
        queues.events.push(Event::WaveStart(waves.number));
    }
    let (Phase::Fighting, Some(wave), Some(figures)) =
        (waves.phase, NonZeroU32::new(waves.number), tally.waves.last_mut())
    else {
        return false;
    };
    waves.release_waiting_groups(now);
    figures.ticks = now.clock - waves.began_at;
    figures.over = waves.main_batches(now.level).all(Progress::cleared);
    if figures.over {
        end_wave(now, world, &mut queues.events);
        return true;
    }
    for (progress, batch) in waves.batches.iter_mut().zip(0..=u16::MAX) {
        let member = Member { wave, group: progress.batch.group, batch };
        let due = take_due(now, progress, spawning::room(world.actors.len(), &queues.births));
        if due > 0 {
            let mut rng = now.dice.roll(Purpose::Scatter, batch.into());
            queues.births.extend((0..due).map(|_| birth(now.level, progress.batch, member, &mut rng)));
        }
    }
    false
}

fn end_wave(now: Now, world: &mut World, events: &mut Vec<Event>) {
    let (level, number) = (now.level, world.waves.number);
    events.push(Event::WaveEnd(number));
    world.purse.earn(now.pay(level.wave(number).map_or(0.0, |wave| wave.reward.into())));
    let has_player = world.warden_row().is_some();
    world.waves = Waves::before(now, number.saturating_add(1), has_player, false);
    if has_player && world.waves.phase != Phase::Done && number.checked_rem(level.rules.boon_every) == Some(0) {
        world.boosts.make_offer(now);
    }
}

/// How many of a group spawn in this tick.
fn take_due(now: Now, progress: &mut Progress, room: u32) -> u32 {
    let group = &now.level[progress.batch.group];
    // Half a tick's grace rounds each spawn to its nearest tick.
    let clock = f64::from(now.clock) + 0.5;
    let Some(next_at) = progress.next_at.as_mut().filter(|next_at| **next_at <= clock) else { return 0 };
    let under_cap = group.max_alive.map_or(u32::MAX, |cap| cap.saturating_sub(progress.alive));
    let allowed = (progress.batch.count - progress.spawned).min(under_cap).min(room);
    let every = in_ticks(group.every);
    let bursts = if every > 0.0 { (((clock - *next_at) / every) as u32).saturating_add(1) } else { u32::MAX };
    let wanted = bursts.saturating_mul(group.burst);
    let due = wanted.min(allowed);
    if due == wanted {
        *next_at += every * f64::from(bursts);
    } else {
        // A group that was held back does not catch up in a rush.
        *next_at = clock + if due == 0 { 0.5 } else { every - 0.5 };
    }
    progress.spawned += due;
    due
}

fn birth(level: &Level, batch: Batch, member: Member, rng: &mut Rng) -> Birth {
    let group = &level[batch.group];
    let spawner = &level[group.from];
    let at = if spawner.floor.is_empty() {
        spawner.at
    } else {
        let patch = spawner.floor[rng.u32(..spawner.floor.len() as u32) as usize];
        // Short of the edges, where rounding could land in the next tile.
        patch.min + (patch.max - patch.min) * (Vec2::new(rng.f32(), rng.f32()) * 0.9 + 0.05)
    };
    Birth {
        facing: any_heading(rng),
        faction: group.faction,
        course: group.route.map(|route| course(level, group, route, at)),
        member: Some(member),
        health_scale: batch.health_scale,
        speed_scale: group.speed_scale,
        ..Birth::new(group.kind, at)
    }
}

fn course(level: &Level, group: &Group, id: RouteId, at: Vec2) -> Course {
    let route = &level[id].route;
    let ends = if group.toward == Some(End::Start) { [route.length, 0.0] } else { [0.0, route.length] };
    let join = |at: Vec2| {
        // A route may pass its own end again later; whoever starts there runs all of it.
        let end = ends.into_iter().find(|&end| route.centre(end).distance(at) < 0.25);
        end.or_else(|| route.join(&level.map, at).map(|join| join.along)).unwrap_or(ends[0])
    };
    let backward =
        group.toward.map_or_else(|| join(level[group.from].at) > route.length / 2.0, |end| end == End::Start);
    Course { route: id, along: join(at), backward }
}
