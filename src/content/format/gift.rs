//! What a pickup, a boon or an action hands to a warden.

use super::values::{BuffRef, WeaponRef};
use crate::content::limits::{AMOUNT, SECONDS, TINY};
use schemars::JsonSchema;
use serde::Deserialize;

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
    /// A boon to hold from then on.
    pub boon: Option<BuffRef>,
    /// A buff that lasts for `seconds`.
    pub buff: Option<BuffRef>,
    /// How long the buff lasts.
    #[schemars(range(min = TINY, max = SECONDS), extend("default" = 10))]
    pub seconds: f32,
}
