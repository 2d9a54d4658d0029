//! The table of bullets in the air. Flight reads the first four columns; the rest wait until a bullet meets something.

use crate::content::{FactionId, WeaponId};
use crate::sim::ids::ActorId;
use crate::sim::storage::{hash_with_std, table};
use crate::sim::time::Tick;
use glam::Vec2;

/// A piercing bullet remembers this many victims, so as not to hit one again while it is still inside.
pub const PIERCE_MEMORY: usize = 4;

table! {
    Bullets of BulletRow {
        at: Vec2,
        /// A unit vector.
        heading: Vec2,
        speed: f32,
        expires_at: Tick,
        flags: BulletFlags,
        weapon: WeaponId,
        shooter: ActorId,
        /// Its shooter's. It decides what counts as waste and what a missile seeks, never what is hit.
        faction: FactionId,
        damage: f32,
        /// Whom it has claimed, or homes on.
        target: Option<ActorId>,
        /// The clock by which it should long have arrived.
        overdue_at: Tick,
        pierce_left: u16,
        /// The generations that it last went through, newest first.
        pierced: [u32; PIERCE_MEMORY],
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
    }
}

hash_with_std!(BulletFlags);
