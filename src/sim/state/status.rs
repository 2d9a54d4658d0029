//! What an actor is doing just now, in the two smallest of its columns.

use crate::cpu::bits;
use crate::sim::storage::hash_with_std;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Status: u16 {
        /// Has health, and is of a faction that `player` attacks.
        const HOSTILE = 1;
        /// Goes to the graveyard at the end of this tick.
        const DESPAWNING = 1 << 1;
        /// Its mind has a target in sight.
        const ALERT = 1 << 2;
        /// Seeks out prey that it cannot see.
        const HUNTING = 1 << 3;
        /// A hostage that has been reached.
        const FOLLOWING = 1 << 4;
        const DASHING = 1 << 5;
        /// Faces its aim and not its way.
        const AIMING = 1 << 6;
        /// Has a melee timer.
        const IN_MELEE = 1 << 7;
        /// Is about to strike, or to use an ability.
        const STRIKE_WINDUP = 1 << 8;
        const ABILITY_WINDUP = 1 << 9;
        /// Runs its route from the last point to the first.
        const BACKWARD = 1 << 10;
        /// Its hitbox is a box.
        const BOXY = 1 << 11;
        const BLOCKS_SIGHT = 1 << 12;
        /// Spawned by an action, so its group's `drops` are not its own.
        const SUMMONED = 1 << 13;
        /// Has changed sides, and takes no slow or burn from its new one.
        const CONVERTED = 1 << 14;
        const FLYING = 1 << 15;
    }
}

/// The statuses of up to 64 rows.
#[derive(Clone, Copy)]
pub struct StatusBatch<'a> {
    rows: &'a [Status],
    /// All that any of them has. Most are rare, which spares looking for who has them.
    any: Status,
}

impl<'a> StatusBatch<'a> {
    #[inline]
    pub fn of(rows: &'a [Status]) -> Self {
        Self { rows, any: rows.iter().copied().collect() }
    }

    /// A bit for each row with any of `wanted`.
    #[inline]
    pub fn with(self, wanted: Status) -> u64 {
        if self.any.intersects(wanted) { bits(self.rows, |it| it.intersects(wanted)) } else { 0 }
    }
}

/// How an actor moves until it next thinks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Steer {
    Stand,
    /// On along its facing, bouncing off walls.
    Wander,
    /// Straight for its goal.
    Straight,
    /// Down one of the shared flow fields.
    Flow(u8),
    /// Along its route.
    Run,
    /// Back onto its route.
    Rejoin,
}

hash_with_std!(Status, Steer);
