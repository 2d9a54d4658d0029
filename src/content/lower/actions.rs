//! Lowers actions.

use crate::content::format;
use crate::content::level::Action;

impl From<format::Action> for Action {
    fn from(file: format::Action) -> Self {
        match file {
            format::Action::Enable { enable } => Self::Enable(enable.into()),
            format::Action::Disable { disable } => Self::Disable(disable.into()),
            format::Action::Sound { sound } => Self::Sound(sound.into()),
            format::Action::Call { call } => Self::Call(call),
            format::Action::Spawn { spawn, count } => Self::Spawn { kind: spawn.into(), count },
            format::Action::Heal { heal, radius } => Self::Heal { amount: heal, radius },
            format::Action::Blast { blast } => Self::Blast(blast.into()),
            format::Action::Volley { volley } => Self::Volley(volley.into()),
            format::Action::Charge { charge, seconds } => Self::Charge { speed: charge, seconds },
            format::Action::Die { .. } => Self::Die,
        }
    }
}
