//! Side tables for what few actors are doing at any time, so that no system scans the horde for it.
//! A row may outlive its actor: its system drops it on finding the handle stale.

use crate::sim::ids::ActorId;
use crate::sim::storage::{hash_fields, table};
use crate::sim::time::Tick;

#[derive(Clone, Default)]
pub struct Timers {
    pub melee: MeleeTimers,
    pub abilities: AbilityTimers,
    /// Those whose shield is not whole, and will recharge.
    pub shields: Vec<ActorId>,
}

hash_fields!(Timers { melee, abilities, shields });

table! {
    /// Only those who are in a brawl now.
    MeleeTimers of MeleeTimerRow {
        owner: ActorId,
        /// When its wind-up ends, or its rest after a strike.
        due_at: Tick,
    }
}

table! {
    AbilityTimers of AbilityTimerRow {
        owner: ActorId,
        /// Which of its kind's abilities comes next.
        next: u32,
        due_at: Tick,
    }
}
