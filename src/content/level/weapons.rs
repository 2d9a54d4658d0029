//! Weapons, and what their rounds do.

use super::{DamageType, Look};

#[derive(Clone, Debug)]
pub struct Weapon {
    pub name: String,
    /// Its sprite is the gun in the hand.
    pub look: Look,
    /// The round in flight.
    pub round: Look,
    /// The least and the most.
    pub damage: [f32; 2],
    pub damage_type: DamageType,
    /// At least 0.001.
    pub reload: f32,
    pub range: f32,
    pub speed: f32,
    pub spread: f32,
    pub pellets: u32,
    pub pierce: u16,
    pub splash: f32,
    /// How far a hit pushes its victim (0).
    pub knockback: f32,
    pub homing: Option<Homing>,
    pub slow: Option<Slow>,
    pub burn: Option<Burn>,
    /// The chance that a round turns a hostile to its shooter's faction in place of hurting it (0).
    pub convert: f32,
    /// Only a controlled actor runs out. Without it the weapon never does.
    pub ammo: Option<Ammo>,
}

#[derive(Clone, Copy, Debug)]
pub struct Homing {
    pub turn: f32,
    pub fuel: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Slow {
    /// The share of its speed that the victim keeps.
    pub to: f32,
    pub seconds: f32,
}

/// Fire damage that armour does not stop. A new burn replaces the old.
#[derive(Clone, Copy, Debug)]
pub struct Burn {
    pub per_second: f32,
    pub seconds: f32,
    /// (`fire`)
    pub damage_type: DamageType,
}

#[derive(Clone, Copy, Debug)]
pub struct Ammo {
    pub max: u32,
    /// (`max`)
    pub start: u32,
    /// Shots that one ammunition pickup brings (a quarter of `max`).
    pub pickup: u32,
}
