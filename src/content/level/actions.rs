//! What an actor can do on spotting, losing or dying, or as an ability.

use super::{Components, KindId, SoundId, WeaponId};

#[derive(Clone, Copy, Debug)]
pub enum Action {
    Enable(Components),
    Disable(Components),
    Sound(SoundId),
    /// Tells friends within this radius of its target.
    Call(f32),
    Spawn {
        kind: KindId,
        count: u32,
    },
    Heal {
        amount: f32,
        radius: f32,
    },
    /// The weapon's splash, centred on the actor.
    Blast(WeaponId),
    /// One shot the way that the actor faces, with the pellets evenly spaced.
    Volley(WeaponId),
    Charge {
        speed: f32,
        seconds: f32,
    },
    Die,
}
