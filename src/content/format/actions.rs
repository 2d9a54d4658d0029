//! What an actor can do on spotting, losing or dying, or as an ability.

use super::values::{ActorRef, SoundRef, WeaponRef};
use crate::content::limits::{AMOUNT, REACH, SECONDS, TINY, WALKING_SPEED};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use std::borrow::Cow;

// The first key of each variant tells it from the others.
/// Something that an actor does.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Action {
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
        sound: SoundRef,
    },
    Call {
        /// Tells friends within this radius of its target.
        #[schemars(range(min = 0, max = REACH))]
        call: f32,
    },
    Spawn {
        /// Spawns this actor where it stands. What a runner spawns runs on along its route.
        spawn: ActorRef,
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
        blast: WeaponRef,
    },
    Volley {
        /// Fires one shot of this weapon the way it faces, with the pellets evenly spaced.
        volley: WeaponRef,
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

/// The key of a component that can be switched on and off: one of [`Component::KEYS`].
#[derive(Deserialize)]
pub struct Component(pub String);

impl Component {
    pub const KEYS: [&str; 12] = [
        "health",
        "body",
        "move",
        "gun",
        "mind",
        "melee",
        "abilities",
        "aura",
        "corpse",
        "drops",
        "hostage",
        "control",
    ];
}

impl JsonSchema for Component {
    fn schema_name() -> Cow<'static, str> {
        "Component".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "enum": Self::KEYS })
    }
}
