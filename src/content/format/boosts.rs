//! Pickups, and the buffs behind power-ups, auras and boons.

use super::actions::Action;
use super::gift::Gift;
use super::knacks::Knacks;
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
    #[serde(flatten)]
    pub knacks: Knacks,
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
    /// Actions that the holder takes on being killed.
    #[serde(default)]
    #[schemars(length(max = LIST))]
    pub on_death: Vec<Action>,
    /// Actions that a tower takes as it begins to hold fire for a friend.
    #[serde(default)]
    #[schemars(length(max = LIST))]
    pub on_hold: Vec<Action>,
    /// Actions that a warden takes as each wave starts.
    #[serde(default)]
    #[schemars(length(max = LIST))]
    pub on_wave: Vec<Action>,
    /// Actions that a warden takes for each hostage saved, where it was saved.
    #[serde(default)]
    #[schemars(length(max = LIST))]
    pub on_rescue: Vec<Action>,
    /// Actions that a warden takes for each escape that costs a life, where it happened.
    #[serde(default)]
    #[schemars(length(max = LIST))]
    pub on_escape: Vec<Action>,
    /// How likely those actions are each time, from 0 to 1.
    #[schemars(range(min = 0, max = 1), extend("default" = 1))]
    pub chance: f32,
    /// Makes the buff a choice between waves, kept for the rest of the night.
    pub boon: Option<Boon>,
    /// Makes the buff a rung of the ladder of curses, held all night.
    pub curse: Option<Curse>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Curse {
    /// It comes with this rung, and with every higher one.
    #[schemars(range(min = 1, max = 100))]
    pub rung: u8,
    /// Who gets it: the wardens, the towers or every hostile.
    #[serde(rename = "for")]
    #[schemars(extend("default" = "warden"))]
    pub holder: Holder,
}

#[derive(Deserialize, JsonSchema)]
pub struct Boon {
    /// Who gets it: the controlled actor, every actor of the player's faction that has `build`, or every hostile.
    #[serde(rename = "for")]
    #[schemars(extend("default" = "warden"))]
    pub holder: Holder,
    /// Given once, when it is chosen.
    #[schemars(extend("default" = {}))]
    pub gives: Gift,
    /// The boons that the player must hold before this one is offered.
    pub needs: Option<OneOrMore<BuffRef, LIST>>,
    /// It is drawn this many times less often than a common boon.
    #[schemars(range(min = 0.1, max = 100), extend("default" = 1))]
    pub rarity: f32,
    /// It is no longer offered to one who holds it this many times.
    #[schemars(range(min = 1, max = 1000))]
    pub most: Option<u16>,
    /// Whether it is offered only by a level that asks for it in `boons`.
    #[serde(default)]
    pub extra: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Holder {
    Warden,
    Towers,
    Hostiles,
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
    /// Multiplies damage taken.
    #[schemars(range(min = 0.01, max = 100), extend("default" = 1))]
    pub harm: f32,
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
