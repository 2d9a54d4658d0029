//! The table of what lies on the ground for a player to take.

use crate::content::PickupId;
use crate::sim::storage::table;
use crate::sim::time::Tick;
use glam::Vec2;

table! {
    Pickups of PickupRow {
        kind: PickupId,
        at: Vec2,
        expires_at: Tick,
    }
}
