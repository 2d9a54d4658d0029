//! What a hit leaves behind, and what works on an actor over time.

pub mod ailments;
pub mod buffs;
mod burns;
pub mod health;

pub use burns::burn;

use crate::content::{Level, WeaponId};
use crate::sim::context::TickContext;
use crate::sim::state::{Ailment, AilmentKind, Ailments, Attacker, Effects, Hit, Motion, Tags};
use crate::sim::systems::movement::KNOCKBACK_SECONDS;
use crate::sim::time::ticks;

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
    ailments: &mut Ailments,
    hits: &mut Vec<Hit>,
) {
    let (row, weapon) = (hit.victim, &ctx.level[id]);
    if weapon.knockback > 0.0 && tags.can_move(row) && !is_steadfast(ctx.level, tags, row) {
        let knockback = motion.knockback[row] + hit.heading * weapon.knockback / KNOCKBACK_SECONDS;
        motion.knockback[row] = knockback.clamp_length_max(MAX_KNOCKBACK.max(weapon.knockback) / KNOCKBACK_SECONDS);
    }
    let slow = weapon.slow.map(|slow| (AilmentKind::Slow, 1 + ticks(slow.seconds)));
    let burn = weapon.burn.map(|burn| (AilmentKind::Burn, ticks(burn.seconds)));
    for (kind, lasts) in [slow, burn].into_iter().flatten() {
        let by = Attacker { id: hit.by, faction: hit.faction, weapon: id };
        let ailment = Ailment { victim: tags.id[row], kind, by, until: ctx.clock + lasts };
        ailments.masked.extend(ailments::apply(ctx, tags, ailment, effects, &mut ailments.burns, hits));
    }
}
