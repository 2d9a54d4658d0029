//! What `app` asks about one player's warden and boons.

use crate::content::BuffId;
use crate::sim::{ActorId, DT, Player, PlayerId, Sim};
use glam::Vec2;

/// Whose deeds go into this machine's journal: the one who began the night.
pub const OWNER: PlayerId = PlayerId::FIRST;

pub fn player(sim: &Sim, id: PlayerId) -> &Player {
    &sim.world().players[id]
}

/// Dead or alive; `None` in a level that has no warden.
pub fn warden_id(sim: &Sim, id: PlayerId) -> Option<ActorId> {
    player(sim, id).warden
}

pub fn has_warden(sim: &Sim) -> bool {
    warden_id(sim, OWNER).is_some()
}

/// `None` once the warden has fallen.
pub fn warden_row(sim: &Sim, id: PlayerId) -> Option<usize> {
    sim.world().warden_row(id)
}

pub fn position(sim: &Sim, id: PlayerId) -> Option<Vec2> {
    warden_row(sim, id).map(|row| sim.world().actors.body.at[row])
}

pub fn boons_offered(sim: &Sim, id: PlayerId) -> &[BuffId] {
    &player(sim, id).boon_offer
}

pub fn boons_taken(sim: &Sim, id: PlayerId) -> &[BuffId] {
    &player(sim, id).boons
}

/// Those that are running, each with its seconds left.
pub fn power_ups(sim: &Sim, id: PlayerId) -> impl Iterator<Item = (BuffId, f32)> {
    let clock = sim.world().clock;
    let running = player(sim, id).power_ups.iter().filter(move |(_, until)| *until > clock);
    running.map(move |&(buff, until)| (buff, (until - clock) as f32 * DT))
}
