//! What an actor can do on spotting, losing or dying, or as an ability.

use super::{Components, KindId, SoundId, WeaponId};
use crate::content::limits::*;
use crate::content::spelling::Component;
use schemars::JsonSchema;
use serde::Deserialize;

/// Each is described where it is spelled, below.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(from = "ActionKeys")]
#[schemars(with = "ActionKeys")]
#[schemars(description = "Something that an actor does.")]
pub enum Action {
    Enable(Components),
    Disable(Components),
    Sound(SoundId),
    Call(f32),
    Spawn { kind: KindId, count: u32 },
    Heal { amount: f32, radius: f32 },
    Blast(WeaponId),
    Volley(WeaponId),
    Charge { speed: f32, seconds: f32 },
    Die,
}

/// The first key of each variant tells it from the others.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
enum ActionKeys {
    Enable {
        /// Switches one of its components on.
        enable: Component,
    },
    Disable {
        /// Switches one of its components off.
        disable: Component,
    },
    Sound {
        /// Plays one of the game's sounds.
        sound: SoundId,
    },
    Call {
        /// Tells friends within this radius of its target.
        #[schemars(range(min = 0, max = REACH))]
        call: f32,
    },
    Spawn {
        /// Spawns this actor where it stands. What a runner spawns runs on along its route.
        spawn: KindId,
        /// How many.
        #[schemars(range(max = 10_000), extend("default" = 1))]
        count: u32,
    },
    Heal {
        /// Restores this much health to itself, and to its faction within `radius`.
        #[schemars(range(min = 0, max = AMOUNT))]
        heal: f32,
        /// How far the healing reaches.
        #[serde(default)]
        #[schemars(range(min = 0, max = REACH))]
        radius: f32,
    },
    Blast {
        /// Sets off this weapon's splash, centred on itself.
        blast: WeaponId,
    },
    Volley {
        /// Fires one shot of this weapon the way it faces, with the pellets evenly spaced.
        volley: WeaponId,
    },
    Charge {
        /// Rushes the way it faces, at this speed.
        #[schemars(range(min = 0, max = WALKING_SPEED))]
        charge: f32,
        /// How long the rush lasts.
        #[schemars(range(min = TINY, max = SECONDS), extend("default" = 0.5))]
        seconds: f32,
    },
    Die {
        /// Kills it, and pays no bounty.
        #[serde(rename = "die")]
        #[schemars(extend("const" = true))]
        _die: bool,
    },
}

impl From<ActionKeys> for Action {
    fn from(keys: ActionKeys) -> Self {
        match keys {
            ActionKeys::Enable { enable } => Self::Enable(enable.into()),
            ActionKeys::Disable { disable } => Self::Disable(disable.into()),
            ActionKeys::Sound { sound } => Self::Sound(sound),
            ActionKeys::Call { call } => Self::Call(call),
            ActionKeys::Spawn { spawn, count } => Self::Spawn { kind: spawn, count },
            ActionKeys::Heal { heal, radius } => Self::Heal { amount: heal, radius },
            ActionKeys::Blast { blast } => Self::Blast(blast),
            ActionKeys::Volley { volley } => Self::Volley(volley),
            ActionKeys::Charge { charge, seconds } => Self::Charge { speed: charge, seconds },
            ActionKeys::Die { .. } => Self::Die,
        }
    }
}
