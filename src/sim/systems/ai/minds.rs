//! Thinking: four times a second, in turns, each actor looks for a target and decides how to move.
//!
//! Looking and planning only read, so they run on any thread; the results are then written in order.

use super::flow_fields;
use super::paths::{self, PathChoice};
use super::plans::{self, Plan, Situation};
use super::targeting::{self, Search};
use crate::content::{self, Components, Kind, Level};
use crate::cpu::{AHEAD, list_rows, prefetch_row};
use crate::sim::context::TickContext;
use crate::sim::events::Event;
use crate::sim::physics::{Physics, SpatialQuery};
use crate::sim::state::{
    Actors, BatchProgress, Body, FieldGoal, FlowFields, Mind, Paths, Players, Queues, Status, Steer, Steering,
    THINK_PERIOD, Tags, WavePhase, Waves,
};
use crate::sim::systems::geometry::gap_between;
use crate::sim::time::{Tick, ticks};
use glam::Vec2;

/// How far a hunter with no mind sees.
const HUNTERS_SIGHT: f32 = 10.0;
/// Tiles. It is more than a runner can lose by rejoining its route a little short of where it left.
const RUN_BETWEEN_CHASES: f32 = 2.0;
/// A thought costs about this many steps of walking.
const THOUGHT_WEIGHT: usize = 6;

/// Working memory.
#[derive(Default)]
pub struct Thoughts {
    wardens: Vec<usize>,
    list: Vec<Thought>,
}

struct Thought {
    row: usize,
    hunts: bool,
    seen: Option<usize>,
    plan: Plan,
    path: PathChoice,
}

/// The rows whose turn it is. A turn goes by slot, which never changes; the list is in order of row, for the cache.
fn list_due(clock: Tick, tags: &Tags, due: &mut Vec<usize>) {
    let wait = THINK_PERIOD - clock % THINK_PERIOD;
    list_rows(&tags.id, due, |id| id.slot.wrapping_add(wait).is_multiple_of(THINK_PERIOD));
}

pub fn think(
    ctx: TickContext,
    physics: Physics,
    waves: &Waves,
    players: &Players,
    actors: &mut Actors,
    paths: &mut Paths,
    fields: &mut FlowFields,
    thoughts: &mut Thoughts,
    queues: &mut Queues,
) {
    let (tags, Thoughts { wardens, list }) = (&actors.tags, thoughts);
    list_due(ctx.clock, tags, &mut queues.due);
    wardens.clear();
    wardens.extend(players.living(tags).map(|(_, row)| row));
    let thinks = |&row: &usize| {
        tags.components[row].intersects(Components::THINKING) || tags.status[row].contains(Status::ALERT)
    };
    let thinkers = queues.due.iter().copied().filter(thinks);
    list.clear();
    list.extend(thinkers.map(|row| Thought {
        row,
        hunts: false,
        seen: None,
        plan: Plan::Continue,
        path: PathChoice::None,
    }));

    let stalled_through = last_stalled_wave(ctx, waves);
    ctx.workers.for_each_chunk(THOUGHT_WEIGHT, &mut list[..], |_, chunk| {
        let query = physics.query();
        for place in 0..chunk.len() {
            if let Some(later) = chunk.get(place + AHEAD) {
                let Actors { body, steering, record, .. } = &*actors;
                prefetch_row!(later.row => tags.id, body.at, body.facing, steering.route, record.wave);
            }
            let (row, thought) = (chunk[place].row, &mut chunk[place]);
            let mind = mind_of(ctx.level, tags, row);
            let is_straggler =
                actors.record.wave[row].is_some_and(|member| mind.is_none() || member.wave.get() <= stalled_through);
            thought.hunts = tags.status[row].contains(Status::HUNTING)
                || (is_straggler && actors.steering.route[row].is_none() && tags.can_move(row));
            let hunts = thought.hunts && query.population(ctx.level[tags.faction[row]].attacks) > 0;
            thought.seen = look(ctx, &query, tags, &actors.body, row, mind, hunts);
            let needs_quarry = hunts && thought.seen.is_none() && tags.flies(row);
            let quarry = needs_quarry.then(|| nearest_prey(ctx, &query, tags, &actors.body, row)).flatten();
            let leader = actors.mind.leader_of(tags, row).filter(|_| wardens.len() > 1);
            let leader = leader.and_then(|player| players[player].row(tags));
            let situation = Situation { row, mind, seen: thought.seen, hunts, quarry, wardens, leader };
            thought.plan = plans::plan(ctx, actors, fields, paths, situation);
            if ctx.edition.walkers_find_paths() {
                thought.path = paths::choose(ctx, &query, actors, fields, paths, row, thought.plan);
            }
        }
    });

    for (place, &Thought { row, hunts, seen, plan, path }) in list.iter().enumerate() {
        let Actors { tags, body, steering, mind, .. } = actors;
        if let Some(later) = list.get(place + 2 * AHEAD) {
            prefetch_row!(later.row => mind.target, body.facing, steering.path, steering.throttle);
        }
        tags.status[row].set(Status::HUNTING, hunts);
        set_target(ctx, body, steering, tags, mind, row, seen, queues);
        paths::adopt(tags, steering, paths, row, path);
        adopt(ctx, actors, fields, row, plan);
    }
}

/// The stragglers of waves up to this number should come hunting, since nothing has happened for too long.
fn last_stalled_wave(ctx: TickContext, waves: &Waves) -> u32 {
    if ctx.clock - waves.last_hit_at < ticks(ctx.level.rules.stall) {
        return 0;
    }
    let all_spawned =
        waves.phase == WavePhase::Fighting && waves.main_batches(ctx.level).all(BatchProgress::all_spawned);
    if all_spawned || waves.phase == WavePhase::Done { waves.number } else { waves.number - 1 }
}

fn mind_of<'a>(level: &'a Level, tags: &Tags, row: usize) -> Option<&'a content::Mind> {
    level[tags.kind[row]].mind.as_ref().filter(|_| tags.has(row, Components::MIND))
}

fn look(
    ctx: TickContext,
    query: &SpatialQuery,
    tags: &Tags,
    body: &Body,
    row: usize,
    mind: Option<&content::Mind>,
    hunts: bool,
) -> Option<usize> {
    let among = mind.and_then(|mind| mind.watches).unwrap_or(ctx.level[tags.faction[row]].attacks);
    if query.population(among) == 0 {
        return None;
    }
    let range = match mind {
        Some(mind) => mind.sight,
        None if hunts => HUNTERS_SIGHT,
        None => reach_of(&ctx.level[tags.kind[row]], body.radius[row] + query.widest())?,
    };
    let search = Search {
        among,
        from: body.at[row],
        range,
        likely_within: None,
        shortlists: 1,
        sample: ctx.clock / THINK_PERIOD,
    };
    targeting::nearest_in_sight(query, search, Some(row), &body.at, |other| other != row && tags.is_prey(other, among))
}

/// Seen or not. The circles widen, so that prey close by spares a look at all the rest.
pub fn nearest_prey(ctx: TickContext, query: &SpatialQuery, tags: &Tags, body: &Body, row: usize) -> Option<usize> {
    let among = ctx.level[tags.faction[row]].attacks;
    [12.0, 48.0, ctx.map.size().element_sum() as f32].into_iter().find_map(|range| {
        let search = Search { among, from: body.at[row], range, likely_within: None, shortlists: 0, sample: 0 };
        targeting::pick(query, search, |_, distance| distance, |other| other != row && tags.is_prey(other, among), Some)
    })
}

/// An actor with no mind notices only what its melee or its abilities could reach.
fn reach_of(kind: &Kind, bodies: f32) -> Option<f32> {
    let abilities = kind.abilities.iter().filter_map(|ability| ability.within);
    kind.melee.iter().map(|melee| melee.reach + bodies).chain(abilities).reduce(f32::max)
}

/// Takes in what was seen: the target, and for a mind the change between idle and alert.
fn set_target(
    ctx: TickContext,
    body: &Body,
    steering: &Steering,
    tags: &mut Tags,
    mind: &mut Mind,
    row: usize,
    seen: Option<usize>,
    queues: &mut Queues,
) {
    let (before, after) = (mind.target[row], seen.map(|seen| tags.id[seen]));
    if before.is_none() && after.is_none() {
        return;
    }
    mind.target[row] = after;
    if let Some(seen) = seen {
        mind.last_seen[row] = body.at[seen];
        let melee = ctx.level[tags.kind[row]].melee.as_ref();
        let in_reach = melee.is_some_and(|melee| gap_between(ctx.level, tags, body, row, seen) <= melee.reach);
        if in_reach && !tags.status[row].contains(Status::IN_MELEE) {
            queues.melee_starts.push(row);
        }
    }
    let Some(settings) = mind_of(ctx.level, tags, row) else { return tags.status[row].remove(Status::ALERT) };
    let (who, was_alert) = (tags.actor_ref(body, row), tags.status[row].contains(Status::ALERT));
    if before != after || !was_alert {
        queues.events.extend(before.filter(|_| was_alert).map(|target| Event::Lose { who, target }));
        queues.events.extend(after.map(|target| Event::Spot { who, target }));
    }
    tags.status[row].set(Status::ALERT, seen.is_some());
    if seen.is_some() && !was_alert {
        queues.push_actions(row, &settings.on_spot);
    } else if seen.is_none() && was_alert {
        queues.push_actions(row, &settings.on_lose);
        send_to_search(ctx, tags, body, steering, mind, row, mind.last_seen[row]);
    }
}

/// Has a chaser go and look round a spot. A runner keeps to its route.
pub fn send_to_search(
    ctx: TickContext,
    tags: &Tags,
    body: &Body,
    steering: &Steering,
    mind: &mut Mind,
    row: usize,
    spot: Vec2,
) {
    if let Some(settings) = mind_of(ctx.level, tags, row).filter(|_| steering.route[row].is_none()) {
        // Twice the straight walk allows for a way round.
        let walk = 2.0 * body.at[row].distance(spot) / steering.speed[row].max(0.1);
        mind.last_seen[row] = spot;
        mind.search_until[row] = ctx.clock + ticks(walk + settings.patience);
    }
}

fn adopt(ctx: TickContext, actors: &mut Actors, fields: &mut FlowFields, row: usize, plan: Plan) {
    let Actors { tags, body, steering, motion, mind, .. } = actors;
    let was_running = motion.steer[row] == Steer::Run;
    (motion.steer[row], steering.throttle[row]) = match plan {
        Plan::Continue => return,
        Plan::Stand => (Steer::Stand, 1.0),
        Plan::Wander { facing, throttle } => {
            body.facing[row] = facing;
            (Steer::Wander, throttle)
        }
        Plan::Rejoin => {
            if motion.steer[row] != Steer::Rejoin {
                mind.search_until[row] = mind.search_until[row].min(ctx.clock);
            }
            let has_chased = mind.search_until[row] > 0 && ctx.edition.runners_always_rejoin();
            if let Some(settings) = mind_of(ctx.level, tags, row).filter(|_| has_chased) {
                // However long the walk back takes, it then runs a little before its next chase.
                let run_until = ctx.clock + THINK_PERIOD + ticks(RUN_BETWEEN_CHASES / steering.speed[row].max(0.01));
                mind.search_until[row] = mind.search_until[row].max(run_until.saturating_sub(ticks(settings.patience)));
            }
            (Steer::Rejoin, 1.0)
        }
        Plan::Walk { to, stop, throttle, by_field, leg } => {
            (steering.goal[row], steering.stop_distance[row], mind.patrol_leg[row]) = (to, stop, leg);
            if let Some(settings) = mind_of(ctx.level, tags, row).filter(|_| was_running) {
                mind.search_until[row] = ctx.clock + ticks(settings.patience);
            }
            let has_path = matches!(by_field, Some(FieldGoal::Tile(_))) && steering.path[row].is_some();
            let field = by_field.filter(|_| !has_path).and_then(|goal| flow_fields::request(fields, ctx.clock, goal));
            (field.map_or(Steer::Straight, Steer::Flow), throttle)
        }
    };
}
