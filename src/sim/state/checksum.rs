//! The checksum of the whole state. Every struct is hashed by a pattern with no `..`, so no field can be missed.
//!
//! It depends on layout and on hidden state, so it compares only games of one build: threads, platforms and peers.
//! Nothing that is stored may be verified by it.

use super::world::{Counts, Economy, Outcome, PendingSwaps, State, World};
use crate::content::{Bans, Batch, Boost, BuffId, Components, FactionId, GroupId, KindId, PickupId, RouteId};
use crate::content::{Strategy, WeaponId};
use crate::sim::storage::{StateHash, StateHasher, hash_fields, hash_with_std};
use std::hash::Hasher;

impl State {
    pub fn checksum(&self) -> u64 {
        let mut hasher = StateHasher::default();
        self.hash_into(&mut hasher);
        hasher.finish()
    }
}

hash_fields!(State { tick, generations_used, world, checkpoint, flow_fields, rigid_bodies, pending_swaps, votes });
hash_fields!(World {
    clock,
    actors,
    guns,
    timers,
    paths,
    ailments,
    bullets,
    corpses,
    bowls,
    pickups,
    graveyard,
    players,
    waves,
    script,
    economy,
    counts,
    stats,
    outcome,
});
hash_fields!(PendingSwaps { actors, guns });
hash_fields!(Counts { hostiles, hostages, leaders });
hash_with_std!(Economy, Outcome);

// The level's types that the state holds copies of.
hash_fields!(Batch { group, count, health_scale });
hash_fields!(Boost {
    damage,
    rate,
    range,
    speed,
    dash_rate,
    magnet,
    bounty,
    harm,
    armor,
    regen,
    pierce,
    forbids,
    acts
});
hash_with_std!(Bans, BuffId, Components, FactionId, GroupId, KindId, PickupId, RouteId, Strategy, WeaponId);
