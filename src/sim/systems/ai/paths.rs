//! Gives a walker a path of its own where no straight line and no shared field will get it there.
//!
//! Patrols and searchers each have a goal of their own, and so ask whenever it is out of line. Hunters, followers and
//! runners share fields, and ask only on finding a body in the way.

use super::obstacles::Obstacles;
use super::plans::Plan;
use crate::map::{Obstacles as _, PathFinder, centre_of, tile_of};
use crate::sim::context::TickContext;
use crate::sim::physics::{Physics, SpatialQuery};
use crate::sim::state::{Actors, FieldGoal, FlowFields, Path, Paths, Steer, Steering, Tags};
use crate::sim::time::{TICKS_PER_SECOND, Tick, ticks};
use glam::Vec2;

/// Tiles searched in a tick on average, unless the map is so large that one search would take over a second.
/// A search is never split, so a long one makes the next wait.
const EFFORT: u32 = 4000;
/// How far ahead a walker notices a body.
const LOOK_AHEAD: f32 = 1.0;
/// One that has found no way looks again after this many ticks.
const RETRY: Tick = 180;
/// A corner is turned from this near if the next is in line, and otherwise only on it.
const NEAR_A_CORNER: f32 = 0.45;
const ON_A_CORNER: f32 = 0.02;

#[derive(Clone, Copy)]
pub enum PathChoice {
    None,
    Keep,
    Find(Vec2),
}

/// Whether a plan needs a path. It only reads, so it runs on any thread.
pub fn choose(
    ctx: TickContext,
    query: &SpatialQuery,
    actors: &Actors,
    fields: &FlowFields,
    paths: &Paths,
    row: usize,
    plan: Plan,
) -> PathChoice {
    let (map, at) = (ctx.map, actors.body.at[row]);
    let has_own_goal = matches!(plan, Plan::Rejoin | Plan::Walk { by_field: Some(FieldGoal::Tile(_)), .. });
    if !has_own_goal && fields.marked.is_empty() || actors.tags.flies(row) {
        return PathChoice::None;
    }
    // Where it is bound, and the heading that it would take with no path, if one leads anywhere.
    let (goal, stop, field, heading) = match (plan, actors.steering.route[row]) {
        (Plan::Rejoin, Some(route)) => {
            let (route, along) = (&ctx.level[route].route, actors.motion.along[row]);
            (route.centre(along), 0.0, None, route.heading_to(&ctx.level.map, at, along))
        }
        (Plan::Walk { to, stop, by_field: None, .. }, _) if at.distance(to) > stop => {
            (to, stop, None, (to - at).try_normalize())
        }
        (Plan::Walk { to, by_field: Some(FieldGoal::Tile(_)), .. }, _) => (to, 0.0, None, None),
        (Plan::Walk { to, by_field: Some(shared), .. }, _) => match fields.leading_to(shared) {
            Some(field) if let Some((heading, _)) = field.sample(at) => (to, 0.0, Some(field), Some(heading)),
            _ => (to, 0.0, None, (to - at).try_normalize().or(Some(Vec2::ZERO))),
        },
        _ => return PathChoice::None,
    };
    let obstacles = Obstacles { level: ctx.level, map, query, actors, fields, row, goal };
    let find = || {
        // A hunter that sees no prey has only its field to say where that is.
        let downhill = field.filter(|_| goal == at).into_iter();
        let source =
            downhill.flat_map(|it| std::iter::successors(Some(tile_of(at)), |&tile| it.next_tile(tile))).last();
        let goal = source.map_or(goal, centre_of);
        if map.connected(at, goal) { PathChoice::Find(goal) } else { PathChoice::None }
    };
    let Some(path) = paths.of(&actors.steering, row) else {
        let room = if field.is_some() { LOOK_AHEAD } else { LOOK_AHEAD.min(at.distance(goal) - stop) };
        return if heading.is_none_or(|heading| obstacles.block(at, at + heading * room)) {
            find()
        } else {
            PathChoice::None
        };
    };
    // Moving prey is followed to where it was, or the field would lead straight back to the body.
    let chases = matches!(
        plan,
        Plan::Walk { by_field: Some(FieldGoal::Prey(_) | FieldGoal::Warden | FieldGoal::Leader(_)), .. }
    );
    let is_rejoining = matches!(plan, Plan::Rejoin);
    let is_stale = if path.is_blocked {
        !is_rejoining && ctx.clock >= path.found_at + RETRY
    } else {
        path.corners.last().is_some_and(|&next| !Obstacles { goal: path.goal, ..obstacles }.is_clear(at, next))
    };
    match plan {
        Plan::Walk { by_field: None, .. } if obstacles.is_clear(at, goal) => PathChoice::None,
        _ if is_stale || (!chases && path.goal.distance(goal) > if is_rejoining { 0.0 } else { 0.5 }) => find(),
        _ => PathChoice::Keep,
    }
}

pub fn adopt(tags: &Tags, steering: &mut Steering, paths: &mut Paths, row: usize, choice: PathChoice) {
    match choice {
        PathChoice::Keep => {}
        PathChoice::None => steering.path[row].take().into_iter().for_each(|number| give_up(paths, number)),
        PathChoice::Find(goal) => {
            let number = *steering.path[row].get_or_insert_with(|| paths.pool.take());
            let path = &mut paths.pool[number];
            if path.goal != goal {
                path.corners.clear();
            }
            (path.walker, path.goal) = (Some(tags.id[row]), goal);
            if !std::mem::replace(&mut path.is_waiting, true) {
                paths.waiting.push(number);
            }
        }
    }
}

/// It keeps its place in the queue, where its next holder may use it.
fn give_up(paths: &mut Paths, number: u32) {
    let path = &mut paths.pool[number];
    (path.walker, path.is_blocked) = (None, false);
    path.corners.clear();
    paths.pool.give_back(number);
}

/// Searches for as many paths as this tick can pay for, and moves each walker on to its next corner.
pub fn update_paths(
    ctx: TickContext,
    physics: Physics,
    fields: &FlowFields,
    actors: &mut Actors,
    paths: &mut Paths,
    finder: &mut PathFinder,
) {
    let (level, map, query) = (ctx.level, ctx.map, &physics.query());
    let effort = EFFORT.max(map.size().element_product() as u32 / TICKS_PER_SECOND);
    paths.debt = paths.debt.saturating_sub(effort);
    let mut served = 0;
    while let Some(&number) = paths.waiting.get(served).filter(|_| paths.debt < effort) {
        let path = &mut paths.pool[number];
        (served, path.is_waiting) = (served + 1, false);
        if let Some(row) = path.walker.and_then(|id| actors.row(id)) {
            let (at, obstacles) =
                (actors.body.at[row], Obstacles { level, map, query, actors, fields, row, goal: path.goal });
            let search = finder.find(map, &obstacles, at, path.goal, &mut path.corners);
            paths.debt += search.tiles_searched;
            path.beyond = path.corners.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
            (path.is_blocked, path.is_wedged, path.found_at) = (search.is_blocked, obstacles.is_inside(at), ctx.clock);
            prolong_search(ctx, actors, row, path);
        }
    }
    paths.waiting.drain(..served);

    for number in paths.pool.numbers() {
        let path = &mut paths.pool[number];
        let Some(walker) = path.walker else { continue };
        let row = actors.row(walker);
        let goes_on = row.is_some_and(|row| {
            turn_corner(&Obstacles { level, map, query, actors, fields, row, goal: path.goal }, path);
            actors.motion.steer[row] != Steer::Run && (path.is_waiting || !path.corners.is_empty())
        });
        if !goes_on {
            row.into_iter().for_each(|row| actors.steering.path[row] = None);
            give_up(paths, number);
        }
    }
}

fn turn_corner(obstacles: &Obstacles, path: &mut Path) {
    let at = obstacles.actors.body.at[obstacles.row];
    path.is_wedged = path.is_wedged && obstacles.is_inside(at);
    let Some((&next, rest)) = path.corners.split_last().filter(|(next, _)| next.distance(at) < NEAR_A_CORNER) else {
        return;
    };
    let after = rest.last().copied();
    if path.is_blocked || next.distance(at) < ON_A_CORNER || after.is_none_or(|after| obstacles.is_clear(at, after)) {
        path.beyond = after.map_or(0.0, |after| (path.beyond - next.distance(after)).max(0.0));
        path.corners.pop();
    }
}

/// A searcher was given the time for twice the straight walk. It gets more if the way round is longer than that.
fn prolong_search(ctx: TickContext, actors: &mut Actors, row: usize, path: &Path) {
    let Actors { body, steering, mind, .. } = actors;
    let is_searching = steering.route[row].is_none() && ctx.clock < mind.search_until[row];
    if let Some(next) = path.corners.last().filter(|_| is_searching && !path.is_blocked) {
        let extra = path.beyond + next.distance(body.at[row]) - 1.5 * path.goal.distance(body.at[row]);
        let extra = ticks(1.25 * extra.max(0.0) / steering.speed[row].max(0.1));
        mind.search_until[row] = mind.search_until[row].saturating_add(extra);
    }
}
