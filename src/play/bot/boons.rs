//! Picks the boon that seems to add most.

use fastrand::Rng;

use super::skill::Limits;
use crate::content::{Buff, Holder};
use crate::sim::{Player, Sim};

pub(super) fn choose(sim: &Sim, player: &Player, limits: &Limits, rng: &mut Rng) -> Option<u8> {
    let offer = player.boon_offer.iter();
    let worths = (0..).zip(offer.map(|&buff| limits.misjudge(worth(sim, player, &sim.level()[buff]), rng)));
    worths.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(place, _)| place)
}

/// Roughly, the share by which the defence would be stronger.
fn worth(sim: &Sim, player: &Player, buff: &Buff) -> f32 {
    let (world, boost) = (sim.world(), buff.boost);
    let Some(boon) = &buff.boon else { return 0.0 };
    let towers = (0..world.actors.len()).filter(|&row| sim.is_tower(row)).count() as f32;
    let hurt = player
        .row(&world.actors.tags)
        .map_or(0.0, |row| 1.0 - world.actors.health.left(row) / world.actors.health.max[row].max(1.0));
    let share = match boon.holder {
        Holder::Towers | Holder::Hostiles => towers / (towers + 3.0),
        Holder::Warden => 0.2 + 2.4 / (towers + 3.0),
    };
    let firepower = boost.damage * boost.rate - 1.0
        + 0.5 * (boost.range - 1.0)
        + 0.2 * f32::from(boost.pierce)
        + if buff.acts() { 0.25 } else { 0.0 };
    let safety = 0.05 * boost.armor + 0.08 * boost.regen + 0.4 * (boost.speed - 1.0) + 0.1 * (boost.dash_rate - 1.0);
    let income = 0.3 * (boost.bounty - 1.0) + 0.02 * (boost.magnet - 1.0);
    let gift = boon.gives.money as f32 / (100.0 * towers + 300.0)
        + 0.3 * boon.gives.lives as f32 / world.economy.lives.max(1) as f32
        + 0.004 * boon.gives.health * hurt
        + if boon.gives.weapon.is_some() { 0.15 } else { 0.0 };
    share * firepower + safety * (0.7 + 2.0 * hurt) + income + gift
}
