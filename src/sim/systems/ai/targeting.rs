//! Picks the best target in range that passes a costly test, such as a line of sight, without testing everyone.

use crate::content::Factions;
use crate::sim::physics::SpatialQuery;
use glam::Vec2;

const SHORTLIST: usize = 16;

#[derive(Clone, Copy)]
pub struct Search {
    pub among: Factions,
    pub from: Vec2,
    pub range: f32,
    /// Where the rank is the distance: a smaller circle to try first. Whoever is best in it is best of all.
    pub likely_within: Option<f32>,
    /// How many shortlists to try in strict order of rank.
    pub shortlists: usize,
    /// Past those, this picks a sample of the rest. It changes from look to look, so nobody is missed for good.
    pub sample: u32,
}

/// A rank and a row; the lowest is the best, and the row breaks ties.
type Ranked = (f32, u32);

/// `rank` is given a row and its squared distance. `is_eligible` should be cheap, and `accept` is asked best first.
#[inline]
pub fn pick<T>(
    query: &SpatialQuery,
    search: Search,
    rank: impl Fn(usize, f32) -> f32,
    is_eligible: impl Fn(usize) -> bool,
    mut accept: impl FnMut(usize) -> Option<T>,
) -> Option<T> {
    // The very best is nearly always accepted, so the first pass keeps nothing else.
    let best_within = |range: f32| {
        let (mut best, mut in_range) = (None, 0u32);
        query.each_in_range(search.among, search.from, range, |row, distance_squared| {
            in_range += 1;
            let ranked = (rank(row, distance_squared), row as u32);
            if best.is_none_or(|best: Ranked| ranked < best) && is_eligible(row) {
                best = Some(ranked);
            }
        });
        best.map(|best| (best, in_range))
    };
    let close_by = search.likely_within.and_then(best_within);
    let (mut tried, mut in_range) = close_by.or_else(|| best_within(search.range))?;
    if let Some(found) = accept(tried.1 as usize) {
        return Some(found);
    } else if close_by.is_some() {
        in_range = best_within(search.range).map_or(0, |(_, in_range)| in_range);
    }
    for pass in 0..=search.shortlists {
        let stride = if pass < search.shortlists { 1 } else { in_range / SHORTLIST as u32 + 1 };
        let (mut shortlist, mut listed) = ([(0.0, 0); SHORTLIST], 0);
        query.each_in_range(search.among, search.from, search.range, |row, distance_squared| {
            let ranked = (rank(row, distance_squared), row as u32);
            let makes_the_list = ranked > tried && (listed < SHORTLIST || ranked < shortlist[SHORTLIST - 1]);
            if makes_the_list && ranked.1 % stride == search.sample % stride && is_eligible(row) {
                let place = shortlist[..listed].partition_point(|&other| other < ranked);
                listed = (listed + 1).min(SHORTLIST);
                shortlist.copy_within(place..listed - 1, place + 1);
                shortlist[place] = ranked;
            }
        });
        let found = shortlist[..listed].iter().find_map(|&(_, row)| accept(row as usize));
        if found.is_some() || listed < SHORTLIST {
            return found;
        }
        tried = shortlist[SHORTLIST - 1];
    }
    None
}

/// The nearest that is eligible and in sight of `viewer`.
pub fn nearest_in_sight(
    query: &SpatialQuery,
    search: Search,
    viewer: Option<usize>,
    places: &[Vec2],
    is_eligible: impl Fn(usize) -> bool,
) -> Option<usize> {
    // In a crowd the nearest is close by, and a small circle holds far fewer than the whole range.
    const CROWD: usize = 64;
    let reaches: &[f32] = if query.population(search.among) > CROWD { &[0.2, 0.45, 1.0] } else { &[1.0] };
    reaches.iter().find_map(|share| {
        let sees = |row: usize| query.sees(search.from, places[row], [viewer, Some(row)]).then_some(row);
        pick(query, Search { range: search.range * share, ..search }, |_, distance| distance, &is_eligible, sees)
    })
}
