//! The table of corpses: a ring, whose newest rows are still sliding as rapier bodies.

use super::checksum::digest_by_hash;
use super::table::table;
use super::world::Now;
use super::{Physics, Tick};
use crate::content::KindId;
use glam::Vec2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fall {
    FaceUp,
    FaceDown,
}

digest_by_hash!(Fall);

table! {
    Corpses of Corpse {
        /// Counts every corpse of the night; a row holds the latest whose number leaves that remainder.
        number: u64,
        kind: KindId,
        at: Vec2,
        /// The way it was thrown.
        heading: Vec2,
        fall: Fall,
        /// How far the blow throws it.
        slide: f32,
        died_at: Tick,
    }
}

impl Corpses {
    pub(super) fn lay(&mut self, cap: u32, corpse: Corpse) {
        let Some(row) = corpse.number.checked_rem(cap.into()) else { return };
        self.push(corpse);
        if self.len() > cap as usize {
            self.swap_remove(row as usize);
        }
    }
}

/// Throws the corpses numbered `fresh`, and moves all that are still sliding.
pub(super) fn slide(now: Now, physics: &mut Physics, corpses: &mut Corpses, fresh: std::ops::Range<u64>) {
    let cap = u64::from(now.level.rules.corpses);
    let sliding_cap = cap.min(now.level.rules.sliding_corpses.into());
    for number in fresh.start.max(fresh.end.saturating_sub(sliding_cap))..fresh.end {
        let row = (number % cap) as usize;
        if corpses.slide[row] > 0.0 {
            physics.throw(number, corpses.at[row], corpses.heading[row] * corpses.slide[row], sliding_cap as usize);
        }
    }
    physics.step_slides(now.level, |number, at| {
        let row = (number % cap) as usize;
        let still_there = corpses.number[row] == number;
        if still_there {
            corpses.at[row] = at;
        }
        still_there
    });
}
