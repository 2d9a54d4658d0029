//! Lowers the rules and the difficulties.

use crate::content::format;
use crate::content::level::{CoopRules, Difficulty, Rules};

impl From<format::Rules> for Rules {
    fn from(file: format::Rules) -> Self {
        Self {
            save_shots: file.save_shots,
            early_bonus: file.early_bonus,
            refund: file.refund,
            boon_every: file.boon_every,
            boon_choices: file.boon_choices,
            corpses: file.corpses,
            sliding_corpses: file.sliding_corpses,
            stall: file.stall,
            hostage_reach: file.hostage_reach,
            star_shares: [file.second_star, file.third_star],
            camera_distance: file.camera_distance,
            coop: CoopRules {
                health: file.coop_health,
                money: file.coop_money,
                friendly_fire: file.friendly_fire,
                raise_reach: file.raise_reach,
                raise_time: file.raise_time,
                raise_health: file.raise_health,
                vote_time: file.vote_time,
                boon_time: file.boon_time,
            },
        }
    }
}

pub fn difficulty(name: String, file: format::Difficulty) -> Difficulty {
    Difficulty { name, health: file.health, harm: file.harm, money: file.money, lives: file.lives }
}
