//! Timed abilities: each waits, shows a wind-up, and then queues its actions.

use super::actions::queue_deeds;
use super::actors::Directory;
use super::table::table;
use super::time::ticks;
use super::world::{Now, Queues};
use super::{ActorId, Actors, Event, Status, Tick};
use crate::content::{Ability, Components};

/// An ability that waits for a target asks again after this many ticks.
const RETRY: Tick = 5;

table! {
    Casts of Cast {
        owner: ActorId,
        /// Which of its kind's abilities comes next.
        next: u32,
        due_at: Tick,
    }
}

impl Casts {
    pub(super) fn schedule(&mut self, owner: ActorId, clock: Tick, first: &Ability) {
        self.push(Cast { owner, next: 0, due_at: clock + ticks(first.after) });
    }
}

pub(super) fn cast(now: Now, directory: &Directory, actors: &mut Actors, casts: &mut Casts, queues: &mut Queues) {
    for index in (0..casts.len()).rev() {
        let Some(row) = directory.row(casts.owner[index]) else {
            casts.swap_remove(index);
            continue;
        };
        if now.clock < casts.due_at[index] {
            continue;
        }
        let abilities = &now.level[actors.kind[row]].abilities;
        let ability = &abilities[casts.next[index] as usize];
        let offset =
            actors.target[row].and_then(|id| directory.row(id)).map(|target| actors.at[target] - actors.at[row]);
        let has_cause = ability.within.is_none_or(|within| offset.is_some_and(|offset| offset.length() <= within));

        let wait = if actors.status[row].contains(Status::ABILITY_WINDUP) {
            actors.status[row].remove(Status::ABILITY_WINDUP);
            queue_deeds(row, &ability.actions, &mut queues.deeds);
            casts.next[index] = (casts.next[index] + 1) % abilities.len() as u32;
            ticks(abilities[casts.next[index] as usize].after)
        } else if has_cause && actors.is_in_action(row, Components::ABILITIES) {
            // The aim is fixed now, so that the wind-up tells the player where not to be.
            actors.facing[row] = offset.and_then(|offset| offset.try_normalize()).unwrap_or(actors.facing[row]);
            actors.status[row].insert(Status::ABILITY_WINDUP);
            queues.events.push(Event::WindUp { who: actors.who(row), seconds: ability.windup });
            ticks(ability.windup)
        } else {
            RETRY
        };
        casts.due_at[index] = now.clock + wait;
    }
}
