//! Lowers hints.

use crate::content::format;
use crate::content::level::{Hint, HintTrigger};

impl From<format::Hint> for Hint {
    fn from(file: format::Hint) -> Self {
        Self { text: file.text, wave: file.wave, until: file.until.map(Into::into) }
    }
}

impl From<format::HintTrigger> for HintTrigger {
    fn from(file: format::HintTrigger) -> Self {
        match file {
            format::HintTrigger::Move => Self::Move,
            format::HintTrigger::Fire => Self::Fire,
            format::HintTrigger::Dash => Self::Dash,
            format::HintTrigger::SwapWeapon => Self::SwapWeapon,
            format::HintTrigger::Build => Self::Build,
            format::HintTrigger::Upgrade => Self::Upgrade,
            format::HintTrigger::CallWave => Self::CallWave,
            format::HintTrigger::Rescue => Self::Rescue,
        }
    }
}
