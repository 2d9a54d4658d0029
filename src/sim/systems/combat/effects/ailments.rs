//! Slows and burns: of each, the strongest that has not run out applies, so one more never helps the victim.

use super::burns;
use crate::content::{FactionId, Level};
use crate::sim::context::TickContext;
use crate::sim::state::{Ailment, AilmentKind, Ailments, Burns, Effects, Hit, Status, Tags};
use std::cmp::{Ordering, Reverse};

/// Sets an ailment against the one of its kind that is felt. Returns the weaker, if that will outlast the other.
pub fn apply(
    ctx: TickContext,
    tags: &Tags,
    new: Ailment,
    effects: &mut Effects,
    burns: &mut Burns,
    hits: &mut Vec<Hit>,
) -> Option<Ailment> {
    let row = tags.row(new.victim).filter(|&row| !is_immune(ctx.level, tags, row, new.by.faction))?;
    let (mut felt, mut masked) = (new, None);
    if let Some(old) = felt_now(ctx, tags, effects, burns, row, new.kind) {
        let order = strength(ctx.level, tags, row, new).total_cmp(&strength(ctx.level, tags, row, old));
        match order {
            _ if !ctx.edition.strongest_effect_applies() => {
                felt = if new.kind == AilmentKind::Slow && order.is_lt() { old } else { new };
            }
            Ordering::Less => (felt, masked) = (old, Some(new)),
            Ordering::Equal => felt.until = new.until.max(old.until),
            Ordering::Greater => {
                masked = Some(old);
                if let Some(index) = effects.burn[row].filter(|_| new.kind == AilmentKind::Burn) {
                    hits.extend(burns::damage_owed(ctx, burns, index as usize, row).filter(|hit| hit.damage > 0.0));
                }
            }
        }
    }
    match new.kind {
        AilmentKind::Slow => {
            effects.slow_to[row] = ctx.level[felt.by.weapon].slow.map_or(1.0, |slow| slow.to);
            (effects.slow_until[row], effects.slowed_by[row]) = (felt.until, Some(felt.by));
        }
        AilmentKind::Burn => burns::ignite(ctx, felt, row, effects, burns),
    }
    masked.filter(|masked| masked.until > felt.until)
}

/// Has each masked ailment try again, now that the one that masked it may have ended.
pub fn unmask(ctx: TickContext, tags: &Tags, effects: &mut Effects, ailments: &mut Ailments, hits: &mut Vec<Hit>) {
    let Ailments { burns, masked } = ailments;
    // Only the latest from each weapon is kept, or a fast gun would grow the list without end.
    let source = |it: &Ailment| (it.victim.generation, it.kind, it.by.weapon.0, it.by.faction.0);
    masked.sort_unstable_by_key(|it| (source(it), Reverse(it.until), it.by.id.generation));
    masked.dedup_by_key(|it| source(it));
    masked.retain_mut(|it| {
        ctx.clock < it.until && apply(ctx, tags, *it, effects, burns, hits).map(|weaker| *it = weaker).is_some()
    });
}

/// Ends what a convert's new side has left on it. The bullets that are still in the air will leave nothing either.
pub fn cure_convert(ctx: TickContext, tags: &mut Tags, row: usize, effects: &mut Effects, burns: &mut Burns) {
    tags.status[row].insert(Status::CONVERTED);
    if effects.slowed_by[row].is_some_and(|by| is_immune(ctx.level, tags, row, by.faction)) {
        effects.slow_until[row] = 0;
    }
    let burn = effects.burn[row].map(|index| index as usize);
    if let Some(index) = burn.filter(|&index| is_immune(ctx.level, tags, row, burns.by[index].faction)) {
        burns::put_out(tags, index, effects, burns);
    }
}

fn is_immune(level: &Level, tags: &Tags, row: usize, by: FactionId) -> bool {
    let own = tags.faction[row];
    tags.status[row].contains(Status::CONVERTED) && (by == own || level[by].protects.contains(own))
}

fn felt_now(
    ctx: TickContext,
    tags: &Tags,
    effects: &Effects,
    burns: &Burns,
    row: usize,
    kind: AilmentKind,
) -> Option<Ailment> {
    let (by, until) = match kind {
        AilmentKind::Slow => {
            (effects.slowed_by[row].filter(|_| effects.is_slowed(row, ctx.clock))?, effects.slow_until[row])
        }
        AilmentKind::Burn => effects.burn[row].map(|index| (burns.by[index as usize], burns.until[index as usize]))?,
    };
    Some(Ailment { victim: tags.id[row], kind, by, until })
}

/// A burn is as strong as what gets past this victim's resistance.
fn strength(level: &Level, tags: &Tags, row: usize, ailment: Ailment) -> f32 {
    let (weapon, health) = (&level[ailment.by.weapon], level[tags.kind[row]].health.as_ref());
    let strength = match ailment.kind {
        AilmentKind::Slow => weapon.slow.map(|slow| 0.0 - slow.to),
        AilmentKind::Burn => {
            weapon.burn.zip(health).map(|(burn, it)| it.burn_damage(burn.per_second, burn.damage_type))
        }
    };
    strength.unwrap_or(0.0)
}
