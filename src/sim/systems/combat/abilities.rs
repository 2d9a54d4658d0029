//! Timed abilities: each waits, shows a wind-up, and then queues its actions.

use crate::content::Components;
use crate::sim::context::TickContext;
use crate::sim::events::Event;
use crate::sim::state::{AbilityTimers, Body, Mind, Queues, Status, Tags};
use crate::sim::time::{Tick, ticks};

/// An ability that waits for a target asks again after this many ticks.
const RETRY: Tick = 5;

pub fn update(
    ctx: TickContext,
    mind: &Mind,
    tags: &mut Tags,
    body: &mut Body,
    timers: &mut AbilityTimers,
    queues: &mut Queues,
) {
    for timer in (0..timers.len()).rev() {
        let Some(row) = tags.row(timers.owner[timer]) else {
            timers.swap_remove(timer);
            continue;
        };
        if ctx.clock < timers.due_at[timer] {
            continue;
        }
        let abilities = &ctx.level[tags.kind[row]].abilities;
        let ability = &abilities[timers.next[timer] as usize];
        let offset = mind.target[row].and_then(|id| tags.row(id)).map(|target| body.at[target] - body.at[row]);
        let has_cause = ability.within.is_none_or(|within| offset.is_some_and(|offset| offset.length() <= within));

        let wait = if tags.status[row].contains(Status::ABILITY_WINDUP) {
            tags.status[row].remove(Status::ABILITY_WINDUP);
            queues.push_actions(row, &ability.actions);
            timers.next[timer] = (timers.next[timer] + 1) % abilities.len() as u32;
            ticks(abilities[timers.next[timer] as usize].after)
        } else if has_cause && tags.is_active(row, Components::ABILITIES) {
            // The aim is fixed now, so that the wind-up tells the player where not to be.
            body.facing[row] = offset.and_then(|offset| offset.try_normalize()).unwrap_or(body.facing[row]);
            tags.status[row].insert(Status::ABILITY_WINDUP);
            queues.events.push(Event::WindUp { who: tags.actor_ref(body, row), seconds: ability.windup });
            ticks(ability.windup)
        } else {
            RETRY
        };
        timers.due_at[timer] = ctx.clock + wait;
    }
}
