//! The burn that each victim feels, which does its damage four times a second.

use crate::sim::context::TickContext;
use crate::sim::state::{Ailment, BurnRow, Burns, Effects, Hit, Tags};
use crate::sim::time::{DT, Tick};

const PERIOD: Tick = 15;

pub fn burn(ctx: TickContext, tags: &Tags, effects: &mut Effects, burns: &mut Burns, hits: &mut Vec<Hit>) {
    for index in (0..burns.len()).rev() {
        let is_last = burns.until[index] <= ctx.clock;
        if ctx.clock < burns.due_at[index] && !is_last {
            continue;
        }
        let victim = tags.row(burns.victim[index]);
        hits.extend(victim.and_then(|victim| damage_owed(ctx, burns, index, victim)));
        if is_last || victim.is_none() {
            put_out(tags, index, effects, burns);
        }
    }
}

/// The hit for the time since its last, after which it begins a new period.
pub(super) fn damage_owed(ctx: TickContext, burns: &mut Burns, index: usize, victim: usize) -> Option<Hit> {
    let due_at = std::mem::replace(&mut burns.due_at[index], ctx.clock + PERIOD);
    let (burn, seconds) = (ctx.level[burns.by[index].weapon].burn?, (ctx.clock + PERIOD - due_at) as f32 * DT);
    let hit = Hit::of_weapon(ctx.level, burns.by[index], burn.per_second * seconds);
    Some(Hit { victim, damage_type: burn.damage_type, is_burn: true, ..hit })
}

/// Makes this the burn that a row feels. One that is burning already keeps its beat.
pub(super) fn ignite(ctx: TickContext, ailment: Ailment, row: usize, effects: &mut Effects, burns: &mut Burns) {
    let Ailment { victim, by, until, .. } = ailment;
    if let Some(index) = effects.burn[row] {
        (burns.by[index as usize], burns.until[index as usize]) = (by, until);
    } else {
        effects.burn[row] = Some(burns.len() as u32);
        burns.push(BurnRow { victim, by, due_at: ctx.clock + PERIOD, until });
    }
}

pub(super) fn put_out(tags: &Tags, index: usize, effects: &mut Effects, burns: &mut Burns) {
    tags.row(burns.victim[index]).into_iter().for_each(|row| effects.burn[row] = None);
    burns.swap_remove(index);
    if let Some(moved) = burns.victim.get(index).and_then(|&id| tags.row(id)) {
        effects.burn[moved] = Some(index as u32);
    }
}
