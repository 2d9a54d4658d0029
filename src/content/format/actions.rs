//! The one list of actions, for abilities, reactions, phases, buffs and triggers alike.

use super::gift::Gift;
use super::values::{ActorRef, BuffRef, FlagRef, GateRef, RouteRef, SoundRef, SpawnerRef, WeaponRef};
use crate::content::limits::{AMOUNT, REACH, SECONDS, TINY, WALKING_SPEED};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use std::borrow::Cow;

// The first key of each variant tells it from the others.
/// Something that an actor or the level does. In a trigger, the actor is whoever entered, or else the warden.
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
        /// Spawns this actor where it stands, or `at` a spawner. What a runner spawns runs on along its route.
        spawn: ActorRef,
        /// How many.
        #[schemars(range(max = 10_000), extend("default" = 1))]
        count: u32,
        /// The spawner at which they appear. From there they hunt, unless they have a `route`.
        at: Option<SpawnerRef>,
        /// With `at`, the route that they run.
        route: Option<RouteRef>,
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
    Teleport {
        /// Moves it up to this many tiles toward its goal, through anything, onto floor.
        #[schemars(range(min = 0, max = 100))]
        teleport: f32,
    },
    Buff {
        /// Gives it this buff.
        buff: BuffRef,
        /// How long the buff lasts.
        #[schemars(range(min = TINY, max = SECONDS), extend("default" = 10))]
        seconds: f32,
        /// Its faction within this radius gets the buff too.
        #[serde(default)]
        #[schemars(range(min = 0, max = REACH))]
        radius: f32,
    },
    Afflict {
        /// Gives this buff to the foes within `radius`.
        afflict: BuffRef,
        /// How long the buff lasts.
        #[schemars(range(min = TINY, max = SECONDS), extend("default" = 10))]
        seconds: f32,
        /// How far it reaches. In `on_hit`, 0 is the victim alone.
        #[serde(default)]
        #[schemars(range(min = 0, max = REACH))]
        radius: f32,
    },
    Raise {
        /// Turns corpses nearby into this actor, the newest first.
        raise: ActorRef,
        /// The most corpses that it takes.
        #[schemars(range(max = 500), extend("default" = 1))]
        count: u32,
        /// How far it reaches.
        #[schemars(range(min = 0, max = REACH), extend("default" = 3))]
        radius: f32,
    },
    Burst {
        /// Turns corpses nearby into this weapon's splash, the newest first.
        burst: WeaponRef,
        /// The most corpses that it takes.
        #[schemars(range(max = 500), extend("default" = 1))]
        count: u32,
        /// How far it reaches.
        #[schemars(range(min = 0, max = REACH), extend("default" = 3))]
        radius: f32,
    },
    Say {
        /// Shows these words to the player.
        say: String,
        /// The actor whose picture and title are shown; by default, the one that acts, and in a trigger nobody.
        by: Option<ActorRef>,
    },
    Open {
        /// Opens this gate.
        open: GateRef,
    },
    Shut {
        /// Shuts this gate, and moves out whoever stands in it.
        shut: GateRef,
    },
    Set {
        /// Sets this flag, which triggers may wait for. Any word will do.
        set: FlagRef,
    },
    Unset {
        /// Clears this flag, so that setting it counts again.
        unset: FlagRef,
    },
    Give {
        /// Gives this to the wardens, as a pickup would.
        give: Gift,
    },
    Win {
        /// Wins the night, with these words.
        win: String,
    },
    Lose {
        /// Loses the night, with these words.
        lose: String,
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
