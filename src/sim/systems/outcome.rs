//! Winning, losing, and stepping into a zone that restarts the wave.

use super::players::control::steps_into_restart_zone;
use crate::sim::context::TickContext;
use crate::sim::state::{Loss, Outcome, Queues, WavePhase, World};

pub fn judge(ctx: TickContext, world: &mut World, queues: &mut Queues) {
    world.outcome = outcome_of(world);
    let World { actors, players, outcome, .. } = world;
    queues.wants_restart = outcome.is_none() && steps_into_restart_zone(ctx.level, &actors.tags, &actors.body, players);
}

/// A loss is looked for first, so it stands when both come in one tick.
fn outcome_of(world: &World) -> Option<Outcome> {
    let World { actors, players, counts, .. } = world;
    let had_wardens = players.iter().any(|player| player.warden.is_some());
    if world.script.ending.is_some_and(|ending| !ending.wins) {
        Some(Outcome::Lost(Loss::Objective))
    } else if had_wardens && players.living(&actors.tags).next().is_none() {
        Some(Outcome::Lost(Loss::WardenDied))
    } else if world.stats.hostages_killed > 0 {
        Some(Outcome::Lost(Loss::HostageDied))
    } else if world.economy.lives == 0 {
        Some(Outcome::Lost(Loss::OutOfLives))
    } else {
        let all_saved = counts.hostages.iter().all(|&id| actors.row(id).is_none());
        let is_clear = world.waves.phase == WavePhase::Done && counts.hostiles == 0 && all_saved;
        (is_clear || world.script.ending.is_some()).then_some(Outcome::Won)
    }
}
