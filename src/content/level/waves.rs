//! The schedule: waves, their groups, and the groups that recur.

use super::{Drop, End, FactionId, GroupId, KindId, Level, RouteId, SpawnerId};
use fastrand::Rng;

#[derive(Clone, Debug)]
pub struct Wave {
    pub name: String,
    pub delay: Delay,
    pub reward: u32,
    /// It ends after this many seconds, and no sooner.
    pub lasts: Option<f32>,
    /// What the player is told to do; it may be empty.
    pub goal: String,
    pub groups: Vec<Choice>,
}

/// Groups of which one comes. Mostly there is only the one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Choice {
    pub first: GroupId,
    pub count: u16,
}

impl Choice {
    pub fn groups(self) -> impl Iterator<Item = GroupId> + Clone {
        (self.first.0..self.first.0 + self.count).map(GroupId)
    }

    /// It depends on nothing that is played, so a preview and a restarted wave agree.
    fn draw(self, seed: u64, wave: u32) -> GroupId {
        let scramble = |bits: u64| Rng::with_seed(bits).u64(..);
        let subject = u64::from(wave) << 16 | u64::from(self.first.0);
        GroupId(self.first.0 + Rng::with_seed(scramble(scramble(seed) ^ subject)).u16(..self.count))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Delay {
    Seconds(f32),
    Call,
}

impl Delay {
    /// Of a wave past the listed ones.
    pub const DEFAULT: Self = Self::Seconds(5.0);
}

#[derive(Clone, Debug)]
pub struct Group {
    pub kind: KindId,
    pub count: u32,
    pub from: SpawnerId,
    /// Each takes the first with no shut gate on it. With none, they hunt.
    pub routes: Vec<RouteId>,
    /// The end of the route that they head for; by default, the one farther from their spawner.
    pub toward: Option<End>,
    /// Seconds before the first spawn, from the start of the wave or from `wait_for`.
    pub after: f32,
    /// Seconds between spawns; 0 is all at once.
    pub every: f32,
    pub burst: u32,
    /// Spawning waits while this many of the group are alive.
    pub max_alive: Option<u32>,
    /// A group that is not in the wave counts as spawned and cleared, and one of a [`Choice`] stands for them all.
    pub wait_for: Option<WaitFor>,
    /// Whether it stops spawning once every other group of its wave is gone, and never holds the wave open.
    pub support: bool,
    /// Multiplies the actor's health.
    pub health_scale: f32,
    /// Multiplies the actor's speed.
    pub speed_scale: f32,
    /// Replaces the actor's faction.
    pub faction: Option<FactionId>,
    /// Replaces the actor's drops.
    pub drops: Option<Vec<Drop>>,
    /// The one that it is part of.
    pub choice: Choice,
}

#[derive(Clone, Copy, Debug)]
pub enum WaitFor {
    Spawned(GroupId),
    Cleared(GroupId),
}

impl WaitFor {
    pub fn group(self) -> GroupId {
        let (Self::Spawned(group) | Self::Cleared(group)) = self;
        group
    }
}

#[derive(Clone, Debug)]
pub struct Recurring {
    pub choice: Choice,
    pub first_wave: u32,
    pub last_wave: Option<u32>,
    /// It joins one wave in this many.
    pub every_waves: u32,
    /// Added to `count` at each appearance after the first; the sum is rounded down.
    pub add: f64,
    pub max_count: Option<u32>,
    /// Added to `health_scale` at each appearance after the first.
    pub add_health: f32,
}

/// A group as one wave brings it.
#[derive(Clone, Copy, Debug)]
pub struct Batch {
    pub group: GroupId,
    pub count: u32,
    pub health_scale: f32,
}

impl Level {
    /// The listed wave of this number, from 1. Waves past the list hold recurring groups alone.
    pub fn wave(&self, number: u32) -> Option<&Wave> {
        self.waves.get(number.checked_sub(1)? as usize)
    }

    pub fn wave_delay(&self, number: u32) -> Delay {
        self.wave(number).map_or(Delay::DEFAULT, |wave| wave.delay)
    }

    pub fn wave_reward(&self, number: u32) -> u32 {
        self.wave(number).map_or(0, |wave| wave.reward)
    }

    /// The wave at which a night begins that is asked to begin at this one.
    pub fn nearest_wave(&self, number: u32) -> u32 {
        number.clamp(1, self.wave_count.unwrap_or(u32::MAX).max(1))
    }

    /// By group, the number of its wave, or of the first that it joins.
    pub fn waves_of_groups(&self) -> Vec<u32> {
        let listed =
            self.waves.iter().zip(1..).flat_map(|(wave, number)| wave.groups.iter().map(move |&it| (it, number)));
        let choices = listed.chain(self.recurring.iter().map(|it| (it.choice, it.first_wave)));
        choices.flat_map(|(choice, number)| choice.groups().map(move |_| number)).collect()
    }

    pub fn has_wave(&self, number: u32) -> bool {
        number >= 1 && self.wave_count.is_none_or(|count| number <= count)
    }

    /// Everything that a wave brings in the night of this seed: its own groups, then the recurring ones.
    pub fn drawn_batches(&self, number: u32, seed: u64) -> impl Iterator<Item = Batch> {
        self.batches_of(number, move |choice| [choice.draw(seed, number)])
    }

    /// The same where there is no seed, with the first group of each choice.
    pub fn batches(&self, number: u32) -> impl Iterator<Item = Batch> {
        self.batches_of(number, |choice| [choice.first])
    }

    /// Everything that it may bring, under any seed.
    pub fn possible_batches(&self, number: u32) -> impl Iterator<Item = Batch> {
        self.batches_of(number, Choice::groups)
    }

    fn batches_of<Groups: IntoIterator<Item = GroupId>>(
        &self,
        number: u32,
        pick: impl Fn(Choice) -> Groups + Copy,
    ) -> impl Iterator<Item = Batch> {
        let own = self.wave(number).into_iter().flat_map(|wave| &wave.groups).flat_map(move |&choice| pick(choice));
        let recurring = self.recurring.iter().flat_map(move |recurring| {
            pick(recurring.choice).into_iter().filter_map(move |id| recurring.batch(id, &self[id], number))
        });
        own.map(|group| Batch { group, count: self[group].count, health_scale: self[group].health_scale })
            .chain(recurring)
    }

    /// What killing the whole of a batch pays, before the difficulty and boons.
    pub fn batch_bounty(&self, batch: Batch) -> u64 {
        u64::from(batch.count) * u64::from(self[self[batch.group].kind].bounty)
    }

    /// How many actors a wave brings, and their health.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn wave_totals(&self, number: u32) -> (u64, f64) {
        self.batches(number).fold((0, 0.0), |(count, health), batch| {
            let each = self[self[batch.group].kind].max_health(batch.health_scale);
            (count + u64::from(batch.count), health + f64::from(batch.count) * f64::from(each))
        })
    }
}

impl Recurring {
    pub fn batch(&self, id: GroupId, group: &Group, wave: u32) -> Option<Batch> {
        let since = wave.checked_sub(self.first_wave)?;
        if since % self.every_waves != 0 || self.last_wave.is_some_and(|last| wave > last) {
            return None;
        }
        let appearance = since / self.every_waves;
        // The nudge keeps thirds and the like from rounding down.
        let count = (f64::from(group.count) + self.add * f64::from(appearance) + 1e-6) as u32;
        Some(Batch {
            group: id,
            count: count.min(self.max_count.unwrap_or(u32::MAX)),
            health_scale: group.health_scale + self.add_health * appearance as f32,
        })
    }
}
