//! The player at this window. Everything in `app` that concerns their warden or their boons asks here.

use crate::content::BuffId;
use crate::sim::{ActorId, DT, Player, PlayerId, Sim};
use glam::Vec2;

pub const ID: PlayerId = PlayerId::FIRST;

pub fn player(sim: &Sim) -> &Player {
    &sim.world().players[ID]
}

/// Dead or alive; `None` in a level that has no warden.
pub fn warden_id(sim: &Sim) -> Option<ActorId> {
    player(sim).warden
}

pub fn has_warden(sim: &Sim) -> bool {
    warden_id(sim).is_some()
}

/// `None` once the warden has fallen.
pub fn warden_row(sim: &Sim) -> Option<usize> {
    sim.world().warden_row(ID)
}

pub fn position(sim: &Sim) -> Option<Vec2> {
    warden_row(sim).map(|row| sim.world().actors.body.at[row])
}

pub fn boons_offered(sim: &Sim) -> &[BuffId] {
    &player(sim).boon_offer
}

pub fn boons_taken(sim: &Sim) -> &[BuffId] {
    &player(sim).boons
}

/// Those that are running, each with its seconds left.
pub fn power_ups(sim: &Sim) -> impl Iterator<Item = (BuffId, f32)> {
    let clock = sim.world().clock;
    let running = player(sim).power_ups.iter().filter(move |(_, until)| *until > clock);
    running.map(move |&(buff, until)| (buff, (until - clock) as f32 * DT))
}
