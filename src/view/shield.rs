//! How an actor's shield is shown, in the world and on the HUD alike.

use crate::sim::{DT, Sim, Tick, ticks};

const HIT_FLASH: f32 = 0.18;
const RECHARGE_FLASH: f32 = 0.6;

#[derive(Clone, Copy, Debug)]
pub struct Shield {
    /// Of the whole shield.
    pub share: f32,
    /// From 1 down to 0, after it has taken a hit or come back.
    pub flash: f32,
}

impl Shield {
    /// `None` for a kind that has none. It follows from the tables alone, so a seek or a restart leaves nothing stale.
    pub fn of(sim: &Sim, row: usize) -> Option<Self> {
        let (level, world) = (sim.level(), sim.world());
        let (tags, health) = (&world.actors.tags, &world.actors.health);
        let whole = Some(health.whole_shield(level, tags, row)).filter(|&whole| whole > 0.0)?;
        let (share, hurt_at) = (health.shield[row] / whole, health.hurt_at[row]);
        let fading = |from: Tick, lasts: f32| {
            world.clock.checked_sub(from).map_or(0.0, |since| (1.0 - since as f32 * DT / lasts).max(0.0))
        };
        let flash = match level[tags.kind[row]].health.as_ref()?.recharge {
            // A burn hits all the time.
            _ if hurt_at == 0 || share <= 0.0 || world.actors.effects.burn[row].is_some() => 0.0,
            _ if share < 1.0 => fading(hurt_at, HIT_FLASH),
            recharge => recharge.map_or(0.0, |seconds| fading(hurt_at + ticks(seconds), RECHARGE_FLASH)),
        };
        Some(Self { share, flash })
    }
}
