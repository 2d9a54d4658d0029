//! What lingers: slows, knock-back, burns and regeneration.

use crate::content::{Level, WeaponId};
use crate::sim::context::TickContext;
use crate::sim::state::{BurnRow, Burns, Effects, Health, Hit, Motion, Tags};
use crate::sim::systems::movement::KNOCKBACK_SECONDS;
use crate::sim::time::{DT, Tick, ticks};

/// A burn does its damage once in this many ticks.
const BURN_PERIOD: Tick = 15;
/// However many hits land at once, they push a victim no further than this.
const MAX_KNOCKBACK: f32 = 3.0;

/// Whether it can be neither knocked back nor converted.
pub fn is_steadfast(level: &Level, tags: &Tags, row: usize) -> bool {
    level[tags.kind[row]].health.as_ref().is_some_and(|health| health.steadfast)
}

/// Leaves a weapon's effects on a victim that has survived it.
pub fn inflict(
    ctx: TickContext,
    id: WeaponId,
    hit: Hit,
    tags: &Tags,
    motion: &mut Motion,
    effects: &mut Effects,
    burns: &mut Burns,
) {
    let (row, weapon) = (hit.victim, &ctx.level[id]);
    if weapon.knockback > 0.0 && tags.can_move(row) && !is_steadfast(ctx.level, tags, row) {
        let knockback = motion.knockback[row] + hit.heading * weapon.knockback / KNOCKBACK_SECONDS;
        motion.knockback[row] = knockback.clamp_length_max(MAX_KNOCKBACK.max(weapon.knockback) / KNOCKBACK_SECONDS);
    }
    // The stronger slow holds, so that a weak one never speeds a victim up.
    if let Some(slow) = weapon.slow.filter(|slow| !effects.is_slowed(row, ctx.clock) || slow.to <= effects.slow_to[row])
    {
        effects.slow_to[row] = slow.to;
        effects.slow_until[row] = ctx.clock + 1 + ticks(slow.seconds);
    }
    if let Some(burn) = weapon.burn {
        let until = ctx.clock + ticks(burn.seconds);
        if let Some(index) = effects.burn[row].map(|index| index as usize) {
            (burns.by[index], burns.weapon[index], burns.until[index]) = (hit.by, id, until);
        } else {
            effects.burn[row] = Some(burns.len() as u32);
            burns.push(BurnRow {
                victim: tags.id[row],
                by: hit.by,
                weapon: id,
                due_at: ctx.clock + BURN_PERIOD,
                until,
            });
        }
    }
}

pub fn burn(ctx: TickContext, tags: &Tags, effects: &mut Effects, burns: &mut Burns, hits: &mut Vec<Hit>) {
    for index in (0..burns.len()).rev() {
        let is_last = burns.until[index] <= ctx.clock;
        if ctx.clock < burns.due_at[index] && !is_last {
            continue;
        }
        let victim = tags.row(burns.victim[index]);
        if let Some((victim, burn)) = victim.zip(ctx.level[burns.weapon[index]].burn) {
            let seconds = (ctx.clock + BURN_PERIOD - burns.due_at[index]) as f32 * DT;
            let hit = Hit::of_weapon(ctx.level, burns.weapon[index], burns.by[index], burn.per_second * seconds);
            hits.push(Hit { victim, damage_type: burn.damage_type, is_burn: true, ..hit });
        }
        burns.due_at[index] = ctx.clock + BURN_PERIOD;
        if is_last || victim.is_none() {
            victim.into_iter().for_each(|row| effects.burn[row] = None);
            burns.swap_remove(index);
            if let Some(moved) = burns.victim.get(index).and_then(|&id| tags.row(id)) {
                effects.burn[moved] = Some(index as u32);
            }
        }
    }
}

pub fn regenerate(health: &mut Health) {
    for ((current, &regen), &max) in health.current.iter_mut().zip(&health.regen).zip(&health.max) {
        let healed = *current + regen * DT;
        *current = if healed < max { healed } else { max };
    }
}

pub fn heal(tags: &Tags, health: &mut Health, row: usize, amount: f32) {
    if tags.can_be_hurt(row) {
        health.current[row] = (health.current[row] + amount).min(health.max[row]);
    }
}
