//! The schedule: waves, their groups, and the groups that recur.

use super::{Drop, FactionId, GroupId, KindId, Level, RouteId, SpawnerId};
use crate::content::limits::*;
use crate::content::spelling::DelayValue;
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Debug)]
pub struct Wave {
    pub name: String,
    pub delay: Delay,
    pub reward: u32,
    pub groups: Vec<GroupId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(from = "DelayValue")]
#[schemars(with = "DelayValue")]
pub enum Delay {
    Seconds(f32),
    Call,
}

impl Delay {
    pub const DEFAULT: Self = Self::Seconds(5.0);
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Group {
    /// What is spawned.
    #[serde(rename = "actor")]
    pub kind: KindId,
    /// How many.
    #[schemars(range(max = COUNT), extend("default" = 1))]
    pub count: u32,
    /// The spawner at which they appear.
    pub from: SpawnerId,
    /// The route that they run. Without one, they hunt.
    pub route: Option<RouteId>,
    /// The end of the route that they head for; by default, the one farther from their spawner.
    pub toward: Option<End>,
    /// Seconds before the first spawn, from the start of the wave or from `wait_for`.
    #[serde(default)]
    #[schemars(range(min = 0, max = SECONDS))]
    pub after: f32,
    /// Seconds between spawns; 0 is all at once.
    #[schemars(range(min = 0, max = SECONDS), extend("default" = 1))]
    pub every: f32,
    /// How many appear at each spawn.
    #[schemars(range(min = 1, max = COUNT), extend("default" = 1))]
    pub burst: u32,
    /// Spawning waits while this many of the group are alive.
    #[schemars(range(min = 1, max = COUNT))]
    pub max_alive: Option<u32>,
    /// A group that is not in the wave counts as spawned and cleared.
    #[serde(skip)]
    pub wait_for: Option<WaitFor>,
    /// Whether it stops spawning once every other group of its wave is gone, and never holds the wave open.
    #[serde(default)]
    pub support: bool,
    /// Multiplies the actor's health.
    #[schemars(range(min = TINY, max = SCALE), extend("default" = 1))]
    pub health_scale: f32,
    /// Multiplies the actor's speed.
    #[schemars(range(min = TINY, max = 100), extend("default" = 1))]
    pub speed_scale: f32,
    /// Replaces the actor's faction.
    pub faction: Option<FactionId>,
    /// Replaces the actor's drops.
    #[schemars(length(max = LIST))]
    pub drops: Option<Vec<Drop>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum End {
    Start,
    End,
}

#[derive(Clone, Copy, Debug)]
pub enum WaitFor {
    Spawned(GroupId),
    Cleared(GroupId),
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Recurring {
    #[serde(skip)]
    pub group: GroupId,
    /// The first wave that it joins.
    #[schemars(range(min = 1, max = AMOUNT), extend("default" = 1))]
    pub first_wave: u32,
    /// The last wave that it may join.
    #[schemars(range(min = 1, max = AMOUNT))]
    pub last_wave: Option<u32>,
    /// It joins one wave in this many.
    #[schemars(range(min = 1, max = AMOUNT), extend("default" = 1))]
    pub every_waves: u32,
    /// Added to `count` at each appearance after the first; the sum is rounded down.
    #[serde(default)]
    #[schemars(range(min = 0, max = COUNT))]
    pub add: f64,
    /// The most that it brings to one wave.
    #[schemars(range(max = COUNT))]
    pub max_count: Option<u32>,
    /// Added to `health_scale` at each appearance after the first.
    #[serde(default)]
    #[schemars(range(min = 0, max = SCALE))]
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

    pub fn has_wave(&self, number: u32) -> bool {
        number >= 1 && self.wave_count.is_none_or(|count| number <= count)
    }

    /// Everything that a wave brings: its own groups, then the recurring ones.
    pub fn batches(&self, number: u32) -> impl Iterator<Item = Batch> {
        let own = self.wave(number).into_iter().flat_map(|wave| &wave.groups);
        own.map(|&group| Batch { group, count: self[group].count, health_scale: self[group].health_scale })
            .chain(self.recurring.iter().filter_map(move |recurring| recurring.batch(&self[recurring.group], number)))
    }

    /// How many actors a wave brings, and their health.
    pub fn wave_totals(&self, number: u32) -> (u64, f64) {
        self.batches(number).fold((0, 0.0), |(count, health), batch| {
            let each = self[self[batch.group].kind].health.as_ref().map_or(0.0, |it| it.max * batch.health_scale);
            (count + u64::from(batch.count), health + f64::from(batch.count) * f64::from(each))
        })
    }
}

impl Recurring {
    pub fn batch(&self, group: &Group, wave: u32) -> Option<Batch> {
        let since = wave.checked_sub(self.first_wave)?;
        if since % self.every_waves != 0 || self.last_wave.is_some_and(|last| wave > last) {
            return None;
        }
        let appearance = since / self.every_waves;
        // The nudge keeps thirds and the like from rounding down.
        let count = (f64::from(group.count) + self.add * f64::from(appearance) + 1e-6) as u32;
        Some(Batch {
            group: self.group,
            count: count.min(self.max_count.unwrap_or(u32::MAX)),
            health_scale: group.health_scale + self.add_health * appearance as f32,
        })
    }
}
