//! Finds an actor's row from its handle, in one read.

use crate::cpu::prefetch;
use crate::sim::ids::ActorId;
use crate::sim::storage::hash_fields;

#[derive(Clone, Default)]
pub struct Handles {
    /// By slot: the generation in it (0 while it is in the graveyard), and its row.
    slots: Vec<(u32, u32)>,
}

hash_fields!(Handles { slots });

impl Handles {
    #[inline]
    pub fn row(&self, id: ActorId) -> Option<usize> {
        let &(generation, row) = self.slots.get(id.slot as usize)?;
        (generation == id.generation.get()).then_some(row as usize)
    }

    #[inline]
    pub fn prefetch(&self, id: ActorId) {
        prefetch(&self.slots, id.slot as usize);
    }

    pub fn new_slot(&mut self) -> u32 {
        self.slots.push((0, 0));
        self.slots.len() as u32 - 1
    }

    pub fn point(&mut self, id: ActorId, row: usize) {
        self.slots[id.slot as usize] = (id.generation.get(), row as u32);
    }

    pub fn clear(&mut self, id: ActorId) {
        debug_assert!(self.row(id).is_some(), "nobody is despawned twice");
        self.slots[id.slot as usize] = (0, 0);
    }
}
