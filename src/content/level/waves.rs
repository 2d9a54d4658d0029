//! The schedule: waves, their groups, and the groups that recur.

use super::{Drop, FactionId, GroupId, KindId, Level, RouteId, SpawnerId};

#[derive(Clone, Debug)]
pub struct Wave {
    pub name: String,
    pub delay: Delay,
    pub reward: u32,
    pub groups: Vec<GroupId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Delay {
    Seconds(f32),
    Call,
}

impl Delay {
    pub const DEFAULT: Self = Self::Seconds(5.0);
}

#[derive(Clone, Debug)]
pub struct Group {
    pub kind: KindId,
    pub count: u32,
    pub from: SpawnerId,
    pub route: Option<RouteId>,
    pub toward: Option<End>,
    pub after: f32,
    pub every: f32,
    pub burst: u32,
    pub max_alive: Option<u32>,
    /// A group that is not in the wave counts as spawned and cleared.
    pub wait_for: Option<WaitFor>,
    pub support: bool,
    pub health_scale: f32,
    pub speed_scale: f32,
    pub faction: Option<FactionId>,
    pub drops: Option<Vec<Drop>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum End {
    Start,
    End,
}

#[derive(Clone, Copy, Debug)]
pub enum WaitFor {
    Spawned(GroupId),
    Cleared(GroupId),
}

#[derive(Clone, Debug)]
pub struct Recurring {
    pub group: GroupId,
    pub first_wave: u32,
    pub last_wave: Option<u32>,
    pub every_waves: u32,
    pub add: f64,
    pub max_count: Option<u32>,
    /// Added to `health_scale` at each appearance (0).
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
}

impl Recurring {
    fn batch(&self, group: &Group, wave: u32) -> Option<Batch> {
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
