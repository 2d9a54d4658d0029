//! Thinking: four times a second, in turns, each actor looks for a target and decides how to move.
//!
//! Looking and planning only read, so they run on any thread; the results are then written in order.

use super::actions::queue_deeds;
use super::fields::{Fields, Goal};
use super::physics::Caster;
use super::plans::{self, Plan, Situation};
use super::targeting::{self, Search};
use super::time::ticks;
use super::waves::Waves;
use super::world::{Now, Queues};
use super::{Actors, Event, Physics, Status, Steer, Tick, melee};
use crate::content::{Components, Kind, Mind};
use glam::Vec2;

pub(super) const THINK_PERIOD: Tick = 15;
/// How far a hunter with no mind sees.
const HUNTERS_SIGHT: f32 = 10.0;
/// A thought costs about this many steps of walking.
const THOUGHT_WEIGHT: usize = 6;

#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    pub physics: &'a Physics,
    pub waves: &'a Waves,
    pub warden: Option<usize>,
    pub due: &'a [usize],
}

pub(super) struct Thought {
    row: usize,
    hunts: bool,
    seen: Option<usize>,
    plan: Plan,
}

/// The rows whose turn it is. A turn goes by slot, which never changes; the list is in order of row, for the cache.
pub(super) fn list_due<'a>(clock: Tick, actors: &Actors, list: &'a mut Vec<usize>) -> &'a [usize] {
    list.resize(actors.len(), 0);
    let (turn, mut count) = (clock % THINK_PERIOD, 0);
    for (row, id) in actors.id.iter().enumerate() {
        // Every row is written and few are kept, which takes no branch.
        list[count] = row;
        count += usize::from(id.slot % THINK_PERIOD == turn);
    }
    &list[..count]
}

pub(super) fn think(
    now: Now,
    around: Surroundings,
    actors: &mut Actors,
    fields: &mut Fields,
    thoughts: &mut Vec<Thought>,
    queues: &mut Queues,
) {
    const THINKING: Components =
        Components::MOVE.union(Components::MIND).union(Components::MELEE).union(Components::ABILITIES);
    let due = around.due.iter().copied();
    let thinkers =
        due.filter(|&row| actors.has[row].intersects(THINKING) || actors.status[row].contains(Status::ALERT));
    thoughts.extend(thinkers.map(|row| Thought { row, hunts: false, seen: None, plan: Plan::CarryOn }));

    let stalled_through = around.waves.stalled_through(now);
    let warden = around.warden;
    now.workers.each_run(THOUGHT_WEIGHT, &mut thoughts[..], |_, thoughts| {
        let caster = around.physics.caster(now.level);
        for thought in thoughts {
            let row = thought.row;
            let mind = mind_of(now, actors, row);
            let is_straggler =
                actors.member[row].is_some_and(|member| mind.is_none() || member.wave.get() <= stalled_through);
            thought.hunts = actors.status[row].contains(Status::HUNTING)
                || (is_straggler && actors.route[row].is_none() && actors.can_move(row));
            let hunts = thought.hunts && caster.population(now.level[actors.faction[row]].attacks) > 0;
            thought.seen = look(now, &caster, actors, row, mind, hunts);
            thought.plan = plans::plan(now, actors, fields, Situation { row, mind, seen: thought.seen, hunts, warden });
        }
    });

    for Thought { row, hunts, seen, plan } in thoughts.drain(..) {
        actors.status[row].set(Status::HUNTING, hunts);
        notice(now, actors, row, seen, queues);
        adopt(now, actors, fields, row, plan);
    }
}

fn mind_of<'a>(now: Now<'a>, actors: &Actors, row: usize) -> Option<&'a Mind> {
    now.level[actors.kind[row]].mind.as_ref().filter(|_| actors.has[row].contains(Components::MIND))
}

fn look(now: Now, caster: &Caster, actors: &Actors, row: usize, mind: Option<&Mind>, hunts: bool) -> Option<usize> {
    let among = mind.and_then(|mind| mind.watches).unwrap_or(now.level[actors.faction[row]].attacks);
    if caster.population(among) == 0 {
        return None;
    }
    let range = match mind {
        Some(mind) => mind.sight,
        None if hunts => HUNTERS_SIGHT,
        None => reach_of(&now.level[actors.kind[row]], actors.radius[row] + caster.widest())?,
    };
    let search = Search { among, from: actors.at[row], range, patience: 1, sample: now.clock / THINK_PERIOD };
    targeting::nearest_in_sight(caster, search, Some(row), &actors.at, |other| {
        other != row && actors.is_prey(other, among)
    })
}

/// An actor with no mind notices only what its melee or its abilities could reach.
fn reach_of(kind: &Kind, bodies: f32) -> Option<f32> {
    let abilities = kind.abilities.iter().filter_map(|ability| ability.within);
    kind.melee.iter().map(|melee| melee.reach + bodies).chain(abilities).reduce(f32::max)
}

/// Takes in what was seen: the target, and for a mind the change between idle and alert.
fn notice(now: Now, actors: &mut Actors, row: usize, seen: Option<usize>, queues: &mut Queues) {
    let (before, after) = (actors.target[row], seen.map(|seen| actors.id[seen]));
    if before.is_none() && after.is_none() {
        return;
    }
    actors.target[row] = after;
    if let Some(seen) = seen {
        actors.last_seen[row] = actors.at[seen];
        let melee = now.level[actors.kind[row]].melee.as_ref();
        let in_reach = melee.is_some_and(|melee| melee::gap(now.level, actors, row, seen) <= melee.reach);
        if in_reach && !actors.status[row].contains(Status::STRIKING) {
            queues.brawlers.push(row);
        }
    }
    let Some(mind) = mind_of(now, actors, row) else { return actors.status[row].remove(Status::ALERT) };
    let (who, was_alert) = (actors.who(row), actors.status[row].contains(Status::ALERT));
    if before != after || !was_alert {
        queues.events.extend(before.filter(|_| was_alert).map(|target| Event::Lose { who, target }));
        queues.events.extend(after.map(|target| Event::Spot { who, target }));
    }
    actors.status[row].set(Status::ALERT, seen.is_some());
    if seen.is_some() && !was_alert {
        queue_deeds(row, &mind.on_spot, &mut queues.deeds);
    } else if seen.is_none() && was_alert {
        queue_deeds(row, &mind.on_lose, &mut queues.deeds);
        send_to_search(now, actors, row, actors.last_seen[row]);
    }
}

/// Has a chaser go and look round a spot. A runner keeps to its route.
pub(super) fn send_to_search(now: Now, actors: &mut Actors, row: usize, spot: Vec2) {
    if let Some(mind) = mind_of(now, actors, row).filter(|_| actors.route[row].is_none()) {
        // Twice the straight walk allows for a way round.
        let walk = 2.0 * actors.at[row].distance(spot) / actors.speed[row].max(0.1);
        actors.last_seen[row] = spot;
        actors.search_until[row] = now.clock + ticks(walk + mind.patience);
    }
}

fn adopt(now: Now, actors: &mut Actors, fields: &mut Fields, row: usize, plan: Plan) {
    let was_running = actors.steer[row] == Steer::Run;
    (actors.steer[row], actors.throttle[row]) = match plan {
        Plan::CarryOn => return,
        Plan::Stand => (Steer::Stand, 1.0),
        Plan::Wander { facing, throttle } => {
            actors.facing[row] = facing;
            (Steer::Wander, throttle)
        }
        Plan::Rejoin => {
            actors.search_until[row] = actors.search_until[row].min(now.clock);
            (Steer::Rejoin, 1.0)
        }
        Plan::Walk { to, stop, throttle, by_field, leg } => {
            (actors.goal[row], actors.stop[row], actors.leg[row]) = (to, stop, leg);
            if let Some(mind) = mind_of(now, actors, row).filter(|_| was_running) {
                actors.search_until[row] = now.clock + ticks(mind.patience);
            }
            let field = by_field.and_then(|goal: Goal| fields.want(now.clock, goal));
            (field.map_or(Steer::Straight, Steer::Flow), throttle)
        }
    };
}
