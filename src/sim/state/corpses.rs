//! The table of corpses: a ring buffer, whose newest rows are still sliding as rapier bodies.

use crate::content::KindId;
use crate::sim::events::CorpsePose;
use crate::sim::storage::{hash_with_std, table};
use crate::sim::time::Tick;
use glam::Vec2;

table! {
    Corpses of CorpseRow {
        /// Counts every corpse of the night; a row holds the latest whose number leaves that remainder.
        number: u64,
        kind: KindId,
        at: Vec2,
        /// The way it was thrown.
        heading: Vec2,
        pose: CorpsePose,
        /// How far the hit throws it.
        slide: f32,
        died_at: Tick,
    }
}

hash_with_std!(CorpsePose);

impl Corpses {
    pub fn oldest_first(&self) -> impl Iterator<Item = usize> + use<> {
        let oldest = self.number.partition_point(|number| Some(number) >= self.number.first());
        (oldest..self.len()).chain(0..oldest)
    }

    /// Past `cap`, it overwrites the oldest.
    pub(in crate::sim) fn push_ring(&mut self, cap: u32, corpse: CorpseRow) {
        let Some(row) = corpse.number.checked_rem(cap.into()) else { return };
        self.push(corpse);
        if self.len() > cap as usize {
            self.swap_remove(row as usize);
        }
    }
}
