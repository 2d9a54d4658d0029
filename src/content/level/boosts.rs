//! What makes an actor stronger: pickups, and the buffs behind power-ups, auras and boons.

use super::{BuffId, Look, WeaponId};
use crate::content::limits::*;
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Pickup {
    #[serde(skip)]
    pub name: String,
    /// How it is shown.
    #[schemars(extend("default" = {}))]
    pub look: Look,
    /// What it gives to the warden.
    #[schemars(extend("default" = {}))]
    pub gives: Gift,
    /// Seconds on the ground.
    #[schemars(range(min = TINY, max = SECONDS), extend("default" = 30))]
    pub lasts: f32,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub struct Gift {
    /// Refills of every gun carried.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1000))]
    pub ammo: f32,
    /// Health restored.
    #[serde(default)]
    #[schemars(range(min = 0, max = AMOUNT))]
    pub health: f32,
    /// Money paid.
    #[serde(default)]
    #[schemars(range(max = AMOUNT))]
    pub money: u32,
    /// Lives added.
    #[serde(default)]
    #[schemars(range(max = AMOUNT))]
    pub lives: u32,
    /// A weapon to carry from then on.
    pub weapon: Option<WeaponId>,
    /// A buff that lasts for `seconds`.
    pub buff: Option<BuffId>,
    /// How long the buff lasts.
    #[schemars(range(min = TINY, max = SECONDS), extend("default" = 10))]
    pub seconds: f32,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Buff {
    #[serde(skip)]
    pub name: String,
    /// How it is shown.
    #[schemars(extend("default" = {}))]
    pub look: Look,
    #[serde(flatten)]
    pub boost: Boost,
    /// Makes the buff a choice between waves, kept for the rest of the night.
    pub boon: Option<Boon>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Boon {
    /// Who gets it: the controlled actor, or every actor of the player's faction that has `build`.
    #[serde(rename = "for")]
    #[schemars(extend("default" = "warden"))]
    pub holder: Holder,
    /// Given once, when it is chosen.
    #[schemars(extend("default" = {}))]
    pub gives: Gift,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Holder {
    Warden,
    Towers,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Boost {
    /// Multiplies damage dealt.
    #[schemars(range(min = 0.01, max = 100), extend("default" = 1))]
    pub damage: f32,
    /// Multiplies the rate of fire.
    #[schemars(range(min = 0.01, max = 100), extend("default" = 1))]
    pub rate: f32,
    /// Multiplies a gun's range.
    #[schemars(range(min = 0.01, max = 100), extend("default" = 1))]
    pub range: f32,
    /// Multiplies walking speed.
    #[schemars(range(min = 0.01, max = 100), extend("default" = 1))]
    pub speed: f32,
    /// Multiplies how often a dash is ready.
    #[schemars(range(min = 0.01, max = 100), extend("default" = 1))]
    pub dash_rate: f32,
    /// Multiplies the distance from which pickups are drawn.
    #[schemars(range(min = 0.01, max = 100), extend("default" = 1))]
    pub magnet: f32,
    /// Multiplies bounties.
    #[schemars(range(min = 0.01, max = 100), extend("default" = 1))]
    pub bounty: f32,
    /// Added to armour.
    #[serde(default)]
    #[schemars(range(min = 0, max = AMOUNT))]
    pub armor: f32,
    /// Added to the health regained each second.
    #[serde(default)]
    #[schemars(range(min = 0, max = AMOUNT))]
    pub regen: f32,
    /// Added to the bodies that a round passes through.
    #[serde(default)]
    #[schemars(range(max = 1000))]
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
