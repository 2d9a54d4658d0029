//! Sorts a table's rows by where they stand on the map, as a list of swaps that can be made a few at a time.

use glam::{IVec2, Vec2};

pub type Swap = (u32, u32);

/// Working memory.
#[derive(Default)]
pub struct RowSorter {
    /// By strip, the next free place.
    next: Vec<u32>,
    /// By row, where it belongs; and by place, the row that belongs there.
    places: Vec<u32>,
    rows: Vec<u32>,
    share: Vec<Swap>,
}

impl RowSorter {
    /// A counting sort, as a list of swaps, which can be applied to a column of any type with no memory of its own.
    /// The list is last first.
    pub fn plan(&mut self, map: IVec2, at: impl ExactSizeIterator<Item = Vec2>, swaps: &mut Vec<Swap>) {
        let Self { next, places, rows, .. } = self;
        // The order goes by rows of tiles, and along each by strips that hold one or two.
        let strip_bits = (map.element_product() as usize / at.len().max(1)).max(1).ilog2();
        let strips_in_a_row = (map.x >> strip_bits) + 1;
        places.clear();
        places.extend(at.map(|at| {
            let tile = at.as_ivec2().clamp(IVec2::ZERO, map - 1);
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
    pub fn take_share(&mut self, swaps: &mut Vec<Swap>, ticks_left: u32, rows: usize) -> &[Swap] {
        let kept = swaps.len() - swaps.len().div_ceil(ticks_left as usize);
        self.share.clear();
        self.share.extend(swaps.drain(kept..).rev().filter(|&(a, b)| (a.max(b) as usize) < rows));
        &self.share
    }
}

#[cfg(test)]
mod tests {
    use super::RowSorter;
    use glam::{IVec2, Vec2};

    #[test]
    fn the_shares_sort_by_strip_and_keep_the_order_within_one() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut at: Vec<Vec2> = (0..500).map(|_| Vec2::new(rng.f32() * 40.0, rng.i32(-3..14) as f32)).collect();
        let mut sorted = at.clone();
        sorted.sort_by_key(|at| (at.y.clamp(0.0, 9.0) as i32, at.x as i32));
        let (mut sorter, mut swaps) = (RowSorter::default(), Vec::new());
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
        assert_eq!(RowSorter::default().take_share(&mut vec![(1, 2), (0, 3)], 1, 3), [(1, 2)]);
    }
}
