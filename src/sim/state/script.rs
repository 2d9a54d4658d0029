//! How far the level's own story has got: its gates, flags and triggers. It is empty for a level that has none.

use crate::content::{Action, Condition, FlagId, Level, LineId};
use crate::sim::storage::{hash_fields, hash_with_std};
use crate::sim::time::Tick;

#[derive(Clone, Default)]
pub struct Script {
    /// By `GateId`.
    pub gates: Vec<GateState>,
    /// By `FlagId`: 0 while it is not set, and otherwise `flags_set` as it was then.
    flags: Vec<u64>,
    /// It tells a trigger that a flag has been cleared and set again since it last looked.
    pub flags_set: u64,
    /// By entry of the level's `place`, whether that actor has been killed.
    pub fallen: Vec<bool>,
    pub triggers: Vec<TriggerState>,
    /// What a `win` or a `lose` has said.
    pub ending: Option<Ending>,
}

#[derive(Clone, Copy, Hash)]
pub struct GateState {
    pub is_open: bool,
    /// The clock when it last opened or shut; 0 if it has not.
    pub moved_at: Tick,
}

/// Each mask has a bit for each of its conditions.
#[derive(Clone, Copy, Default, Hash)]
pub struct TriggerState {
    /// When it last looked.
    pub is_true: u16,
    pub has_been_true: u16,
    pub flags_seen: u64,
    pub fired_at: Option<Tick>,
}

#[derive(Clone, Copy, Hash)]
pub struct Ending {
    pub wins: bool,
    pub line: LineId,
}

hash_fields!(Script { gates, flags, flags_set, fallen, triggers, ending });
hash_with_std!(GateState, TriggerState, Ending);

impl Script {
    /// How many times flags had been set once this one was; `None` while it is not.
    pub fn flag(&self, flag: FlagId) -> Option<u64> {
        Some(self.flags[flag.index()]).filter(|&count| count > 0)
    }

    pub(in crate::sim) fn set_flag(&mut self, flag: FlagId, sets: bool) {
        if sets != self.flag(flag).is_some() {
            self.flags_set += u64::from(sets);
            self.flags[flag.index()] = if sets { self.flags_set } else { 0 };
        }
    }

    /// A night that begins at a later wave has the gates and flags that the starts and ends of those before would leave.
    pub(in crate::sim) fn new(level: &Level, first_wave: u32) -> Self {
        let mut script = Self {
            gates: level.gates.iter().map(|gate| GateState { is_open: gate.starts_open, moved_at: 0 }).collect(),
            flags: vec![0; level.flags.len()],
            flags_set: 0,
            fallen: vec![false; if level.triggers.is_empty() { 0 } else { level.place.len() }],
            triggers: vec![TriggerState::default(); level.triggers.len()],
            ending: None,
        };
        let first_wave = level.nearest_wave(first_wave);
        let moment = |condition: &Condition| match *condition {
            Condition::WaveStart(wave) if wave < first_wave => Some(2 * wave),
            Condition::WaveEnd(wave) if wave < first_wave => Some(2 * wave + 1),
            _ => None,
        };
        let last_moment = |when: &[Condition]| when.iter().try_fold(0, |last, it| Some(moment(it)?.max(last)));
        let mut past: Vec<_> =
            level.triggers.iter().enumerate().filter_map(|(index, it)| Some((last_moment(&it.when)?, index))).collect();
        past.sort_unstable();
        for (_, index) in past {
            script.triggers[index] =
                TriggerState { is_true: u16::MAX, has_been_true: u16::MAX, flags_seen: 0, fired_at: Some(0) };
            for action in &level.triggers[index].actions {
                match *action {
                    Action::Gate { gate, opens } => script.gates[gate.index()].is_open = opens,
                    Action::Flag { flag, sets } => script.set_flag(flag, sets),
                    _ => {}
                }
            }
        }
        script
    }
}
