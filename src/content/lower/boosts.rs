//! Lowers pickups and buffs.

use super::values::titled_look;
use crate::content::format;
use crate::content::level::{Boon, Boost, Buff, Gift, Holder, Pickup};

pub fn pickup(name: String, file: format::Pickup) -> Pickup {
    let look = titled_look(file.look, &name);
    Pickup { name, look, gives: file.gives.into(), lasts: file.lasts }
}

impl From<format::Gift> for Gift {
    fn from(file: format::Gift) -> Self {
        Self {
            ammo: file.ammo,
            health: file.health,
            money: file.money,
            lives: file.lives,
            weapon: file.weapon.map(Into::into),
            buff: file.buff.map(Into::into),
            seconds: file.seconds,
        }
    }
}

pub fn buff(name: String, file: format::Buff) -> Buff {
    let look = titled_look(file.look, &name);
    Buff { name, look, boost: file.boost.into(), boon: file.boon.map(Into::into) }
}

impl From<format::Boon> for Boon {
    fn from(file: format::Boon) -> Self {
        Self { holder: file.holder.into(), gives: file.gives.into() }
    }
}

impl From<format::Holder> for Holder {
    fn from(file: format::Holder) -> Self {
        match file {
            format::Holder::Warden => Self::Warden,
            format::Holder::Towers => Self::Towers,
        }
    }
}

impl From<format::Boost> for Boost {
    fn from(file: format::Boost) -> Self {
        Self {
            damage: file.damage,
            rate: file.rate,
            range: file.range,
            speed: file.speed,
            dash_rate: file.dash_rate,
            magnet: file.magnet,
            bounty: file.bounty,
            armor: file.armor,
            regen: file.regen,
            pierce: file.pierce,
        }
    }
}
