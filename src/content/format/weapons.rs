//! Weapons, and what their rounds do.

use super::look::Look;
use super::values::{DamageTypeRef, Roll};
use crate::content::limits::{AMOUNT, JUMPS, PELLETS, REACH, ROUND_SPEED, SECONDS, TINY};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
pub struct Weapon {
    /// How it is shown; the sprite is the gun in the hand.
    #[schemars(extend("default" = {}))]
    pub look: Look,
    /// How its round is shown in flight.
    #[schemars(extend("default" = {}))]
    pub round: Look,
    /// The damage of each round: a number, or `[least, most]`.
    pub damage: Roll,
    /// The kind of damage, which `resist` may name. Any word will do.
    #[serde(rename = "type")]
    #[schemars(extend("default" = "kinetic"))]
    pub damage_type: DamageTypeRef,
    /// Seconds between shots.
    #[schemars(range(min = TINY, max = SECONDS))]
    pub reload: f32,
    /// How far off a target may be, from centre to centre.
    #[schemars(range(min = TINY, max = REACH))]
    pub range: f32,
    /// How far a straight round flies, as a multiple of `range`.
    #[schemars(range(min = 1, max = 10), extend("default" = 1.5))]
    pub overflight: f32,
    /// The speed of a round, in tiles a second.
    #[schemars(range(min = 0.1, max = ROUND_SPEED))]
    pub speed: f32,
    /// Rounds in one shot.
    #[schemars(range(min = 1, max = PELLETS), extend("default" = 1))]
    pub pellets: u32,
    #[serde(flatten)]
    pub effects: RoundEffects,
    /// Limits the shots of a controlled actor. Computer-aimed guns never run out.
    pub ammo: Option<Ammo>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Adds {
    /// More rounds in one shot.
    #[serde(default)]
    #[schemars(range(max = PELLETS))]
    pub pellets: u32,
    #[serde(flatten)]
    pub effects: RoundEffects,
}

#[derive(Deserialize, JsonSchema)]
pub struct RoundEffects {
    /// The whole angle over which rounds scatter.
    #[serde(default)]
    #[schemars(range(min = 0, max = 360))]
    pub spread: f32,
    /// Bodies that a round passes through before it stops.
    #[serde(default)]
    #[schemars(range(max = 1000))]
    pub pierce: u16,
    /// The radius within which a round's end hurts everyone. Walls stop it.
    #[serde(default)]
    #[schemars(range(min = 0, max = REACH))]
    pub splash: f32,
    /// Whether the splash hurts only those whom its dealer attacks.
    #[serde(default)]
    pub foes_only: bool,
    /// How far a hit pushes its victim.
    #[serde(default)]
    #[schemars(range(min = 0, max = 100))]
    pub knockback: f32,
    /// Makes rounds steer for their target.
    pub homing: Option<Homing>,
    /// Makes a hit slow its victim. Of several, the strongest applies.
    pub slow: Option<Slow>,
    /// Makes a hit do damage over time, which armour does not stop. Of several, the strongest applies.
    pub burn: Option<Burn>,
    /// The chance that a round turns a hostile to its shooter's faction in place of hurting it.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1))]
    pub convert: f32,
    /// Makes a hit jump on to the nearest body in sight that it has not hit, whoever's it is.
    pub chain: Option<Chain>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Chain {
    /// How many more bodies it reaches.
    #[schemars(range(min = 1, max = JUMPS))]
    pub jumps: u8,
    /// The longest jump, from centre to centre.
    #[schemars(range(min = TINY, max = REACH))]
    pub range: f32,
    /// Multiplies the damage at each jump.
    #[schemars(range(min = 0, max = 2), extend("default" = 1))]
    pub falloff: f32,
}

#[derive(Deserialize, JsonSchema)]
pub struct Homing {
    /// Degrees a second.
    #[schemars(range(min = TINY, max = 100_000))]
    pub turn: f32,
    /// Seconds that the round stays aloft.
    #[schemars(range(min = TINY, max = SECONDS))]
    pub fuel: f32,
}

#[derive(Deserialize, JsonSchema)]
pub struct Slow {
    /// The share of its speed that the victim keeps.
    #[schemars(range(min = 0, max = 1))]
    pub to: f32,
    /// How long it lasts.
    #[schemars(range(min = TINY, max = SECONDS))]
    pub seconds: f32,
}

#[derive(Deserialize, JsonSchema)]
pub struct Burn {
    /// Damage each second.
    #[schemars(range(min = 0, max = AMOUNT))]
    pub per_second: f32,
    /// How long it lasts.
    #[schemars(range(min = TINY, max = SECONDS))]
    pub seconds: f32,
    /// The kind of damage, which `resist` may name.
    #[serde(rename = "type")]
    #[schemars(extend("default" = "fire"))]
    pub damage_type: DamageTypeRef,
}

#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "AmmoKeys")]
pub struct Ammo {
    /// The most shots that can be carried.
    #[schemars(range(min = 1, max = AMOUNT))]
    pub max: u32,
    /// Shots carried at first; by default, `max`.
    #[schemars(range(max = AMOUNT))]
    pub start: Option<u32>,
    /// Shots that one ammunition pickup brings; by default, a quarter of `max`.
    #[schemars(range(max = AMOUNT))]
    pub pickup: Option<u32>,
}
