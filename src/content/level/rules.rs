//! The numbers that hold for a whole night.

#[derive(Clone, Debug)]
pub struct Rules {
    /// Whether guns pass over a target that rounds already in the air will kill.
    pub save_shots: bool,
    /// Money for each second of a delay that the player skips.
    pub early_bonus: f32,
    /// The share of what a tower cost that selling it returns.
    pub refund: f32,
    /// Boons are offered after every this many waves; 0 is never.
    pub boon_every: u32,
    /// How many boons an offer holds.
    pub boon_choices: u8,
    pub corpses: u32,
    pub sliding_corpses: u32,
    /// Seconds without a hit before a wave's stragglers come hunting.
    pub stall: f32,
    /// How near the player must come for a hostage to follow.
    pub hostage_reach: f32,
    /// The share of the lives to keep for each star after the first. In `f32`, 0.1 would ask for more than 1 in 10.
    pub star_shares: [f64; 2],
    pub coop: CoopRules,
    /// How far back the camera stands, as a multiple of the usual.
    pub camera_distance: f32,
}

/// None of these matters to one warden alone.
#[derive(Clone, Debug)]
pub struct CoopRules {
    /// The shares that hostiles' health and the money earned gain for each warden after the first.
    pub health: f32,
    pub money: f32,
    /// The share of its damage that one warden's hit does to another.
    pub friendly_fire: f32,
    pub raise_reach: f32,
    pub raise_time: f32,
    /// The share of its health that a warden is raised with.
    pub raise_health: f32,
    /// Seconds that a player has to answer.
    pub vote_time: f32,
    pub boon_time: f32,
}

impl Rules {
    /// For a win that keeps `left` of `whole` lives.
    pub fn stars(&self, left: u32, whole: u32) -> u8 {
        let kept = f64::from(left) / f64::from(whole);
        1 + self.star_shares.iter().filter(|&&share| kept >= share).count() as u8
    }
}

#[derive(Clone, Debug)]
pub struct Difficulty {
    pub name: String,
    /// Multiplies the health of hostiles.
    pub health: f32,
    /// Multiplies the damage that the controlled actor takes.
    pub harm: f32,
    /// Multiplies bounties and rewards.
    pub money: f32,
    /// Multiplies the level's lives.
    pub lives: f32,
}
