//! How far the level's own story has got: its gates, flags and triggers. It is empty for a level that has none.

use crate::content::{Action, Condition, Level, LineId};
use crate::sim::storage::{hash_fields, hash_with_std};
use crate::sim::time::Tick;

#[derive(Clone, Default)]
pub struct Script {
    /// By `GateId`.
    pub gates: Vec<GateState>,
    /// By `FlagId`.
    pub flags: Vec<bool>,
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
    pub fired_at: Option<Tick>,
}

#[derive(Clone, Copy, Hash)]
pub struct Ending {
    pub wins: bool,
    pub line: LineId,
}

hash_fields!(Script { gates, flags, fallen, triggers, ending });
hash_with_std!(GateState, TriggerState, Ending);

impl Script {
    /// A night that begins at a later wave has the gates and flags that the starts and ends of those before would leave.
    pub(in crate::sim) fn new(level: &Level, first_wave: u32) -> Self {
        let mut script = Self {
            gates: level.gates.iter().map(|gate| GateState { is_open: gate.starts_open, moved_at: 0 }).collect(),
            flags: vec![false; level.flags.len()],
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
            script.triggers[index] = TriggerState { is_true: u16::MAX, has_been_true: u16::MAX, fired_at: Some(0) };
            for action in &level.triggers[index].actions {
                match *action {
                    Action::Gate { gate, opens } => script.gates[gate.index()].is_open = opens,
                    Action::Flag { flag, sets } => script.flags[flag.index()] = sets,
                    _ => {}
                }
            }
        }
        script
    }
}
