//! The rules that buffs bend in a fight: a bonus against some foes, overkill that leaps on, and saved-up shots.
//! Each takes an actor's [acting buffs](crate::sim::state::Players::acting_buffs), which most have none of.

use crate::content::{Buff, Overkill, Plights};
use crate::sim::context::TickContext;
use crate::sim::events::Event;
use crate::sim::physics::SpatialQuery;
use crate::sim::state::{Body, Effects, Health, Hit, Queues, SLIVER, Tags};
use crate::sim::time::Tick;

/// Less overkill than this is not worth a leap.
const LEAST_OVERKILL: f32 = 1.0;

pub fn plights(clock: Tick, health: &Health, effects: &Effects, row: usize) -> Plights {
    let mut plights = Plights::empty();
    plights.set(Plights::UNHURT, health.left(row) >= health.max[row] - SLIVER);
    plights.set(Plights::WOUNDED, health.left(row) < health.max[row] / 2.0);
    plights.set(Plights::DOOMED, health.is_doomed(row));
    plights.set(Plights::BURNING, effects.burn[row].is_some());
    plights.set(Plights::SLOWED, effects.is_slowed(row, clock));
    plights
}

/// What a hit is multiplied by. Claims and hits both ask here.
pub fn bonus<'a>(buffs: impl Iterator<Item = &'a Buff>, victim: Plights) -> f32 {
    let bonuses = buffs.filter(|buff| victim.contains(buff.knacks.against)).map(|buff| buff.knacks.bonus);
    bonuses.fold(1.0, |product, bonus| (product * bonus).min(100.0))
}

/// The most seconds of firing that a gun saves up.
pub fn bank<'a>(buffs: Option<impl Iterator<Item = &'a Buff>>) -> f32 {
    buffs.map_or(0.0, |buffs| buffs.fold(0.0, |sum, buff| sum + buff.knacks.banks))
}

/// How near a warden must be for a gun to wake.
pub fn tether<'a>(buffs: Option<impl Iterator<Item = &'a Buff>>) -> Option<f32> {
    buffs?.filter_map(|buff| buff.knacks.tether).reduce(f32::min)
}

/// Queues what a killing hit had to `spare` for the nearest foe in sight, and returns how much of it went.
pub fn carry_overkill<'a>(
    ctx: TickContext,
    query: &SpatialQuery,
    tags: &Tags,
    body: &Body,
    buffs: impl Iterator<Item = &'a Buff>,
    hit: Hit,
    spare: f32,
    queues: &mut Queues,
) -> Option<f32> {
    let both = |a: Overkill, b: Overkill| Overkill { share: a.share + b.share, range: a.range.max(b.range) };
    let Overkill { share, range } = buffs.filter_map(|buff| buff.knacks.overkill).reduce(both)?;
    // A leap that grew each time would go through any horde.
    let damage = spare * if hit.is_echo { share.min(1.0) } else { share };
    if damage < LEAST_OVERKILL {
        return None;
    }
    let (from, foes) = (body.at[hit.victim], ctx.level[hit.faction].attacks);
    let is_open = |row: usize| tags.can_be_hurt(row) && query.sees(from, body.at[row], [Some(hit.victim), Some(row)]);
    let victim = query.nearest(foes, from, range, &body.at, is_open)?;
    let heading = (body.at[victim] - from).normalize_or_zero();
    queues.hits.push(Hit { victim, damage, heading, converts: false, is_echo: true, ..hit });
    queues.events.push(Event::Overkill { from, at: body.at[victim] });
    Some(damage.min(spare))
}
