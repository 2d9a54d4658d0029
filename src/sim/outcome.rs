//! Winning and losing.

use super::{Phase, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    Won,
    Lost(Loss),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Loss {
    WardenDied,
    HostageDied,
    OutOfLives,
}

/// A loss is looked for first, so it stands when both come in one tick.
pub(super) fn judge(world: &World) -> Option<Outcome> {
    if world.warden.is_some() && world.warden_row().is_none() {
        Some(Outcome::Lost(Loss::WardenDied))
    } else if world.tally.hostages_killed > 0 {
        Some(Outcome::Lost(Loss::HostageDied))
    } else if world.purse.lives == 0 {
        Some(Outcome::Lost(Loss::OutOfLives))
    } else {
        let all_saved = world.census.hostages.iter().all(|&id| world.directory.row(id).is_none());
        (world.waves.phase == Phase::Done && world.census.hostiles == 0 && all_saved).then_some(Outcome::Won)
    }
}
