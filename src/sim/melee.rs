//! Strikes at arm's length. The table holds only those who are in a brawl now.

use super::actors::Directory;
use super::boosts::Boosts;
use super::damage::Blow;
use super::dice::{Purpose, between};
use super::physics::{Caster, distance_to_outline};
use super::table::table;
use super::time::ticks;
use super::world::{Now, Queues};
use super::{ActorId, Actors, Event, Physics, Status, Tick};
use crate::content::{Components, Level};

/// A blow that has begun still lands on a victim who has backed off by no more than this.
const LUNGE: f32 = 0.25;

table! {
    Strikes of Strike {
        striker: ActorId,
        /// When its wind-up ends, or its rest after a strike.
        due_at: Tick,
    }
}

/// The room between two actors' bodies.
pub(super) fn gap(level: &Level, actors: &Actors, row: usize, other: usize) -> f32 {
    let offset = actors.at[row] - actors.at[other];
    let to_edge =
        level[actors.kind[other]].body.map_or(offset.length(), |body| distance_to_outline(body.outline, offset));
    to_edge - actors.radius[row]
}

pub(super) fn strike(
    now: Now,
    physics: &Physics,
    directory: &Directory,
    boosts: &Boosts,
    actors: &mut Actors,
    strikes: &mut Strikes,
    queues: &mut Queues,
) {
    for row in queues.brawlers.drain(..) {
        actors.status[row].insert(Status::STRIKING);
        strikes.push(Strike { striker: actors.id[row], due_at: now.clock });
    }
    let caster = physics.caster(now.level);
    for index in (0..strikes.len()).rev() {
        if now.clock < strikes.due_at[index] {
            continue;
        }
        let row = directory.row(strikes.striker[index]);
        match row.and_then(|row| take_turn(now, &caster, directory, boosts, actors, row, queues)) {
            Some(wait) => strikes.due_at[index] = now.clock + wait,
            None => {
                row.into_iter().for_each(|row| actors.status[row].remove(Status::STRIKING | Status::STRIKE_WINDUP));
                strikes.swap_remove(index);
            }
        }
    }
}

/// Winds up or strikes, and returns the ticks until its next turn, or `None` when the brawl is over.
fn take_turn(
    now: Now,
    caster: &Caster,
    directory: &Directory,
    boosts: &Boosts,
    actors: &mut Actors,
    row: usize,
    queues: &mut Queues,
) -> Option<Tick> {
    let melee = now.level[actors.kind[row]].melee.as_ref().filter(|_| actors.is_in_action(row, Components::MELEE))?;
    let wound_up = actors.status[row].contains(Status::STRIKE_WINDUP);
    let victim = actors.target[row].and_then(|id| directory.row(id)).filter(|&victim| {
        actors.is_prey(victim, now.level[actors.faction[row]].attacks)
            && gap(now.level, actors, row, victim) <= melee.reach + if wound_up { LUNGE } else { 0.0 }
            && caster.sees(actors.at[row], actors.at[victim], [Some(row), Some(victim)])
    });
    let heading =
        victim.and_then(|victim| (actors.at[victim] - actors.at[row]).try_normalize()).unwrap_or(actors.facing[row]);
    if !wound_up {
        victim?;
        actors.facing[row] = heading;
        actors.status[row].insert(Status::STRIKE_WINDUP);
        queues.events.push(Event::WindUp { who: actors.who(row), seconds: melee.windup });
        return Some(ticks(melee.windup));
    }
    actors.status[row].remove(Status::STRIKE_WINDUP);
    queues.events.push(Event::Strike { who: actors.who(row), heading });
    let boost = boosts.of(now.level, actors, row);
    if let Some(victim) = victim {
        let by = actors.id[row];
        let damage = between(&mut now.dice.roll(Purpose::Strike, by.life.get()), melee.damage) * boost.damage;
        let damage_type = melee.damage_type;
        queues.blows.push(Blow {
            victim,
            by,
            weapon: None,
            damage,
            damage_type,
            heading,
            converts: None,
            smoulders: false,
        });
    }
    Some(ticks(melee.reload / boost.rate).saturating_sub(ticks(melee.windup).max(1)))
}
