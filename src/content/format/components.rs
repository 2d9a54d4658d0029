//! The components that a kind of actor may name.

use super::actions::Action;
use super::factions::Factions;
use super::values::{ActorRef, BuffRef, DamageTypeRef, OneOrMore, PickupRef, Resist, Roll, Sprite, WeaponRef};
use crate::content::limits::{AMOUNT, BRANCHES, LIST, REACH, SECONDS, TINY, WALKING_SPEED};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Deserialize, JsonSchema)]
pub struct Health {
    /// The health that it starts with.
    #[schemars(range(min = TINY, max = AMOUNT))]
    pub max: f32,
    /// Taken off the damage of each hit.
    #[serde(default)]
    #[schemars(range(min = 0, max = AMOUNT))]
    pub armor: f32,
    /// The most that one hit takes, after armour and resistance. A burn is not held to it.
    #[schemars(range(min = TINY, max = AMOUNT))]
    pub cap: Option<f32>,
    /// The most that a hit from a tower which does not attack it takes. Such a hit then neither burns, slows nor pushes.
    #[schemars(range(min = 0, max = AMOUNT))]
    pub tower_cap: Option<f32>,
    /// For each type of damage, the share from 0 to 1 that it shrugs off after armour.
    #[serde(default)]
    #[schemars(extend("default" = []))]
    pub resist: Resist,
    /// Health regained each second.
    #[serde(default)]
    #[schemars(range(min = 0, max = AMOUNT))]
    pub regen: f32,
    /// Whether it is proof against being converted or knocked back.
    #[serde(default)]
    pub steadfast: bool,
    /// Lost before any health is.
    #[serde(default)]
    #[schemars(range(min = 0, max = AMOUNT))]
    pub shield: f32,
    /// Seconds without a hit after which the shield is whole again. Without it, the shield stays lost.
    #[schemars(range(min = TINY, max = SECONDS))]
    pub recharge: Option<f32>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Phase {
    /// It begins once the actor has less than this share of its health, and lives.
    #[schemars(range(min = TINY, max = 1))]
    pub below: f32,
    /// The actions that it then takes.
    #[serde(default, rename = "do")]
    #[schemars(length(max = LIST))]
    pub actions: Vec<Action>,
    /// The actor that it turns into, keeping its id, place, share of health and scaling.
    pub becomes: Option<ActorRef>,
}

#[derive(Deserialize, JsonSchema)]
#[schemars(extend("oneOf" = [{ "required": ["radius"] }, { "required": ["size"] }]))]
#[schemars(rename = "BodyKeys")]
pub struct Body {
    /// Makes it round.
    #[schemars(range(min = 0.01, max = 8))]
    pub radius: Option<f32>,
    /// `[width, height]`, which makes it a box.
    #[schemars(inner(range(min = 0.01, max = 16)))]
    pub size: Option<[f32; 2]>,
    /// Whether it hides what is behind it.
    #[serde(default)]
    pub blocks_sight: bool,
}

#[derive(Deserialize, JsonSchema)]
pub struct Move {
    /// Tiles a second.
    #[schemars(range(min = 0, max = WALKING_SPEED))]
    pub speed: f32,
    /// Whether it goes straight over water, walls, gates and the crowd.
    #[serde(default)]
    pub flies: bool,
}

#[derive(Deserialize, JsonSchema)]
pub struct Gun {
    /// What it fires.
    pub weapon: WeaponRef,
    /// Which target it picks. `first` and `last` go by the way left to run, `strongest` and `weakest` by health left.
    #[schemars(extend("default" = "nearest"))]
    pub strategy: Strategy,
    /// Whether it holds fire while someone that it protects is in the way.
    #[schemars(extend("default" = true))]
    pub ally_check: bool,
    /// Whether it passes over a target that rounds already in the air will kill.
    #[schemars(extend("default" = true))]
    pub save_shots: bool,
    /// How far from its centre a round starts.
    #[schemars(range(min = 0, max = 16), extend("default" = 0.5))]
    pub muzzle: f32,
    /// Degrees a second. Without it the gun turns at once.
    #[schemars(range(min = TINY, max = 100_000))]
    pub turn: Option<f32>,
    /// Seconds that it shows its aim before its first shot at a new foe.
    #[serde(default)]
    #[schemars(range(min = 0, max = SECONDS))]
    pub windup: f32,
}

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Strategy {
    Nearest,
    Farthest,
    First,
    Last,
    Strongest,
    Weakest,
}

#[derive(Deserialize, JsonSchema)]
pub struct Mind {
    /// How far it sees.
    #[schemars(range(min = 0, max = REACH), extend("default" = 10))]
    pub sight: f32,
    /// What it does with no target.
    #[schemars(extend("default" = "stand"))]
    pub idle: Idle,
    /// What it does with a target.
    #[schemars(extend("default" = "chase"))]
    pub alert: Alert,
    /// The factions that it looks for; by default, those that it attacks.
    pub watches: Option<Factions>,
    /// Actions that it takes on spotting a target.
    #[serde(default)]
    #[schemars(length(max = LIST))]
    pub on_spot: Vec<Action>,
    /// Actions that it takes on losing its target.
    #[serde(default)]
    #[schemars(length(max = LIST))]
    pub on_lose: Vec<Action>,
    /// How far a runner strays from its route in a chase.
    #[schemars(range(min = 0, max = REACH), extend("default" = 5))]
    pub leash: f32,
    /// Seconds that it searches for a lost target.
    #[schemars(range(min = 0, max = SECONDS), extend("default" = 5))]
    pub patience: f32,
    /// The share of its speed at which it wanders or patrols.
    #[schemars(range(min = 0, max = 1), extend("default" = 0.4))]
    pub stroll: f32,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Idle {
    Stand,
    Wander,
    Patrol,
    Follow,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Alert {
    Chase,
    Stand,
}

#[derive(Deserialize, JsonSchema)]
pub struct Melee {
    /// The damage of each strike: a number, or `[least, most]`.
    pub damage: Roll,
    /// The kind of damage, which `resist` may name.
    #[serde(rename = "type")]
    #[schemars(extend("default" = "kinetic"))]
    pub damage_type: DamageTypeRef,
    /// The widest gap between the two bodies across which it strikes.
    #[schemars(range(min = 0, max = REACH), extend("default" = 0.4))]
    pub reach: f32,
    /// Seconds of warning before a strike.
    #[schemars(range(min = 0, max = SECONDS), extend("default" = 0.35))]
    pub windup: f32,
    /// Seconds from one strike to the next.
    #[schemars(range(min = TINY, max = SECONDS), extend("default" = 1))]
    pub reload: f32,
}

#[derive(Deserialize, JsonSchema)]
pub struct Ability {
    /// Seconds from the last ability, or from the spawn, to the start of the wind-up.
    #[schemars(range(min = 0, max = SECONDS))]
    pub after: f32,
    /// Seconds of warning. An actor that is not on a route stands still for them.
    #[schemars(range(min = 0, max = SECONDS), extend("default" = 0.5))]
    pub windup: f32,
    /// If given, it waits until a target is in sight and this near.
    #[schemars(range(min = 0, max = REACH))]
    pub within: Option<f32>,
    /// The actions that it takes.
    #[serde(rename = "do")]
    #[schemars(length(max = LIST))]
    pub actions: Vec<Action>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Aura {
    /// The buff that it gives.
    pub buff: BuffRef,
    /// How far it reaches.
    #[schemars(range(min = 0, max = REACH))]
    pub radius: f32,
}

#[derive(Deserialize, JsonSchema)]
pub struct Corpse {
    /// Its picture when it was hit from the front; by default, the one that goes with the actor's sprite.
    pub face_up: Option<Sprite>,
    /// Its picture when it was hit from behind; by default, the one that goes with the actor's sprite.
    pub face_down: Option<Sprite>,
    /// How far it slides.
    #[schemars(range(min = 0, max = 100), extend("default" = 0.9))]
    pub slide: f32,
}

#[derive(Deserialize, JsonSchema)]
pub struct Drop {
    /// What is dropped.
    pub pickup: PickupRef,
    /// How likely it is, from 0 to 1.
    #[schemars(range(min = 0, max = 1), extend("default" = 1))]
    pub chance: f32,
}

#[derive(Deserialize, JsonSchema)]
pub struct Hostage {}

#[derive(Deserialize, JsonSchema)]
pub struct Control {
    /// The weapons that it carries from the start.
    #[serde(default)]
    #[schemars(length(max = LIST))]
    pub weapons: Vec<WeaponRef>,
    /// Lets it dash through bodies, unhurt; `{}` gives the defaults.
    pub dash: Option<Dash>,
    /// How far from its centre a round starts.
    #[schemars(range(min = 0, max = 16), extend("default" = 0.5))]
    pub muzzle: f32,
    /// Pickups this near fly to it.
    #[schemars(range(min = 0, max = REACH), extend("default" = 2))]
    pub magnet: f32,
}

#[derive(Deserialize, JsonSchema)]
pub struct Dash {
    /// Tiles a second.
    #[schemars(range(min = TINY, max = WALKING_SPEED), extend("default" = 16))]
    pub speed: f32,
    /// How long it lasts.
    #[schemars(range(min = TINY, max = SECONDS), extend("default" = 0.2))]
    pub seconds: f32,
    /// Seconds until the next is ready.
    #[schemars(range(min = TINY, max = SECONDS), extend("default" = 1))]
    pub reload: f32,
}

#[derive(Deserialize, JsonSchema)]
pub struct Build {
    /// Its price; for an upgrade, the price of the step from the tower before.
    #[schemars(range(max = AMOUNT))]
    pub cost: u32,
    /// The actor that an upgrade turns it into, which must have `build` too; or a list for the player to choose from.
    pub upgrades_to: Option<OneOrMore<ActorRef, BRANCHES>>,
}
