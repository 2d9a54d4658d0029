//! The player at this window. Everything in `app` that concerns their warden or their boons asks here.

use crate::content::{BuffId, WeaponId};
use crate::sim::{ActorId, DT, Sim};
use glam::Vec2;

pub struct Loadout {
    pub guns: Vec<CarriedGun>,
    /// The place in `guns` of the one in hand.
    pub drawn: usize,
}

#[derive(Clone, Copy)]
pub struct CarriedGun {
    pub weapon: WeaponId,
    /// `None` never runs out.
    pub ammo: Option<u32>,
}

/// Dead or alive; `None` in a level that has no warden.
pub fn warden_id(sim: &Sim) -> Option<ActorId> {
    sim.world().warden.as_ref().map(|warden| warden.id)
}

pub fn has_warden(sim: &Sim) -> bool {
    warden_id(sim).is_some()
}

/// `None` once the warden has fallen.
pub fn warden_row(sim: &Sim) -> Option<usize> {
    sim.world().warden_row()
}

pub fn position(sim: &Sim) -> Option<Vec2> {
    warden_row(sim).map(|row| sim.world().actors.at[row])
}

pub fn loadout(sim: &Sim) -> Option<Loadout> {
    let warden = sim.world().warden.as_ref()?;
    let guns = warden.guns.iter().map(|gun| CarriedGun { weapon: gun.weapon, ammo: gun.ammo }).collect();
    Some(Loadout { guns, drawn: warden.drawn })
}

/// From 0 just after a dash to 1 when the next is ready; `None` for a warden who cannot dash.
pub fn dash_readiness(sim: &Sim) -> Option<f32> {
    let (world, row) = (sim.world(), warden_row(sim)?);
    let dash = sim.level()[world.actors.kind[row]].control.as_ref()?.dash?;
    let wait = world.warden.as_ref()?.dash_ready_at.saturating_sub(world.clock) as f32 * DT;
    Some(1.0 - (wait * sim.boost(row).dash_rate / dash.reload.max(DT)).min(1.0))
}

pub fn boons_offered(sim: &Sim) -> &[BuffId] {
    &sim.world().boosts.offer
}

pub fn boons_taken(sim: &Sim) -> &[BuffId] {
    &sim.world().boosts.boons
}

/// Those that are running, each with its seconds left.
pub fn power_ups(sim: &Sim) -> impl Iterator<Item = (BuffId, f32)> {
    let world = sim.world();
    let running = world.boosts.power_ups.iter().filter(|(_, until)| *until > world.clock);
    running.map(|&(buff, until)| (buff, (until - world.clock) as f32 * DT))
}
