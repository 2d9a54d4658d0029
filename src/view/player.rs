//! The player whom the view follows.

use crate::content::{BuffId, WeaponId};
use crate::sim::{PlayerId, Tick, World};

#[derive(Clone, Copy)]
pub struct LocalPlayer<'a> {
    /// The row of its actor.
    pub row: usize,
    pub weapon: Option<WeaponId>,
    pub power_ups: &'a [(BuffId, Tick)],
}

impl<'a> LocalPlayer<'a> {
    /// `None` in a level that has no player, and once its actor has died.
    pub fn of(world: &'a World) -> Option<Self> {
        let (player, row) = (&world.players[PlayerId::FIRST], world.warden_row(PlayerId::FIRST)?);
        Some(Self { row, weapon: player.gun_in_hand().map(|gun| gun.weapon), power_ups: &player.power_ups })
    }
}
