//! Lowers triggers.

use super::actions::{Lines, actions};
use super::unchecked::{UncheckedCondition, UncheckedTrigger};
use super::values::list;
use crate::content::format;
use crate::content::level::Condition;

pub fn trigger(file: format::Trigger, lines: &mut Lines) -> UncheckedTrigger {
    let when = match file.when {
        format::When::One(condition) => vec![condition.into()],
        format::When::All { all } => list(all),
    };
    UncheckedTrigger { when, actions: actions(file.actions, lines), repeats: file.repeat }
}

impl From<format::Condition> for UncheckedCondition {
    fn from(file: format::Condition) -> Self {
        Self::Whole(match file {
            format::Condition::Time { time } => Condition::Time(time),
            format::Condition::WaveStart { wave_start } => Condition::WaveStart(wave_start),
            format::Condition::WaveEnd { wave_end } => Condition::WaveEnd(wave_end),
            format::Condition::Enter { enter, faction } => Condition::Enter(enter.into(), faction.map(Into::into)),
            format::Condition::Flag { flag } => Condition::Flag(flag.into()),
            format::Condition::Dead { dead } => return Self::Dead(dead),
            format::Condition::Cleared { cleared } => return Self::Cleared(cleared),
        })
    }
}
