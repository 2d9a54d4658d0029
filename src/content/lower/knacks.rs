//! Lowers the keys of a buff that change a rule.

use crate::content::format;
use crate::content::level::{Bans, Growth, Knacks, Overkill, Plights, Tally};

/// The bans go with a buff's numbers, which are summed.
pub fn knacks(file: format::Knacks) -> (Knacks, Bans) {
    let knacks = Knacks {
        against: file.against.map_or(Plights::empty(), Into::into),
        bonus: file.bonus,
        overkill: file.overkill.map(|it| Overkill { share: it.share, range: it.range }),
        bowls: file.bowls.map(Into::into),
        banks: file.banks,
        tether: file.tether,
        grows: file.grows.map(|it| Growth { with: it.with.into(), each: it.each, most: it.most }),
        choices: file.choices,
    };
    (knacks, file.forbids.into_iter().map(Bans::from).collect())
}

impl From<format::Plight> for Plights {
    fn from(file: format::Plight) -> Self {
        match file {
            format::Plight::Unhurt => Self::UNHURT,
            format::Plight::Wounded => Self::WOUNDED,
            format::Plight::Doomed => Self::DOOMED,
            format::Plight::Burning => Self::BURNING,
            format::Plight::Slowed => Self::SLOWED,
        }
    }
}

impl From<format::Tally> for Tally {
    fn from(file: format::Tally) -> Self {
        match file {
            format::Tally::Graveyard => Self::Graveyard,
            format::Tally::Mourners => Self::Mourners,
            format::Tally::Corpses => Self::Corpses,
            format::Tally::Towers => Self::Towers,
            format::Tally::Money => Self::Money,
        }
    }
}

impl From<format::Ban> for Bans {
    fn from(file: format::Ban) -> Self {
        match file {
            format::Ban::Firing => Self::FIRING,
            format::Ban::Regen => Self::REGEN,
            format::Ban::Selling => Self::SELLING,
            format::Ban::Claims => Self::CLAIMS,
            format::Ban::HoldingFire => Self::HOLDING_FIRE,
        }
    }
}
