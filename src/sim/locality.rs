//! Keeps a large horde and its guns in the order of the map, so that neighbours in a table read the same part of the grid.
//! Left in the order of their birth, a hundred thousand rows miss the cache at nearly every step.
//!
//! A sort is planned in one tick and carried out over many, so that no frame pays for all of it. Rows come and go
//! meanwhile, which leaves a few out of place until the next sort and does no other harm. Rounds come and go
//! too fast for a sort to pay.

use super::actors::Directory;
use super::guns::Guns;
use super::world::Now;
use super::{Actors, Tick};
use crate::map::tile_of;
use glam::{IVec2, Vec2};

/// With fewer rows, what they read fits in the cache in any order.
const ROWS_WORTH_SORTING: usize = 25_000;
/// A sort begins once in this many ticks, and takes the first few of them.
const SORT_PERIOD: Tick = 48;
const SORT_TICKS: Tick = 16;

type Swap = (u32, u32);

#[derive(Default)]
pub(super) struct Locality {
    sorter: Sorter,
    /// The swaps still to be made, last first.
    actors: Vec<Swap>,
    guns: Vec<Swap>,
}

impl Locality {
    pub fn tidy(&mut self, now: Now, actors: &mut Actors, directory: &mut Directory, guns: &mut Guns) {
        let (map, sorter, turn) = (now.level.map.size(), &mut self.sorter, (now.clock - 1) % SORT_PERIOD);
        if turn == 0 && actors.len() >= ROWS_WORTH_SORTING {
            sorter.plan(map, actors.at.iter().copied(), &mut self.actors);
            let place = |&owner| directory.row(owner).map_or(Vec2::ZERO, |row| actors.at[row]);
            sorter.plan(map, guns.owner.iter().map(place), &mut self.guns);
        }
        let Some(ticks_left @ 1..) = SORT_TICKS.checked_sub(turn) else { return };
        let swaps = sorter.take_share(&mut self.actors, ticks_left, actors.len());
        actors.swap_rows(swaps);
        for row in swaps.iter().flat_map(|&(a, b)| [a as usize, b as usize]) {
            directory.enter(actors.id[row], row);
        }
        guns.swap_rows(sorter.take_share(&mut self.guns, ticks_left, guns.len()));
    }
}

#[derive(Default)]
struct Sorter {
    /// By strip, the next free place.
    next: Vec<u32>,
    /// By row, where it belongs; and by place, the row that belongs there.
    places: Vec<u32>,
    rows: Vec<u32>,
    share: Vec<Swap>,
}

impl Sorter {
    /// A counting sort, as a list of swaps, which can be applied to a column of any type with no memory of its own.
    fn plan(&mut self, map: IVec2, at: impl ExactSizeIterator<Item = Vec2>, swaps: &mut Vec<Swap>) {
        let Self { next, places, rows, .. } = self;
        // The order goes by rows of tiles, and along each by strips that hold one or two.
        let strip_bits = (map.element_product() as usize / at.len().max(1)).max(1).ilog2();
        let strips_in_a_row = (map.x >> strip_bits) + 1;
        places.clear();
        places.extend(at.map(|at| {
            let tile = tile_of(at).clamp(IVec2::ZERO, map - 1);
            (tile.y * strips_in_a_row + (tile.x >> strip_bits)) as u32
        }));
        next.clear();
        next.resize((map.y * strips_in_a_row) as usize, 0);
        places.iter().for_each(|&strip| next[strip as usize] += 1);
        let mut total = 0;
        for next in next.iter_mut() {
            total += std::mem::replace(next, total);
        }
        rows.resize(places.len(), 0);
        for (place, row) in places.iter_mut().zip(0..) {
            let next = &mut next[*place as usize];
            (*place, rows[*next as usize]) = (*next, row);
            *next += 1;
        }
        swaps.clear();
        for place in 0..places.len() {
            let (row, displaced) = (rows[place], places[place]);
            if row as usize != place {
                swaps.push((place as u32, row));
                (rows[displaced as usize], places[row as usize]) = (row, displaced);
            }
        }
        swaps.reverse();
    }

    /// This tick's swaps, but for those of rows that a table has lost since.
    fn take_share(&mut self, swaps: &mut Vec<Swap>, ticks_left: Tick, rows: usize) -> &[Swap] {
        let kept = swaps.len() - swaps.len().div_ceil(ticks_left as usize);
        self.share.clear();
        self.share.extend(swaps.drain(kept..).rev().filter(|&(a, b)| (a.max(b) as usize) < rows));
        &self.share
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shares_sort_by_strip_and_keep_the_order_within_one() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut at: Vec<Vec2> = (0..500).map(|_| Vec2::new(rng.f32() * 40.0, rng.i32(-3..14) as f32)).collect();
        let mut sorted = at.clone();
        sorted.sort_by_key(|at| (at.y.clamp(0.0, 9.0) as i32, at.x as i32));
        let (mut sorter, mut swaps) = (Sorter::default(), Vec::new());
        sorter.plan(IVec2::new(40, 10), at.iter().copied(), &mut swaps);
        for ticks_left in (1..=7).rev() {
            let share = sorter.take_share(&mut swaps, ticks_left, at.len());
            assert!(share.len() <= at.len().div_ceil(7));
            share.iter().for_each(|&(a, b)| at.swap(a as usize, b as usize));
        }
        assert_eq!(at, sorted);
    }

    #[test]
    fn a_swap_with_a_row_that_is_gone_is_dropped() {
        assert_eq!(Sorter::default().take_share(&mut vec![(1, 2), (0, 3)], 1, 3), [(1, 2)]);
    }
}
