//! Lowers weapons.

use super::values::titled_look;
use crate::content::format;
use crate::content::level::{Ammo, Burn, Homing, Slow, Weapon};

pub fn weapon(name: String, file: format::Weapon) -> Weapon {
    let look = titled_look(file.look, &name);
    Weapon {
        name,
        look,
        round: file.round.into(),
        damage: file.damage.into(),
        damage_type: file.damage_type.into(),
        reload: file.reload,
        range: file.range,
        overflight: file.overflight,
        speed: file.speed,
        spread: file.spread,
        pellets: file.pellets,
        pierce: file.pierce,
        splash: file.splash,
        knockback: file.knockback,
        homing: file.homing.map(Into::into),
        slow: file.slow.map(Into::into),
        burn: file.burn.map(Into::into),
        convert: file.convert,
        ammo: file.ammo.map(Into::into),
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
