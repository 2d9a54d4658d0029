//! All that is settled before a Vigil begins. Saves and replays store it, so its keys are permanent.

use crate::content::VigilPlan;
use crate::sim::Setup;
use serde::{Deserialize, Serialize};

/// A daily has from none to this many curses, in turn.
const DAILY_CURSES: u64 = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terms {
    pub seed: u64,
    pub warden: String,
    /// The wardens of the players after the first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub friends: Vec<String>,
    /// The rung of the ladder.
    pub curse: u8,
    pub difficulty: String,
    /// The boons that the player has yet to earn, which no night offers.
    pub locked: Vec<String>,
    pub is_daily: bool,
}

impl Terms {
    /// The game that everyone gets from a seed: nothing is locked, and the seed picks the warden.
    pub fn of_seed(plan: &VigilPlan, seed: u64) -> Self {
        let Setup { curse, difficulty, .. } = Setup::with_seed(seed);
        let warden = plan.wardens()[(seed % plan.wardens().len() as u64) as usize].clone();
        Self { seed, warden, friends: Vec::new(), curse, difficulty, locked: Vec::new(), is_daily: false }
    }

    /// Its seed is the date in UTC, as in 20261229.
    pub fn daily(plan: &VigilPlan, days_since_1970: u64) -> Self {
        Self::daily_of(plan, date_of(days_since_1970))
    }

    pub(super) fn daily_of(plan: &VigilPlan, date: u64) -> Self {
        Self { curse: (date % (DAILY_CURSES + 1)) as u8, is_daily: true, ..Self::of_seed(plan, date) }
    }

    /// The same for this many players, whose wardens are those that come next in the plan's list.
    pub fn for_players(self, plan: &VigilPlan, players: u8) -> Self {
        let after = plan.wardens().iter().position(|name| *name == self.warden).map_or(0, |place| place + 1);
        let friends = plan.wardens().iter().cycle().skip(after).take(usize::from(players).saturating_sub(1));
        Self { friends: friends.cloned().collect(), ..self }
    }

    /// For a night with nothing carried.
    pub fn setup(&self) -> Setup {
        let wardens = [&self.warden].into_iter().chain(&self.friends).take(Setup::MAX_PLAYERS.into());
        let (wardens, difficulty) = (Vec::from_iter(wardens.cloned()), self.difficulty.clone());
        Setup { players: wardens.len() as u8, wardens, curse: self.curse, difficulty, ..Setup::with_seed(self.seed) }
    }
}

fn date_of(mut days: u64) -> u64 {
    let (mut year, mut month) = (1970_u64, 1);
    loop {
        let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        let length = match month {
            2 => 28 + u64::from(is_leap),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        let Some(left) = days.checked_sub(length) else { return year * 10_000 + month * 100 + days + 1 };
        (days, year, month) = (left, year + month / 12, month % 12 + 1);
    }
}

#[cfg(test)]
mod tests {
    use super::date_of;

    #[test]
    fn the_seed_of_a_daily_is_its_date() {
        let days = [0, 11_016, 20_816, 20_819, 47_541];
        assert_eq!(days.map(date_of), [19700101, 20000229, 20261229, 20270101, 21000301]);
    }
}
