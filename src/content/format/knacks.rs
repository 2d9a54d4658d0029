//! The keys of a buff that change a rule, and not a number.

use super::values::WeaponRef;
use crate::content::limits::{AMOUNT, LIST, REACH, TINY};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
pub struct Knacks {
    /// Limits `bonus`, `on_hit` and `on_kill` to foes who were in this state before the hit.
    pub against: Option<Plight>,
    /// Multiplies the damage of the holder's rounds and strikes as they land.
    #[schemars(range(min = 0, max = 100), extend("default" = 1))]
    pub bonus: f32,
    /// Makes the damage that a kill did not need leap on to the nearest foe.
    pub overkill: Option<Overkill>,
    /// Makes the holder's kills slide this weapon's `range`, and hit the foes in their way as its rounds would.
    pub bowls: Option<WeaponRef>,
    /// Seconds of firing that a gun saves up while it rests, and then spends in a rush.
    #[serde(default)]
    #[schemars(range(min = 0, max = 600))]
    pub banks: f32,
    /// A computer-aimed gun sleeps unless a warden is this near.
    #[schemars(range(min = 0, max = REACH))]
    pub tether: Option<f32>,
    /// Makes the numbers of a boon, a curse or a warden's trait count once for each so many of something.
    pub grows: Option<Growth>,
    /// What the holder may no longer do.
    #[serde(default)]
    #[schemars(length(max = LIST))]
    pub forbids: Vec<Ban>,
    /// Added to the boons in each of a warden's offers.
    #[serde(default)]
    #[schemars(range(min = -3, max = 3))]
    pub choices: i8,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Plight {
    Unhurt,
    Wounded,
    Doomed,
    Burning,
    Slowed,
}

#[derive(Deserialize, JsonSchema)]
pub struct Overkill {
    /// Multiplies what leaps from the first kill. Later leaps keep all of it at most.
    #[schemars(range(min = 0, max = 100), extend("default" = 1))]
    pub share: f32,
    /// The longest leap, from centre to centre.
    #[schemars(range(min = TINY, max = REACH), extend("default" = 3))]
    pub range: f32,
}

#[derive(Deserialize, JsonSchema)]
pub struct Growth {
    /// What is counted.
    pub with: Tally,
    /// How many of them make one step.
    #[schemars(range(min = 1, max = AMOUNT), extend("default" = 1))]
    pub each: u32,
    /// The most steps.
    #[schemars(range(min = 1, max = 1000), extend("default" = 10))]
    pub most: u32,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Tally {
    Graveyard,
    Mourners,
    Corpses,
    Towers,
    Money,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Ban {
    Firing,
    Regen,
    Selling,
    Claims,
    HoldingFire,
}
