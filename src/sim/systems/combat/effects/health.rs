//! Every change to an actor's health and shield.

use crate::content::Level;
use crate::sim::context::TickContext;
use crate::sim::edition::Edition;
use crate::sim::ids::ActorId;
use crate::sim::state::{Health, Tags};
use crate::sim::time::{DT, ticks};

pub fn regenerate(edition: Edition, health: &mut Health) {
    for ((current, &regen), &max) in health.current.iter_mut().zip(&health.regen).zip(&health.max) {
        *current = changed(edition, *current, regen * DT, max);
    }
}

pub fn heal(edition: Edition, tags: &Tags, health: &mut Health, row: usize, amount: f32) {
    if tags.can_be_hurt(row) {
        health.current[row] = changed(edition, health.current[row], amount, health.max[row]);
    }
}

/// The part of a hit that the shield takes. One that was whole joins those that are `recharging`.
#[inline]
pub fn absorb(
    level: &Level,
    tags: &Tags,
    health: &mut Health,
    recharging: &mut Vec<ActorId>,
    row: usize,
    amount: f32,
) -> f32 {
    let absorbed = amount.min(health.shield[row]);
    if absorbed > 0.0 {
        let was_whole = health.shield[row] >= health.whole_shield(level, tags, row);
        health.shield[row] -= absorbed;
        recharging
            .extend((was_whole && health.shield[row] < health.whole_shield(level, tags, row)).then_some(tags.id[row]));
    }
    absorbed
}

pub fn recharge_shields(ctx: TickContext, tags: &Tags, health: &mut Health, recharging: &mut Vec<ActorId>) {
    recharging.retain(|&id| {
        let Some(row) = tags.row(id) else { return false };
        let Some(seconds) = ctx.level[tags.kind[row]].health.as_ref().and_then(|it| it.recharge) else { return false };
        let is_due = ctx.clock >= health.hurt_at[row] + ticks(seconds);
        if is_due {
            health.shield[row] = health.whole_shield(ctx.level, tags, row);
        }
        !is_due
    });
}

/// What is left may be below zero.
pub fn hurt(edition: Edition, health: &mut Health, row: usize, amount: f32) {
    health.current[row] = changed(edition, health.current[row], -amount, health.max[row]);
}

#[inline]
pub fn changed(edition: Edition, current: f64, by: f32, max: f32) -> f64 {
    let (sum, max) = (current + f64::from(by), f64::from(max));
    let sum = if edition.health_is_exact() { sum } else { f64::from(sum as f32) };
    if sum < max { sum } else { max }
}
