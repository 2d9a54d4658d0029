//! What lingers: slows, knock-back, burns and regeneration.

use super::actors::Directory;
use super::damage::{self, Blow};
use super::movement::SHOVE_SECONDS;
use super::table::table;
use super::time::ticks;
use super::world::Now;
use super::{ActorId, Actors, DT, Tick};
use crate::content::WeaponId;

/// A burn bites once in this many ticks.
const BURN_PERIOD: Tick = 15;
/// However many hits land at once, they push a victim no further than this.
const MOST_KNOCKBACK: f32 = 3.0;

table! {
    Burns of Burn {
        victim: ActorId,
        by: ActorId,
        weapon: WeaponId,
        bites_at: Tick,
        until: Tick,
    }
}

/// Leaves a weapon's effects on a victim that has survived it.
pub(super) fn afflict(now: Now, weapon: WeaponId, blow: Blow, actors: &mut Actors, burns: &mut Burns) {
    let (row, effects) = (blow.victim, &now.level[weapon]);
    if effects.knockback > 0.0 && actors.can_move(row) && !damage::is_steadfast(now.level, actors, row) {
        let shove = actors.shove[row] + blow.heading * effects.knockback / SHOVE_SECONDS;
        actors.shove[row] = shove.clamp_length_max(MOST_KNOCKBACK.max(effects.knockback) / SHOVE_SECONDS);
    }
    // The stronger slow holds, so that a weak one never speeds a victim up.
    if let Some(slow) =
        effects.slow.filter(|slow| actors.slow_until[row] <= now.clock || slow.to <= actors.slow_to[row])
    {
        actors.slow_to[row] = slow.to;
        actors.slow_until[row] = now.clock + 1 + ticks(slow.seconds);
    }
    if let Some(burn) = effects.burn {
        let until = now.clock + ticks(burn.seconds);
        if let Some(index) = actors.burn[row].map(|index| index as usize) {
            (burns.by[index], burns.weapon[index], burns.until[index]) = (blow.by, weapon, until);
        } else {
            actors.burn[row] = Some(burns.len() as u32);
            burns.push(Burn { victim: actors.id[row], by: blow.by, weapon, bites_at: now.clock + BURN_PERIOD, until });
        }
    }
}

pub(super) fn burn(now: Now, directory: &Directory, actors: &mut Actors, burns: &mut Burns, blows: &mut Vec<Blow>) {
    for index in (0..burns.len()).rev() {
        let is_last = burns.until[index] <= now.clock;
        if now.clock < burns.bites_at[index] && !is_last {
            continue;
        }
        let victim = directory.row(burns.victim[index]);
        if let Some((victim, burn)) = victim.zip(now.level[burns.weapon[index]].burn) {
            let seconds = (now.clock + BURN_PERIOD - burns.bites_at[index]) as f32 * DT;
            let blow = Blow::of_weapon(now.level, burns.weapon[index], burns.by[index], burn.per_second * seconds);
            blows.push(Blow { victim, damage_type: burn.damage_type, smoulders: true, ..blow });
        }
        burns.bites_at[index] = now.clock + BURN_PERIOD;
        if is_last || victim.is_none() {
            victim.into_iter().for_each(|row| actors.burn[row] = None);
            burns.swap_remove(index);
            if let Some(moved) = burns.victim.get(index).and_then(|&id| directory.row(id)) {
                actors.burn[moved] = Some(index as u32);
            }
        }
    }
}

pub(super) fn regenerate(actors: &mut Actors) {
    for ((health, &regen), &most) in actors.health.iter_mut().zip(&actors.regen).zip(&actors.max_health) {
        let healed = *health + regen * DT;
        *health = if healed < most { healed } else { most };
    }
}

pub(super) fn heal(actors: &mut Actors, row: usize, amount: f32) {
    if actors.can_be_hurt(row) {
        actors.health[row] = (actors.health[row] + amount).min(actors.max_health[row]);
    }
}
