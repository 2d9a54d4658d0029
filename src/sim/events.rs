//! What happened in a tick. Sound, particles, statistics and the event log all read these.

use super::{ActorId, Actors, Fall, Refusal};
use crate::content::{BuffId, KindId, PickupId, SoundId, WeaponId};
use glam::Vec2;

/// An actor as it was when the event happened; it may be gone by the time that the event is read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Who {
    pub id: ActorId,
    pub kind: KindId,
    pub at: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Spawn {
        who: Who,
        revived: bool,
    },
    Spot {
        who: Who,
        target: ActorId,
    },
    Lose {
        who: Who,
        target: ActorId,
    },
    Fire {
        who: Who,
        target: Option<ActorId>,
        weapon: WeaponId,
        muzzle: Vec2,
        heading: Vec2,
    },
    /// `heading` is the way the blow was going; it is zero for a burn.
    Hit {
        who: Who,
        by: ActorId,
        heading: Vec2,
        dealt: f32,
        shrugged: f32,
    },
    Death {
        who: Who,
        heading: Vec2,
        corpse: Option<Fall>,
    },
    Escape {
        who: Who,
        lives: u32,
    },
    /// A hostage has been reached.
    Follow {
        who: Who,
    },
    Rescue {
        who: Who,
    },
    Convert {
        who: Who,
    },
    Heal {
        who: Who,
        radius: f32,
    },
    /// A strike or an ability comes in this many seconds.
    WindUp {
        who: Who,
        seconds: f32,
    },
    Strike {
        who: Who,
        heading: Vec2,
    },
    Dash {
        who: Who,
    },
    /// A round met a wall.
    Ricochet {
        weapon: WeaponId,
        at: Vec2,
        heading: Vec2,
    },
    Blast {
        weapon: WeaponId,
        at: Vec2,
    },
    Drop {
        pickup: PickupId,
        at: Vec2,
    },
    Take {
        pickup: PickupId,
        at: Vec2,
    },
    Sound {
        sound: SoundId,
        at: Vec2,
    },
    /// The gun in hand ran dry, and was swapped if there is another.
    OutOfAmmo,
    Build {
        kind: KindId,
        at: Vec2,
    },
    Upgrade {
        kind: KindId,
        at: Vec2,
    },
    Sell {
        at: Vec2,
        refund: u32,
    },
    Refuse(Refusal),
    Boon(BuffId),
    WaveStart(u32),
    WaveEnd(u32),
    WaveRestart(u32),
}

impl Actors {
    pub(super) fn who(&self, row: usize) -> Who {
        Who { id: self.id[row], kind: self.kind[row], at: self.at[row] }
    }
}
