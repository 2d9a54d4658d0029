//! The table of computer-aimed guns: a side table, since few actors have one.

use crate::content::Strategy;
use crate::sim::ids::ActorId;
use crate::sim::storage::{hash_fields, hash_with_std, table};
use crate::sim::time::TICKS_PER_SECOND;
use glam::Vec2;

table! {
    Guns of GunRow {
        /// A row outlives its owner by up to a tick.
        owner: ActorId,
        strategy: Strategy,
        reload: Reload,
        target: Option<ActorId>,
        status: GunStatus,
        /// The way the barrel points.
        aim: Vec2,
    }
}

impl Guns {
    /// A scan, for players' orders and panels.
    pub fn row_of(&self, owner: ActorId) -> Option<usize> {
        self.owner.iter().position(|&id| id == owner)
    }
}

/// Why a gun is not firing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GunStatus {
    /// Nothing to shoot.
    Idle,
    /// Reloading or turning.
    Busy,
    /// All that it could shoot are doomed.
    Saving,
    /// This friend is in the way.
    Held(ActorId),
    /// A buff forbids it, or has it sleep with no warden near.
    Silenced,
}

hash_with_std!(GunStatus);

/// The time until the next shot. The fraction of a tick carries over, so a gun keeps its rate; it is dropped while
/// the gun rests.
#[derive(Clone, Copy, Default)]
pub struct Reload {
    ticks_left: f32,
    /// Seconds of firing that it has saved up, if a buff lets it.
    banked: f32,
}

/// The share of a reload that is paid from the bank, while that lasts.
const RUSH: f32 = 0.8;

hash_fields!(Reload { ticks_left, banked });

impl Reload {
    pub fn is_ready(self) -> bool {
        // A reload of a whole number of ticks is not quite whole in floating point.
        self.ticks_left <= 1e-3
    }

    pub(in crate::sim) fn count_down(&mut self) {
        if self.ticks_left > 0.0 {
            self.ticks_left -= 1.0;
        }
    }

    pub(in crate::sim) fn add(&mut self, seconds: f32) {
        self.ticks_left += (seconds * TICKS_PER_SECOND as f32).max(0.05);
    }

    /// The wait after a shot.
    pub(in crate::sim) fn spend(&mut self, seconds: f32) {
        let paid = self.banked.min(seconds * RUSH);
        self.banked -= paid;
        self.add(seconds - paid);
    }

    /// For a gun that has been ready for this long and has not fired.
    pub(in crate::sim) fn save_up(&mut self, seconds: f32, most: f32) {
        self.banked = (self.banked + seconds).min(most);
    }

    pub fn banked(self) -> f32 {
        self.banked
    }

    pub(in crate::sim) fn rest(&mut self) {
        if self.is_ready() {
            self.ticks_left = 0.0;
        }
    }
}
