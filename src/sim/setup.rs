//! Everything beside the level and the commands that decides a night.

use super::edition::Edition;
use crate::content::{Difficulty, Level};

#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub edition: Edition,
    pub seed: u64,
    /// From 1 to [`Setup::MAX_PLAYERS`].
    pub players: u8,
    /// The name of one of the level's difficulties. Any other name plays the level as written.
    pub difficulty: String,
    /// For each player, the name of an actor with `control`. Any other name, or none, plays the one that is placed.
    pub wardens: Vec<String>,
    /// The rung of the ladder: every curse up to it is in force.
    pub curse: u8,
    /// Starts at this wave, with the money of the waves before, and waits for the call.
    pub wave: Option<u32>,
    /// Towers carried over from another version of the level. Those that no longer fit are refunded.
    pub towers: Vec<StandingTower>,
    pub carried: Carried,
}

/// What one night leaves to the next. It goes by name, and a name that the next night lacks is left behind.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Carried {
    /// Added to the night's own.
    pub money: u32,
    pub players: Vec<Belongings>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Belongings {
    pub boons: Vec<String>,
    /// Each with its ammunition.
    pub weapons: Vec<(String, Option<u32>)>,
}

/// A built tower by name, so that it can be carried into another version of its level.
#[derive(Clone, Debug, PartialEq)]
pub struct StandingTower {
    pub kind: String,
    pub tile: [i32; 2],
    /// Its [`code`](crate::content::Strategy::code).
    pub strategy: Option<u8>,
    pub paid: u32,
}

impl Setup {
    pub const MAX_PLAYERS: u8 = 4;

    pub fn with_seed(seed: u64) -> Self {
        Self {
            edition: Edition::LATEST,
            seed,
            players: 1,
            difficulty: "normal".into(),
            wardens: Vec::new(),
            curse: 0,
            wave: None,
            towers: Vec::new(),
            carried: Carried::default(),
        }
    }

    /// For what a person has typed: the night itself ignores a warden or a rung that its level lacks.
    pub fn check(&self, level: &Level) -> Result<(), String> {
        let names: Vec<&str> = level.wardens().map(|kind| level[kind].name.as_str()).collect();
        let top = level.curses().last().map_or(0, |&(rung, _)| rung);
        match self.wardens.iter().find(|name| !names.contains(&name.as_str())) {
            Some(name) => Err(format!("there is no warden {name:?}: choose from {}", names.join(", "))),
            None if self.curse > top => Err(format!("there is no curse {}: the ladder ends at {top}", self.curse)),
            None => Ok(()),
        }
    }

    pub(super) fn difficulty_in(&self, level: &Level) -> Difficulty {
        let as_written = Difficulty { name: String::new(), health: 1.0, harm: 1.0, money: 1.0, lives: 1.0 };
        let alone = level.difficulties.iter().find(|it| it.name == self.difficulty).cloned().unwrap_or(as_written);
        let for_friends = |share: f32| 1.0 + share * f32::from(self.players - 1);
        let (health, money) = (for_friends(level.rules.coop.health), for_friends(level.rules.coop.money));
        Difficulty { health: alone.health * health, money: alone.money * money, ..alone }
    }
}
