//! Sorts a route's points into as short a walk as a quick search finds.
//!
//! The search starts from straight distances. It then measures the legs that it chose round the walls, and looks
//! again if any was longer than it thought, so only a few of all the pairs ever need a search of the map.

use std::collections::BTreeMap;

use glam::Vec2;

use super::route::RouteError;
use super::shortest_path::{length_of, shortest_path, spend};
use super::tiles::Map;

const MOST_ROUNDS: usize = 40;
const MOST_STARTS: usize = 32;
/// Once this much is spent on one route, the best order so far will do.
const BUDGET_PER_ROUTE: u64 = 2_000_000;
/// Smaller gains may be rounding, which could swap two orders for ever.
const WORTHWHILE: f32 = 0.01;

struct Distances<'a> {
    points: &'a [Vec2],
    walked: BTreeMap<(usize, usize), f32>,
}

impl Distances<'_> {
    fn between(&self, a: usize, b: usize) -> f32 {
        self.walked.get(&(a.min(b), a.max(b))).copied().unwrap_or_else(|| self.points[a].distance(self.points[b]))
    }

    fn along(&self, order: &[usize]) -> f32 {
        order.windows(2).map(|leg| self.between(leg[0], leg[1])).sum()
    }

    fn walk(&mut self, map: &Map, order: &[usize], budget: &mut u64) -> Result<(), RouteError> {
        for (a, b) in order.windows(2).map(|leg| (leg[0].min(leg[1]), leg[0].max(leg[1]))) {
            if !self.walked.contains_key(&(a, b)) {
                let way = shortest_path(map, self.points[a], self.points[b], budget)?;
                self.walked.insert((a, b), length_of(&way));
            }
        }
        Ok(())
    }
}

/// The points in walking order, from the end that is fewer stops from the first one written.
pub(super) fn chain(map: &Map, points: &[Vec2], budget: &mut u64) -> Result<Vec<Vec2>, RouteError> {
    let enough = budget.saturating_sub(BUDGET_PER_ROUTE);
    let mut distances = Distances { points, walked: BTreeMap::new() };
    let (mut best, mut best_length) = (Vec::new(), f32::INFINITY);
    for _ in 0..MOST_ROUNDS {
        let order = best_guess(&distances, budget, enough)?;
        let hoped = distances.along(&order);
        distances.walk(map, &order, budget)?;
        let length = distances.along(&order);
        if length < best_length {
            (best, best_length) = (order, length);
        }
        if best_length < hoped + WORTHWHILE || *budget <= enough {
            break;
        }
    }
    if best.iter().position(|&point| point == 0).is_some_and(|stop| 2 * stop >= best.len()) {
        best.reverse();
    }
    Ok(best.into_iter().map(|point| points[point]).collect())
}

fn best_guess(distances: &Distances, budget: &mut u64, enough: u64) -> Result<Vec<usize>, RouteError> {
    let count = distances.points.len();
    let pass_cost = (count as u64).pow(2) / 2;
    let (mut best, mut best_length) = (Vec::new(), f32::INFINITY);
    for start in (0..count).step_by(count.div_ceil(MOST_STARTS)) {
        spend(budget, pass_cost)?;
        let mut order = nearest_neighbour_order(distances, start);
        while *budget > enough + pass_cost && two_opt_pass(distances, &mut order) {
            *budget -= pass_cost;
        }
        let length = distances.along(&order);
        if length < best_length {
            (best, best_length) = (order, length);
        }
        if *budget <= enough + pass_cost {
            break;
        }
    }
    Ok(best)
}

fn nearest_neighbour_order(distances: &Distances, start: usize) -> Vec<usize> {
    let mut order: Vec<usize> = (0..distances.points.len()).collect();
    order.swap(0, start);
    for next in 1..order.len() {
        let candidates = (next..order.len()).map(|stop| (stop, distances.between(order[next - 1], order[stop])));
        let nearest = candidates.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(next, |(stop, _)| stop);
        order.swap(next, nearest);
    }
    order
}

/// One pass of 2-opt: reverses each stretch that is shorter walked backwards. Says whether there was one.
fn two_opt_pass(distances: &Distances, order: &mut [usize]) -> bool {
    let mut improved = false;
    for first in 0..order.len() {
        for last in first + 1..order.len() {
            let (before, after) = (order[..first].last(), order.get(last + 1));
            let link = |outer: Option<&usize>, stop: usize| outer.map_or(0.0, |&p| distances.between(p, order[stop]));
            if link(before, last) + link(after, first) + WORTHWHILE < link(before, first) + link(after, last) {
                order[first..=last].reverse();
                improved = true;
            }
        }
    }
    improved
}
