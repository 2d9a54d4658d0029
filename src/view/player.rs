//! The player whom the view follows. Nothing else in the view asks the world about players.

use crate::content::{BuffId, WeaponId};
use crate::sim::{Tick, World};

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
        let (warden, row) = (world.warden.as_ref()?, world.warden_row()?);
        Some(Self { row, weapon: warden.gun_in_hand().map(|gun| gun.weapon), power_ups: &world.boosts.power_ups })
    }
}
