//! Lowers actions. An action that runs is a few bytes to copy, so its words go in a list of their own.

use crate::content::format;
use crate::content::level::{Action, LineId};

#[derive(Default)]
pub struct Lines(pub Vec<String>);

impl Lines {
    fn add(&mut self, line: String) -> LineId {
        self.0.push(line);
        LineId(self.0.len() as u32 - 1)
    }
}

pub fn actions(file: Vec<format::Action>, lines: &mut Lines) -> Vec<Action> {
    file.into_iter().map(|file| action(file, lines)).collect()
}

fn action(file: format::Action, lines: &mut Lines) -> Action {
    match file {
        format::Action::Enable { enable } => Action::Enable(enable.into()),
        format::Action::Disable { disable } => Action::Disable(disable.into()),
        format::Action::Sound { sound } => Action::Sound(sound.into()),
        format::Action::Call { call } => Action::Call(call),
        format::Action::Spawn { spawn, count, at, route } => {
            Action::Spawn { kind: spawn.into(), count, at: at.map(Into::into), route: route.map(Into::into) }
        }
        format::Action::Heal { heal, radius } => Action::Heal { amount: heal, radius },
        format::Action::Blast { blast } => Action::Blast(blast.into()),
        format::Action::Volley { volley } => Action::Volley(volley.into()),
        format::Action::Charge { charge, seconds } => Action::Charge { speed: charge, seconds },
        format::Action::Die { .. } => Action::Die,
        format::Action::Teleport { teleport } => Action::Teleport(teleport),
        format::Action::Buff { buff, seconds, radius } => Action::Buff { buff: buff.into(), seconds, radius },
        format::Action::Afflict { afflict, seconds, radius } => {
            Action::Afflict { buff: afflict.into(), seconds, radius }
        }
        format::Action::Raise { raise, count, radius } => Action::Raise { kind: raise.into(), count, radius },
        format::Action::Burst { burst, count, radius } => Action::Burst { weapon: burst.into(), count, radius },
        format::Action::Say { say, by } => Action::Say { line: lines.add(say), by: by.map(Into::into) },
        format::Action::Open { open } => Action::Gate { gate: open.into(), opens: true },
        format::Action::Shut { shut } => Action::Gate { gate: shut.into(), opens: false },
        format::Action::Set { set } => Action::Flag { flag: set.into(), sets: true },
        format::Action::Unset { unset } => Action::Flag { flag: unset.into(), sets: false },
        format::Action::Give { give } => Action::Give(give.into()),
        format::Action::Win { win } => Action::End { wins: true, line: lines.add(win) },
        format::Action::Lose { lose } => Action::End { wins: false, line: lines.add(lose) },
    }
}
