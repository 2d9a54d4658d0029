//! What happened in a tick. Sound, particles, statistics and the event log all read these.

use super::commands::Refusal;
use super::ids::{ActorId, PlayerId};
use crate::content::{BuffId, GateId, Gift, KindId, LineId, PickupId, SoundId, WeaponId};
use glam::Vec2;

/// An actor as it was when the event happened; it may be gone by the time that the event is read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ActorRef {
    pub id: ActorId,
    pub kind: KindId,
    pub at: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CorpsePose {
    FaceUp,
    FaceDown,
}

/// Those that concern one player say which.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Spawn {
        who: ActorRef,
        revived: bool,
    },
    Spot {
        who: ActorRef,
        target: ActorId,
    },
    Lose {
        who: ActorRef,
        target: ActorId,
    },
    Fire {
        who: ActorRef,
        target: Option<ActorId>,
        weapon: WeaponId,
        muzzle: Vec2,
        heading: Vec2,
    },
    /// `heading` is the way the hit was going; it is zero for a burn.
    Hit {
        who: ActorRef,
        by: ActorId,
        /// `None` for melee.
        weapon: Option<WeaponId>,
        heading: Vec2,
        dealt: f32,
        shrugged: f32,
    },
    Death {
        who: ActorRef,
        heading: Vec2,
        corpse: Option<CorpsePose>,
    },
    Escape {
        who: ActorRef,
        lives: u32,
    },
    /// A hostage has been reached.
    Follow {
        player: PlayerId,
        who: ActorRef,
    },
    Rescue {
        who: ActorRef,
    },
    Convert {
        who: ActorRef,
    },
    Heal {
        who: ActorRef,
        radius: f32,
    },
    /// A strike or an ability comes in this many seconds.
    WindUp {
        who: ActorRef,
        seconds: f32,
    },
    Strike {
        who: ActorRef,
        heading: Vec2,
    },
    Dash {
        who: ActorRef,
    },
    /// A bullet met a wall.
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
        player: PlayerId,
        pickup: PickupId,
        at: Vec2,
    },
    Sound {
        sound: SoundId,
        at: Vec2,
    },
    /// The gun in hand ran dry, and was swapped if there is another.
    OutOfAmmo {
        player: PlayerId,
    },
    Build {
        player: PlayerId,
        kind: KindId,
        at: Vec2,
    },
    Upgrade {
        player: PlayerId,
        kind: KindId,
        at: Vec2,
    },
    Sell {
        player: PlayerId,
        at: Vec2,
        refund: u32,
    },
    Refuse {
        player: PlayerId,
        refusal: Refusal,
    },
    Boon {
        player: PlayerId,
        boon: BuffId,
    },
    /// A hit jumps from one body to the next.
    Chain {
        weapon: WeaponId,
        from: Vec2,
        at: Vec2,
    },
    /// What a kill did not need leaps to the next foe.
    Overkill {
        from: Vec2,
        at: Vec2,
    },
    /// A sliding corpse meets a foe.
    Bowl {
        weapon: WeaponId,
        at: Vec2,
        heading: Vec2,
    },
    /// A corpse gets up. Its `Spawn` follows.
    Raise {
        kind: KindId,
        at: Vec2,
    },
    /// An action gives a buff to all in a circle.
    Spread {
        buff: BuffId,
        at: Vec2,
        radius: f32,
    },
    /// A tower begins to hold fire for a friend.
    Hold {
        who: ActorRef,
    },
    /// It has passed one of its phases. `who` is what it is now.
    Phase {
        who: ActorRef,
    },
    Teleport {
        who: ActorRef,
        from: Vec2,
    },
    /// Its wave has run out of time.
    Sink {
        who: ActorRef,
    },
    Say {
        line: LineId,
        by: Option<KindId>,
    },
    Gate {
        gate: GateId,
        opens: bool,
        at: Vec2,
    },
    /// From an action.
    Gift {
        player: PlayerId,
        gift: Gift,
    },
    WaveStart(u32),
    WaveEnd(u32),
    WaveRestart(u32),
}

impl Event {
    /// Where it happened, if it has a place.
    pub fn position(&self) -> Option<Vec2> {
        match *self {
            Self::Spawn { who, .. }
            | Self::Spot { who, .. }
            | Self::Lose { who, .. }
            | Self::Fire { who, .. }
            | Self::Hit { who, .. }
            | Self::Death { who, .. }
            | Self::Escape { who, .. }
            | Self::Follow { who, .. }
            | Self::Rescue { who }
            | Self::Convert { who }
            | Self::Heal { who, .. }
            | Self::WindUp { who, .. }
            | Self::Strike { who, .. }
            | Self::Hold { who }
            | Self::Phase { who }
            | Self::Teleport { who, .. }
            | Self::Sink { who }
            | Self::Dash { who } => Some(who.at),
            Self::Ricochet { at, .. }
            | Self::Blast { at, .. }
            | Self::Chain { at, .. }
            | Self::Overkill { at, .. }
            | Self::Bowl { at, .. }
            | Self::Raise { at, .. }
            | Self::Spread { at, .. }
            | Self::Gate { at, .. }
            | Self::Drop { at, .. }
            | Self::Take { at, .. }
            | Self::Sound { at, .. }
            | Self::Build { at, .. }
            | Self::Upgrade { at, .. }
            | Self::Sell { at, .. } => Some(at),
            Self::OutOfAmmo { .. }
            | Self::Refuse { .. }
            | Self::Boon { .. }
            | Self::Say { .. }
            | Self::Gift { .. }
            | Self::WaveStart(_)
            | Self::WaveEnd(_)
            | Self::WaveRestart(_) => None,
        }
    }
}
