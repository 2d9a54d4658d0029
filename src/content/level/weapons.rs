//! Weapons, and what their rounds do.

use super::{Boost, DamageType, Look};

#[derive(Clone, Debug)]
pub struct Weapon {
    pub name: String,
    pub look: Look,
    /// How its round is shown in flight.
    pub round: Look,
    /// The least and the most, for each round.
    pub damage: [f32; 2],
    pub damage_type: DamageType,
    /// Seconds between shots.
    pub reload: f32,
    /// How far off a target may be, from centre to centre.
    pub range: f32,
    /// How far a straight round flies, as a multiple of `range`.
    pub overflight: f32,
    /// The speed of a round, in tiles a second.
    pub speed: f32,
    /// The whole angle over which rounds scatter.
    pub spread: f32,
    pub pellets: u32,
    /// Bodies that a round passes through before it stops.
    pub pierce: u16,
    /// The radius within which a round's end hurts everyone. Walls stop it.
    pub splash: f32,
    /// Whether the splash hurts only those whom its dealer attacks.
    pub foes_only: bool,
    /// How far a hit pushes its victim.
    pub knockback: f32,
    pub homing: Option<Homing>,
    pub slow: Option<Slow>,
    /// Makes a hit do damage over time, which armour does not stop. Of several, the strongest applies.
    pub burn: Option<Burn>,
    /// The chance that a round turns a hostile to its shooter's faction in place of hurting it.
    pub convert: f32,
    pub chain: Option<Chain>,
    /// Limits the shots of a controlled actor. Computer-aimed guns never run out.
    pub ammo: Option<Ammo>,
}

impl Weapon {
    /// The radius of the splash that its shooter must keep friends out of.
    #[inline]
    pub fn splash_on_friends(&self) -> f32 {
        if self.foes_only { 0.0 } else { self.splash }
    }

    /// How far a straight round flies.
    #[inline]
    pub fn flight_distance(&self, boost: &Boost) -> f32 {
        self.overflight * self.range * boost.range
    }
}

/// A hit jumps on to the nearest body in sight that it has not hit, whoever's it is.
#[derive(Clone, Copy, Debug)]
pub struct Chain {
    pub jumps: u8,
    /// The longest jump, from centre to centre.
    pub range: f32,
    /// Multiplies the damage at each jump.
    pub falloff: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Homing {
    /// Degrees a second.
    pub turn: f32,
    /// Seconds that the round stays aloft.
    pub fuel: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Slow {
    /// The share of its speed that the victim keeps.
    pub to: f32,
    pub seconds: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Burn {
    pub per_second: f32,
    pub seconds: f32,
    pub damage_type: DamageType,
}

#[derive(Clone, Copy, Debug)]
pub struct Ammo {
    pub max: u32,
    pub start: u32,
    /// Shots that one ammunition pickup brings.
    pub pickup: u32,
}
