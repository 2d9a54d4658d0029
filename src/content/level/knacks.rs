//! The parts of a buff that change a rule, and not a number.

use super::WeaponId;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Knacks {
    /// What a foe must be for `bonus` to count, and for the reactions to a hit or a kill. Empty is anything.
    pub against: Plights,
    /// Multiplies the damage of a round or a strike as it lands.
    pub bonus: f32,
    pub overkill: Option<Overkill>,
    /// What the corpses of its holder's kills hit with.
    pub bowls: Option<WeaponId>,
    /// Seconds of firing that a gun saves up while it rests.
    pub banks: f32,
    /// A computer-aimed gun sleeps unless a warden is this near.
    pub tether: Option<f32>,
    pub grows: Option<Growth>,
    /// Added to the boons in an offer.
    pub choices: i8,
}

impl Knacks {
    pub const NONE: Self = Self {
        against: Plights::empty(),
        bonus: 1.0,
        overkill: None,
        bowls: None,
        banks: 0.0,
        tether: None,
        grows: None,
        choices: 0,
    };
}

/// The damage that a kill did not need leaps on to the nearest foe.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overkill {
    pub share: f32,
    pub range: f32,
}

/// A buff's numbers count once for `each` so many of something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Growth {
    pub with: Tally,
    pub each: u32,
    pub most: u32,
}

impl Growth {
    pub fn steps(self, tally: u32) -> u32 {
        (tally / self.each).min(self.most)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tally {
    /// Its plots that are taken.
    Graveyard,
    /// Those who follow, and those who have been saved tonight.
    Mourners,
    /// Those that lie near the warden.
    Corpses,
    /// Those with a gun.
    Towers,
    Money,
}

bitflags::bitflags! {
    /// The states that a foe is in as a hit lands.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Plights: u8 {
        const UNHURT = 1;
        /// Has less than half of its health.
        const WOUNDED = 1 << 1;
        const DOOMED = 1 << 2;
        const BURNING = 1 << 3;
        const SLOWED = 1 << 4;
    }

    /// What the holder of a buff may no longer do.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Bans: u8 {
        /// With a computer-aimed gun.
        const FIRING = 1;
        const REGEN = 1 << 1;
        /// Being sold.
        const SELLING = 1 << 2;
        const CLAIMS = 1 << 3;
        /// For its own faction. It still does for the others that it protects.
        const HOLDING_FIRE = 1 << 4;
    }
}
