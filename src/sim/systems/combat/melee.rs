//! Strikes at arm's length, each after a wind-up.

use crate::content::Components;
use crate::sim::context::TickContext;
use crate::sim::events::Event;
use crate::sim::physics::{Physics, SpatialQuery};
use crate::sim::rng::{Purpose, between};
use crate::sim::state::{Body, Effects, Hit, MeleeTimerRow, MeleeTimers, Mind, Players, Queues, Status, Tags};
use crate::sim::systems::geometry::gap_between;
use crate::sim::time::{Tick, ticks};

/// A strike that has begun still lands on a victim who has backed off by no more than this.
const LUNGE: f32 = 0.25;

pub fn update(
    ctx: TickContext,
    physics: Physics,
    players: &Players,
    mind: &Mind,
    effects: &Effects,
    tags: &mut Tags,
    body: &mut Body,
    timers: &mut MeleeTimers,
    queues: &mut Queues,
) {
    for row in queues.melee_starts.drain(..) {
        tags.status[row].insert(Status::IN_MELEE);
        timers.push(MeleeTimerRow { owner: tags.id[row], due_at: ctx.clock });
    }
    let query = physics.query();
    for timer in (0..timers.len()).rev() {
        if ctx.clock < timers.due_at[timer] {
            continue;
        }
        let row = tags.row(timers.owner[timer]);
        match row.and_then(|row| take_turn(ctx, &query, players, mind, effects, tags, body, row, queues)) {
            Some(wait) => timers.due_at[timer] = ctx.clock + wait,
            None => {
                row.into_iter().for_each(|row| tags.status[row].remove(Status::IN_MELEE | Status::STRIKE_WINDUP));
                timers.swap_remove(timer);
            }
        }
    }
}

/// Winds up or strikes, and returns the ticks until its next turn, or `None` when the brawl is over.
fn take_turn(
    ctx: TickContext,
    query: &SpatialQuery,
    players: &Players,
    mind: &Mind,
    effects: &Effects,
    tags: &mut Tags,
    body: &mut Body,
    row: usize,
    queues: &mut Queues,
) -> Option<Tick> {
    let melee = ctx.level[tags.kind[row]].melee.as_ref().filter(|_| tags.is_active(row, Components::MELEE))?;
    let is_wound_up = tags.status[row].contains(Status::STRIKE_WINDUP);
    let victim = mind.target[row].and_then(|id| tags.row(id)).filter(|&victim| {
        tags.is_prey(victim, ctx.level[tags.faction[row]].attacks)
            && gap_between(ctx.level, tags, body, row, victim) <= melee.reach + if is_wound_up { LUNGE } else { 0.0 }
            && query.sees(body.at[row], body.at[victim], [Some(row), Some(victim)])
    });
    let heading =
        victim.and_then(|victim| (body.at[victim] - body.at[row]).try_normalize()).unwrap_or(body.facing[row]);
    let who = tags.actor_ref(body, row);
    if !is_wound_up {
        victim?;
        body.facing[row] = heading;
        tags.status[row].insert(Status::STRIKE_WINDUP);
        queues.events.push(Event::WindUp { who, seconds: melee.windup });
        return Some(ticks(melee.windup));
    }
    tags.status[row].remove(Status::STRIKE_WINDUP);
    queues.events.push(Event::Strike { who, heading });
    let boost = players.boost_of(ctx.level, tags, effects, row);
    if let Some(victim) = victim {
        let damage =
            between(&mut ctx.rng.stream(Purpose::Strike, who.id.generation.get()), melee.damage) * boost.damage;
        let (by, damage_type) = (who.id, melee.damage_type);
        queues.hits.push(Hit {
            victim,
            by,
            faction: tags.faction[row],
            weapon: None,
            damage,
            damage_type,
            heading,
            converts: false,
            is_burn: false,
            is_echo: false,
        });
    }
    Some(ticks(melee.reload / boost.rate).saturating_sub(ticks(melee.windup).max(1)))
}
