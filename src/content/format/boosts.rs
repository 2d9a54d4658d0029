//! Pickups, and the buffs behind power-ups, auras and boons.

use super::actions::Action;
use super::gift::Gift;
use super::look::Look;
use super::values::{BuffRef, OneOrMore};
use super::weapons::Adds;
use crate::content::limits::{AMOUNT, LIST, SECONDS, TINY};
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
pub struct Buff {
    /// How it is shown.
    #[schemars(extend("default" = {}))]
    pub look: Look,
    #[serde(flatten)]
    pub boost: Boost,
    /// Keys of a weapon that the holder's rounds have as well as their own.
    pub adds: Option<Adds>,
    /// Actions that the holder takes on hurting a foe. A `blast`, `spawn` or `sound` happens where the foe is.
    #[serde(default)]
    #[schemars(length(max = LIST))]
    pub on_hit: Vec<Action>,
    /// Actions that the holder takes on killing a foe. A `blast`, `spawn` or `sound` happens where the foe was.
    #[serde(default)]
    #[schemars(length(max = LIST))]
    pub on_kill: Vec<Action>,
    /// Actions that the holder takes as it dashes or charges.
    #[serde(default)]
    #[schemars(length(max = LIST))]
    pub on_dash: Vec<Action>,
    /// Actions that the holder takes on being hurt, if it lives.
    #[serde(default)]
    #[schemars(length(max = LIST))]
    pub on_hurt: Vec<Action>,
    /// How likely those actions are each time, from 0 to 1.
    #[schemars(range(min = 0, max = 1), extend("default" = 1))]
    pub chance: f32,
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
    /// The boons that the player must hold before this one is offered.
    pub needs: Option<OneOrMore<BuffRef, LIST>>,
    /// It is drawn this many times less often than a common boon.
    #[schemars(range(min = 1, max = 100), extend("default" = 1))]
    pub rarity: f32,
    /// Whether it is offered only by a level that asks for it in `boons`.
    #[serde(default)]
    pub extra: bool,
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
