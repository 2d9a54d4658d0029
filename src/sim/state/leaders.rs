//! An indexed heap of the hostile runners, whose top is the one nearest to the end of its route.

use crate::sim::ids::ActorId;
use crate::sim::storage::hash_fields;

const ABSENT: u32 = u32::MAX;

#[derive(Clone, Default)]
pub struct Leaders {
    /// Each runner with its distance left; none is ahead of its parent.
    heap: Vec<(f32, ActorId)>,
    /// By slot, the place in the heap.
    places: Vec<u32>,
}

hash_fields!(Leaders { heap, places });

impl Leaders {
    pub fn peek(&self) -> Option<ActorId> {
        self.heap.first().map(|&(_, id)| id)
    }

    /// Inserts a runner, or updates it in either direction.
    pub fn set(&mut self, id: ActorId, distance_left: f32) {
        let place = self.place_of(id).unwrap_or_else(|| {
            self.places.resize(self.places.len().max(id.slot as usize + 1), ABSENT);
            self.heap.push((distance_left, id));
            self.heap.len() - 1
        });
        self.put(place, (distance_left, id));
        self.sift(place);
    }

    pub fn remove(&mut self, id: ActorId) {
        let Some(place) = self.place_of(id) else { return };
        self.places[id.slot as usize] = ABSENT;
        self.heap.swap_remove(place);
        if let Some(&moved) = self.heap.get(place) {
            self.put(place, moved);
            self.sift(place);
        }
    }

    /// Updates everyone at once. Runners mostly keep their order, so mending the heap from the bottom moves few,
    /// where one `set` each would swap every runner with a parent that has not yet taken its step.
    pub fn rekey(&mut self, distance_left: impl Fn(ActorId) -> f32) {
        self.heap.iter_mut().for_each(|(distance, id)| *distance = distance_left(*id));
        (0..self.heap.len() / 2).rev().for_each(|place| self.sift_down(place));
    }

    fn place_of(&self, id: ActorId) -> Option<usize> {
        let place = *self.places.get(id.slot as usize)? as usize;
        self.heap.get(place).filter(|&&(_, held)| held == id).map(|_| place)
    }

    fn put(&mut self, place: usize, entry: (f32, ActorId)) {
        self.heap[place] = entry;
        self.places[entry.1.slot as usize] = place as u32;
    }

    fn is_ahead(&self, place: usize, of: usize) -> bool {
        self.heap[place].0 < self.heap[of].0
    }

    fn swap(&mut self, a: usize, b: usize) {
        let (first, second) = (self.heap[a], self.heap[b]);
        self.put(a, second);
        self.put(b, first);
    }

    /// What fills a gap may belong above it or below it.
    fn sift(&mut self, mut place: usize) {
        while place > 0 && self.is_ahead(place, (place - 1) / 2) {
            self.swap(place, (place - 1) / 2);
            place = (place - 1) / 2;
        }
        self.sift_down(place);
    }

    fn sift_down(&mut self, mut place: usize) {
        loop {
            let left = 2 * place + 1;
            let child = left + usize::from(left + 1 < self.heap.len() && self.is_ahead(left + 1, left));
            if child >= self.heap.len() || !self.is_ahead(child, place) {
                return;
            }
            self.swap(place, child);
            place = child;
        }
    }

    #[cfg(test)]
    pub fn is_in_order(&self) -> bool {
        let indexed = self.heap.iter().enumerate().all(|(place, &(_, id))| self.place_of(id) == Some(place));
        indexed && (1..self.heap.len()).all(|place| !self.is_ahead(place, (place - 1) / 2))
    }
}

#[cfg(test)]
mod tests {
    use super::{ActorId, Leaders};
    use proptest::prelude::{ProptestConfig, prop, prop_assert, prop_assert_eq, proptest};
    use proptest::test_runner::RngSeed;
    use std::collections::BTreeMap;

    fn runner(slot: u32) -> ActorId {
        ActorId { slot, generation: (slot + 1).try_into().unwrap() }
    }

    #[test]
    fn what_fills_a_gap_can_rise() {
        let mut leaders = Leaders::default();
        for progress in [7, 3, 6, 1, 2, 4, 5] {
            leaders.set(runner(progress), -(progress as f32));
        }
        for gone in [1, 7, 6] {
            leaders.remove(runner(gone));
        }
        assert_eq!(leaders.peek(), Some(runner(5)));
    }

    #[test]
    fn an_old_handle_does_not_remove_the_revived() {
        let mut leaders = Leaders::default();
        let revived = ActorId { generation: 99.try_into().unwrap(), ..runner(0) };
        leaders.set(revived, 1.0);
        leaders.remove(runner(0));
        assert_eq!(leaders.peek(), Some(revived));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn the_leader_agrees_with_a_plain_scan(steps in prop::collection::vec((0..6u8, 0..24u32, 0..100u32), 1..200)) {
            let (mut leaders, mut plain) = (Leaders::default(), BTreeMap::new());
            for (step, slot, way) in steps {
                match step {
                    0 => {
                        plain.values_mut().for_each(|old| *old = (*old * 7 + way) % 100);
                        leaders.rekey(|id| plain[&id.slot] as f32);
                    }
                    1 | 2 => {
                        plain.remove(&slot);
                        leaders.remove(runner(slot));
                    }
                    _ => {
                        plain.insert(slot, way);
                        leaders.set(runner(slot), way as f32);
                    }
                }
                prop_assert!(leaders.is_in_order());
                prop_assert_eq!(leaders.peek().map(|id| &plain[&id.slot]), plain.values().min());
            }
        }
    }
}
