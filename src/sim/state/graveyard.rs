//! The object pool. Whoever dies, escapes or is saved has its slot parked here, until a spawn of its kind revives it.

use crate::content::KindId;
use crate::sim::storage::hash_fields;
use glam::Vec2;

/// The plots spread up and to the left of this corner, far from any camera that follows play.
pub const GRAVEYARD_CORNER: Vec2 = Vec2::splat(-100.0);

#[derive(Clone, Default)]
pub struct Graveyard {
    /// By kind, the slots that are parked.
    free: Vec<Vec<u32>>,
    parked: usize,
}

hash_fields!(Graveyard { free, parked });

impl Graveyard {
    pub fn len(&self) -> usize {
        self.parked
    }

    /// Everyone parked, and the plot where each lies.
    pub fn parked(&self) -> impl Iterator<Item = (KindId, Vec2)> {
        let plot = |slot: u32| {
            // Each ring of plots wraps the square before it, so the graveyard stays square at any size.
            let ring = slot.isqrt();
            let round = slot - ring * ring;
            GRAVEYARD_CORNER - Vec2::new(round.min(ring) as f32, (2 * ring - round).min(ring) as f32)
        };
        self.free
            .iter()
            .zip(0..)
            .flat_map(move |(slots, kind)| slots.iter().map(move |&slot| (KindId(kind), plot(slot))))
    }

    pub(in crate::sim) fn take(&mut self, kind: KindId) -> Option<u32> {
        let slot = self.free.get_mut(kind.index())?.pop()?;
        self.parked -= 1;
        Some(slot)
    }

    pub(in crate::sim) fn park(&mut self, kind: KindId, slot: u32) {
        if self.free.len() <= kind.index() {
            self.free.resize_with(kind.index() + 1, Vec::new);
        }
        self.free[kind.index()].push(slot);
        self.parked += 1;
    }
}
