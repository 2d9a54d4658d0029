//! The numbers that hold for a whole night.

use crate::content::limits::{BOON_CHOICES, REACH, SCALE, SECONDS, WAVES};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
pub struct Rules {
    /// Whether guns pass over a target that rounds already in the air will kill.
    pub save_shots: bool,
    /// Money for each second of a delay that the player skips.
    #[schemars(range(min = 0, max = SCALE))]
    pub early_bonus: f32,
    /// The share of what a tower cost that selling it returns.
    #[schemars(range(min = 0, max = 1))]
    pub refund: f32,
    /// Boons are offered after every this many waves; 0 is never.
    #[schemars(range(max = WAVES))]
    pub boon_every: u32,
    /// How many boons an offer holds.
    #[schemars(range(min = 1, max = BOON_CHOICES), extend("default" = 3))]
    pub boon_choices: u8,
    /// The most corpses kept; past it the oldest are recycled.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub corpses: u32,
    /// The most corpses that slide at once.
    #[schemars(range(max = 4096))]
    pub sliding_corpses: u32,
    /// Seconds without a hit before a wave's stragglers come hunting.
    #[schemars(range(min = 0, max = SECONDS))]
    pub stall: f32,
    /// How near the player must come for a hostage to follow.
    #[schemars(range(min = 0, max = REACH))]
    pub hostage_reach: f32,
    /// The share of the lives that a win must keep for its second star.
    #[schemars(range(min = 0, max = 1), extend("default" = 0.5))]
    pub second_star: f64,
    /// The share of the lives that a win must keep for its third star.
    #[schemars(range(min = 0, max = 1), extend("default" = 1))]
    pub third_star: f64,
    /// The share of their health that hostiles gain for each warden after the first.
    #[schemars(range(min = 0, max = 100), extend("default" = 0.35))]
    pub coop_health: f32,
    /// The share that bounties and rewards gain for each warden after the first.
    #[schemars(range(min = 0, max = 100), extend("default" = 0.1))]
    pub coop_money: f32,
    /// The share of its damage that one warden's hit does to another.
    #[schemars(range(min = 0, max = 1), extend("default" = 0.25))]
    pub friendly_fire: f32,
    /// How near a warden must stand to raise a fallen one.
    #[schemars(range(min = 0, max = REACH), extend("default" = 1.5))]
    pub raise_reach: f32,
    /// Seconds for which a warden must stand there.
    #[schemars(range(min = 0, max = SECONDS), extend("default" = 2))]
    pub raise_time: f32,
    /// The share of its health that a warden is raised with.
    #[schemars(range(min = 0.01, max = 1), extend("default" = 0.5))]
    pub raise_health: f32,
    /// Seconds after which a vote that nobody has objected to is passed.
    #[schemars(range(min = 0, max = 600), extend("default" = 5))]
    pub vote_time: f32,
    /// Seconds after which a warden who keeps the others waiting is given the first boon on offer.
    #[schemars(range(min = 1, max = 600), extend("default" = 20))]
    pub boon_time: f32,
    /// How far back the camera stands, as a multiple of the usual.
    #[schemars(range(min = 0.5, max = 2.5), extend("default" = 1))]
    pub camera_distance: f32,
}

#[derive(Deserialize, JsonSchema)]
pub struct Difficulty {
    /// Multiplies the health of hostiles.
    #[schemars(range(min = 0.01, max = 100), extend("default" = 1))]
    pub health: f32,
    /// Multiplies the damage that the controlled actor takes.
    #[schemars(range(min = 0, max = 100), extend("default" = 1))]
    pub harm: f32,
    /// Multiplies bounties and rewards.
    #[schemars(range(min = 0, max = 100), extend("default" = 1))]
    pub money: f32,
    /// Multiplies the level's lives.
    #[schemars(range(min = 0.01, max = 100), extend("default" = 1))]
    pub lives: f32,
}
