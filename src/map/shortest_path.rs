//! The shortest path between two points: straight where that is clear, or else A* over the tiles and string pulling.

use glam::{IVec2, Vec2};
use pathfinding::directed::astar::astar;

use super::collision::MIN_RADIUS;
use super::route::RouteError;
use super::tiles::{Map, STEPS, centre_of, tile_of};

/// How far a path keeps from the corners that it rounds.
pub(super) const CLEARANCE: f32 = 0.35;
const STRAIGHT: u64 = 10_000;
const DIAGONAL: u64 = 14_142;
/// Searching a tile takes about as long as checking this many along a line.
const SEARCH_COST: u64 = 40;

pub(super) fn spend(budget: &mut u64, amount: u64) -> Result<(), RouteError> {
    let left = budget.checked_sub(amount);
    *budget = left.unwrap_or(0);
    left.map(drop).ok_or(RouteError::TooMuchWork)
}

pub(super) fn length_of(path: &[Vec2]) -> f32 {
    path.windows(2).map(|leg| f64::from(leg[0].distance(leg[1]))).sum::<f64>() as f32
}

/// The corners of the path between two connected points, both ends included.
pub(super) fn shortest_path(map: &Map, from: Vec2, to: Vec2, budget: &mut u64) -> Result<Vec<Vec2>, RouteError> {
    let (from, to) = (map.push_out(from, MIN_RADIUS), map.push_out(to, MIN_RADIUS));
    if is_clear(map, from, to, budget)? {
        return Ok(vec![from, to]);
    }
    let tiles = search(map, tile_of(from), tile_of(to), budget).ok_or(RouteError::TooMuchWork)?;
    let is_turn = |i: usize| i == 0 || i + 1 == tiles.len() || tiles[i] - tiles[i - 1] != tiles[i + 1] - tiles[i];
    let mut path = vec![from];
    path.extend((0..tiles.len()).filter(|&i| is_turn(i)).map(|i| centre_of(tiles[i])));
    path.push(to);
    path.dedup();
    // Pulling from the far end too drops the corners that the first pull made needless.
    for _ in 0..2 {
        path = string_pull(map, &path, budget)?;
        path.reverse();
    }
    Ok(path)
}

fn is_clear(map: &Map, a: Vec2, b: Vec2, budget: &mut u64) -> Result<bool, RouteError> {
    spend(budget, 1 + (b - a).abs().element_sum() as u64)?;
    Ok(map.walkable_line(a, b, CLEARANCE))
}

fn search(map: &Map, from: IVec2, to: IVec2, budget: &mut u64) -> Option<Vec<IVec2>> {
    let neighbours = |&tile: &IVec2| {
        let (blocked, may_go_on) = (map.unwalkable_around(tile), spend(budget, SEARCH_COST).is_ok());
        let open = STEPS.into_iter().filter(move |&step| may_go_on && !blocked.blocks(step));
        open.map(move |step| (tile + step, if step.x * step.y == 0 { STRAIGHT } else { DIAGONAL }))
    };
    let at_best = |&tile: &IVec2| {
        let gap = (to - tile).abs();
        STRAIGHT * gap.max_element() as u64 + (DIAGONAL - STRAIGHT) * gap.min_element() as u64
    };
    astar(&from, neighbours, at_best, |&tile| tile == to).map(|(tiles, _)| tiles)
}

fn string_pull(map: &Map, path: &[Vec2], budget: &mut u64) -> Result<Vec<Vec2>, RouteError> {
    let mut taut = vec![path[0]];
    for ahead in path[1..].windows(2) {
        if !is_clear(map, taut[taut.len() - 1], ahead[1], budget)? {
            taut.push(ahead[0]);
        }
    }
    taut.push(path[path.len() - 1]);
    Ok(taut)
}
