//! Lowers waves and their groups.

use super::unchecked::{UncheckedChoice, UncheckedGroup, UncheckedRecurring, UncheckedWave, WaitForName};
use super::values::{list, names, parts};
use crate::content::format;
use crate::content::level::{Choice, Delay, End, Group, Recurring};

impl From<format::Wave> for UncheckedWave {
    fn from(file: format::Wave) -> Self {
        Self {
            name: file.name,
            delay: file.delay.into(),
            reward: file.reward,
            lasts: file.lasts,
            goal: file.goal,
            groups: parts(file.groups),
        }
    }
}

impl From<format::Delay> for Delay {
    fn from(file: format::Delay) -> Self {
        match file {
            format::Delay::Seconds(seconds) => Self::Seconds(seconds),
            format::Delay::Call(format::Call::Call) => Self::Call,
        }
    }
}

impl From<format::WaveEntry> for UncheckedChoice {
    fn from(file: format::WaveEntry) -> Self {
        match file {
            format::WaveEntry::Group(group) => Self(vec![group.into()]),
            format::WaveEntry::Drawn(drawn) => Self(list(drawn.one_of)),
        }
    }
}

impl From<format::WaveGroup> for UncheckedGroup {
    fn from(file: format::WaveGroup) -> Self {
        Self { group: file.group.into(), name: file.name, wait_for: file.wait_for.map(Into::into) }
    }
}

impl From<format::Group> for Group {
    fn from(file: format::Group) -> Self {
        Self {
            kind: file.actor.into(),
            count: file.count,
            from: file.from.into(),
            routes: names(file.route),
            toward: file.toward.map(Into::into),
            after: file.after,
            every: file.every,
            burst: file.burst,
            max_alive: file.max_alive,
            wait_for: None,
            support: file.support,
            health_scale: file.health_scale,
            speed_scale: file.speed_scale,
            faction: file.faction.map(Into::into),
            drops: file.drops.map(list),
            choice: Choice::default(),
        }
    }
}

impl From<format::End> for End {
    fn from(file: format::End) -> Self {
        match file {
            format::End::Start => Self::Start,
            format::End::End => Self::End,
        }
    }
}

impl From<format::WaitFor> for WaitForName {
    fn from(file: format::WaitFor) -> Self {
        match file {
            format::WaitFor::Spawned { spawned } => Self::Spawned(spawned),
            format::WaitFor::Cleared { cleared } => Self::Cleared(cleared),
        }
    }
}

impl From<format::RecurringEntry> for UncheckedRecurring {
    fn from(file: format::RecurringEntry) -> Self {
        let (entry, recurring) = match file {
            format::RecurringEntry::Group(it) => (format::WaveEntry::Group(it.group), it.recurring),
            format::RecurringEntry::Drawn(it) => (format::WaveEntry::Drawn(it.groups), it.recurring),
        };
        Self { choice: entry.into(), recurring: recurring.into() }
    }
}

impl From<format::Recurring> for Recurring {
    fn from(file: format::Recurring) -> Self {
        Self {
            choice: Choice::default(),
            first_wave: file.first_wave,
            last_wave: file.last_wave,
            every_waves: file.every_waves,
            add: file.add,
            max_count: file.max_count,
            add_health: file.add_health,
        }
    }
}

/// `None` is endless.
pub fn wave_count(file: Option<format::WaveCount>, listed: usize) -> Option<u32> {
    match file {
        None => Some(listed as u32),
        Some(format::WaveCount::Finite(count)) => Some(count),
        Some(format::WaveCount::Endless(format::Endless::Endless)) => None,
    }
}
