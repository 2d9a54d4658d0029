//! Pickups, and the buffs behind power-ups, auras and boons.

use super::look::Look;
use super::values::{BuffRef, WeaponRef};
use crate::content::limits::{AMOUNT, SECONDS, TINY};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
pub struct Pickup {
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

#[derive(Deserialize, JsonSchema)]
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
    pub weapon: Option<WeaponRef>,
    /// A buff that lasts for `seconds`.
    pub buff: Option<BuffRef>,
    /// How long the buff lasts.
    #[schemars(range(min = TINY, max = SECONDS), extend("default" = 10))]
    pub seconds: f32,
}

#[derive(Deserialize, JsonSchema)]
pub struct Buff {
    /// How it is shown.
    #[schemars(extend("default" = {}))]
    pub look: Look,
    #[serde(flatten)]
    pub boost: Boost,
    /// Makes the buff a choice between waves, kept for the rest of the night.
    pub boon: Option<Boon>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Boon {
    /// Who gets it: the controlled actor, or every actor of the player's faction that has `build`.
    #[serde(rename = "for")]
    #[schemars(extend("default" = "warden"))]
    pub holder: Holder,
    /// Given once, when it is chosen.
    #[schemars(extend("default" = {}))]
    pub gives: Gift,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Holder {
    Warden,
    Towers,
}

#[derive(Deserialize, JsonSchema)]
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
