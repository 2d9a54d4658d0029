//! The table of bullets in the air. Flight reads the first four columns; the rest wait until a bullet meets something.

use crate::content::{FactionId, WeaponId};
use crate::sim::ids::ActorId;
use crate::sim::storage::{Pool, hash_fields, hash_with_std, table};
use crate::sim::time::Tick;
use glam::Vec2;

table! {
    Bullets of BulletRow {
        at: Vec2,
        /// A unit vector.
        heading: Vec2,
        speed: f32,
        expires_at: Tick,
        flags: BulletFlags,
        weapon: WeaponId,
        /// Its shooter's. It decides what counts as waste and what a missile seeks, never what is hit.
        faction: FactionId,
        /// Whom it has claimed, or homes on.
        target: Option<ActorId>,
        damage: f32,
        payload: Payload,
    } + {
        victim_lists: Pool<Vec<u32>>,
    }
}

/// What no loop over the whole table reads. It is wanted all at once, for one bullet here and there, so it is a struct:
/// that misses the cache once, where a column for each field would miss five times.
#[derive(Clone, Copy)]
pub struct Payload {
    pub shooter: ActorId,
    /// Whose `homing` steers it: its own weapon, or what a buff adds.
    pub guide: WeaponId,
    /// The clock by which it should long have arrived.
    pub overdue_at: Tick,
    pub pierce_left: u16,
    /// Its list among `victim_lists`, once it has gone through someone.
    pub victim_list: Option<u32>,
}

hash_fields!(Payload { shooter, guide, overdue_at, pierce_left, victim_list });

impl Bullets {
    /// The generations that a bullet has gone through, oldest first.
    #[inline]
    pub fn pierced(&self, bullet: usize) -> &[u32] {
        self.payload[bullet].victim_list.map_or(&[], |list| &self.victim_lists[list])
    }

    pub(in crate::sim) fn pierced_mut(&mut self, bullet: usize) -> &mut Vec<u32> {
        let list = *self.payload[bullet].victim_list.get_or_insert_with(|| self.victim_lists.take());
        &mut self.victim_lists[list]
    }

    pub(in crate::sim) fn remove(&mut self, bullet: usize) {
        if let Some(list) = self.payload[bullet].victim_list {
            self.victim_lists[list].clear();
            self.victim_lists.give_back(list);
        }
        self.swap_remove(bullet);
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct BulletFlags: u8 {
        /// Claims its target, and passes through whom other bullets have doomed.
        const SAVING = 1;
        const HOMING = 1 << 1;
        /// Circling for want of a target, and hitting nothing.
        const ALOFT = 1 << 2;
        const CONVERTS = 1 << 3;
        /// Has hit someone that its shooter's faction attacks.
        const SCORED = 1 << 4;
        /// Its hits are [echoes](crate::sim::state::Hit::is_echo).
        const ECHO = 1 << 5;
        /// Its shooter had a buff that acts, which spares the other bullets a look for one.
        const BUFFED = 1 << 6;
    }
}

hash_with_std!(BulletFlags);
