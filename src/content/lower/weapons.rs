//! Lowers weapons.

use super::values::titled_look;
use crate::content::format;
use crate::content::level::{Ammo, Burn, Chain, DamageType, Homing, Look, Slow, Weapon};

pub fn weapon(name: String, file: format::Weapon) -> Weapon {
    let look = titled_look(file.look, &name);
    Weapon {
        round: file.round.into(),
        damage: file.damage.into(),
        damage_type: file.damage_type.into(),
        reload: file.reload,
        range: file.range,
        overflight: file.overflight,
        speed: file.speed,
        ammo: file.ammo.map(Into::into),
        ..effects_only(name, look, file.pellets, file.effects)
    }
}

pub fn added_weapon(name: String, look: Look, file: format::Adds) -> Weapon {
    effects_only(name, look, file.pellets, file.effects)
}

/// The rest of it is never read, since it is never fired.
fn effects_only(name: String, look: Look, pellets: u32, file: format::RoundEffects) -> Weapon {
    Weapon {
        name,
        round: look.clone(),
        look,
        damage: [0.0; 2],
        damage_type: DamageType::default(),
        reload: 1.0,
        range: 1.0,
        overflight: 1.0,
        speed: 1.0,
        ammo: None,
        pellets,
        spread: file.spread,
        pierce: file.pierce,
        splash: file.splash,
        foes_only: file.foes_only,
        knockback: file.knockback,
        homing: file.homing.map(Into::into),
        slow: file.slow.map(Into::into),
        burn: file.burn.map(Into::into),
        convert: file.convert,
        chain: file.chain.map(|format::Chain { jumps, range, falloff }| Chain { jumps, range, falloff }),
    }
}

impl From<format::Homing> for Homing {
    fn from(file: format::Homing) -> Self {
        Self { turn: file.turn, fuel: file.fuel }
    }
}

impl From<format::Slow> for Slow {
    fn from(file: format::Slow) -> Self {
        Self { to: file.to, seconds: file.seconds }
    }
}

impl From<format::Burn> for Burn {
    fn from(file: format::Burn) -> Self {
        Self { per_second: file.per_second, seconds: file.seconds, damage_type: file.damage_type.into() }
    }
}

impl From<format::Ammo> for Ammo {
    fn from(format::Ammo { max, start, pickup }: format::Ammo) -> Self {
        Self { max, start: start.unwrap_or(max), pickup: pickup.unwrap_or(max.div_ceil(4)) }
    }
}
