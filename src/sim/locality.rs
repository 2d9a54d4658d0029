//! Keeps large tables in the order of the map's rows, so that neighbours in a table read the same part of the grid.
//! Left in the order of their birth, a hundred thousand rows miss the cache at nearly every step.

use super::actors::Directory;
use super::world::Now;
use super::{Actors, Bullets, Tick};
use glam::Vec2;

/// With fewer rows, what they read fits in the cache in any order.
const ROWS_WORTH_SORTING: usize = 25_000;
/// Ticks between sorts. Rounds come and go much faster than actors.
const BULLETS_PERIOD: Tick = 8;
const ACTORS_PERIOD: Tick = 4 * BULLETS_PERIOD;

#[derive(Default)]
pub(super) struct Sorter {
    /// By row of the map, the next free place.
    next: Vec<u32>,
    /// By row of the table, where it belongs.
    places: Vec<u32>,
    swaps: Vec<(u32, u32)>,
}

/// The two tables never take their turn in the same tick.
pub(super) fn tidy(
    now: Now,
    sorter: &mut Sorter,
    actors: &mut Actors,
    directory: &mut Directory,
    bullets: &mut Bullets,
) {
    let height = now.level.map.size().y as usize;
    if actors.len() >= ROWS_WORTH_SORTING && now.clock % ACTORS_PERIOD == 1 {
        let swaps = sorter.plan(&actors.at, height);
        actors.swap_rows(swaps);
        actors.id.iter().enumerate().for_each(|(row, &id)| directory.enter(id, row));
    }
    if bullets.len() >= ROWS_WORTH_SORTING && now.clock.is_multiple_of(BULLETS_PERIOD) {
        let swaps = sorter.plan(&bullets.at, height);
        bullets.swap_rows(swaps);
    }
}

impl Sorter {
    /// A counting sort, as a list of swaps, which can be applied to a column of any type with no memory of its own.
    fn plan(&mut self, at: &[Vec2], height: usize) -> &[(u32, u32)] {
        let band = |at: &Vec2| (at.y as u32 as usize).min(height);
        self.next.clear();
        self.next.resize(height + 1, 0);
        at.iter().for_each(|at| self.next[band(at)] += 1);
        let mut total = 0;
        for next in &mut self.next {
            total += std::mem::replace(next, total);
        }
        self.places.clear();
        self.places.extend(at.iter().map(|at| {
            self.next[band(at)] += 1;
            self.next[band(at)] - 1
        }));
        self.swaps.clear();
        for row in 0..at.len() {
            while self.places[row] as usize != row {
                let place = self.places[row];
                self.places.swap(row, place as usize);
                self.swaps.push((row as u32, place));
            }
        }
        &self.swaps
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_swaps_sort_by_map_row_and_keep_the_order_within_one() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut at: Vec<Vec2> = (0..500).map(|x| Vec2::new(x as f32, rng.i32(-3..14) as f32)).collect();
        let mut sorted = at.clone();
        sorted.sort_by_key(|at| at.y.clamp(0.0, 10.0) as u32);
        for &(a, b) in Sorter::default().plan(&at.clone(), 10) {
            at.swap(a as usize, b as usize);
        }
        assert_eq!(at, sorted);
    }
}
