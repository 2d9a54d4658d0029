//! What makes an actor stronger: pickups, and the buffs behind power-ups, auras and boons.

use super::{BuffId, Look, WeaponId};

#[derive(Clone, Debug)]
pub struct Pickup {
    pub name: String,
    pub look: Look,
    pub gives: Gift,
    /// Seconds on the ground (30).
    pub lasts: f32,
}

/// Every field is optional in the file.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gift {
    /// Refills of every gun carried.
    pub ammo: f32,
    pub health: f32,
    pub money: u32,
    pub lives: u32,
    pub weapon: Option<WeaponId>,
    pub buff: Option<BuffId>,
    /// How long the buff lasts (10).
    pub seconds: f32,
}

#[derive(Clone, Debug)]
pub struct Buff {
    pub name: String,
    pub look: Look,
    /// Its fields stand directly in the buff's object in the file.
    pub boost: Boost,
    pub boon: Option<Boon>,
}

/// Makes a buff a choice between waves, kept for the rest of the night.
#[derive(Clone, Copy, Debug)]
pub struct Boon {
    /// `for` in the file (`warden`).
    pub holder: Holder,
    /// Given once, when it is chosen.
    pub gives: Gift,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    /// The controlled actor.
    Warden,
    /// Every actor of the player's faction that has `build`.
    Towers,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Boost {
    /// Multipliers (1).
    pub damage: f32,
    pub rate: f32,
    pub range: f32,
    pub speed: f32,
    pub dash_rate: f32,
    pub magnet: f32,
    pub bounty: f32,
    /// Sums (0).
    pub armor: f32,
    pub regen: f32,
    pub pierce: u16,
}

impl Boost {
    pub const NONE: Self = Self {
        damage: 1.0,
        rate: 1.0,
        range: 1.0,
        speed: 1.0,
        dash_rate: 1.0,
        magnet: 1.0,
        bounty: 1.0,
        armor: 0.0,
        regen: 0.0,
        pierce: 0,
    };

    /// Both at once. The products are bounded, since an endless night stacks boons for ever.
    pub fn and(self, other: Self) -> Self {
        let times = |a: f32, b: f32| (a * b).clamp(0.01, 100.0);
        Self {
            damage: times(self.damage, other.damage),
            rate: times(self.rate, other.rate),
            range: times(self.range, other.range),
            speed: times(self.speed, other.speed),
            dash_rate: times(self.dash_rate, other.dash_rate),
            magnet: times(self.magnet, other.magnet),
            bounty: times(self.bounty, other.bounty),
            armor: self.armor + other.armor,
            regen: self.regen + other.regen,
            pierce: self.pierce.saturating_add(other.pierce),
        }
    }
}
