//! The table of corpses: a ring buffer, whose newest rows are still sliding as rapier bodies.

use super::combat::ailments::Attacker;
use crate::content::KindId;
use crate::sim::events::CorpsePose;
use crate::sim::ids::ActorId;
use crate::sim::storage::{hash_with_std, mix, point_bits, table};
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
        /// Raised or burst. It keeps its row until the ring comes round.
        is_gone: bool,
    } + {
        sums: CorpseSums,
    }
}

table! {
    /// A side table, for the sliding corpses that hurt.
    Bowls of BowlRow {
        /// Its number.
        corpse: u64,
        by: Attacker,
        damage: f32,
        until: Tick,
        pierce_left: u16,
        last_victim: Option<ActorId>,
    }
}

/// Only this many of the newest corpses are looked through, so that a search costs the same all night.
const FRESH: usize = 512;

/// Kept up as corpses come, go and slide, so that a recording need not read them all in every tick.
/// Replays are verified by these, so their arithmetic is frozen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub struct CorpseSums {
    /// Of the bits of every `x`, and of every `y`.
    pub places: [u32; 2],
    /// Of each row's kind and place, mixed.
    pub rows: u64,
}

impl CorpseSums {
    /// `sign` is 1 to count a corpse in, and -1 to count it out.
    fn add(&mut self, sign: i32, kind: KindId, at: Vec2) {
        let bits = at.to_array().map(f32::to_bits);
        self.places = [0, 1].map(|axis| self.places[axis].wrapping_add(bits[axis].wrapping_mul(sign as u32)));
        self.rows = self.rows.wrapping_add(mix([kind.0.into(), point_bits(at)]).wrapping_mul(sign as u64));
    }
}

hash_with_std!(CorpsePose, CorpseSums);

impl Corpses {
    pub fn oldest_first(&self) -> impl DoubleEndedIterator<Item = usize> + use<> {
        let oldest = self.number.partition_point(|number| Some(number) >= self.number.first());
        (oldest..self.len()).chain(0..oldest)
    }

    /// The rows of the fresh ones that lie within a circle, newest first.
    pub fn fresh_near(&self, centre: Vec2, radius: f32) -> impl Iterator<Item = usize> {
        let is_near =
            move |&row: &usize| !self.is_gone[row] && self.at[row].distance_squared(centre) <= radius * radius;
        self.oldest_first().rev().take(FRESH).filter(is_near)
    }

    /// Uses up the newest of those, and says where it lay.
    pub(in crate::sim) fn take_near(&mut self, centre: Vec2, radius: f32) -> Option<Vec2> {
        let row = self.fresh_near(centre, radius).next()?;
        self.is_gone[row] = true;
        Some(self.at[row])
    }

    /// Past `cap`, it overwrites the oldest.
    pub(in crate::sim) fn push_ring(&mut self, cap: u32, corpse: CorpseRow) {
        let Some(row) = corpse.number.checked_rem(cap.into()) else { return };
        self.sums.add(1, corpse.kind, corpse.at);
        self.push(corpse);
        if self.len() > cap as usize {
            self.sums.add(-1, self.kind[row as usize], self.at[row as usize]);
            self.swap_remove(row as usize);
        }
    }

    pub(in crate::sim) fn move_to(&mut self, row: usize, at: Vec2) {
        self.sums.add(-1, self.kind[row], std::mem::replace(&mut self.at[row], at));
        self.sums.add(1, self.kind[row], at);
    }

    pub fn sums(&self) -> CorpseSums {
        self.sums
    }
}
