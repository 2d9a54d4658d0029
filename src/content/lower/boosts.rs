//! Lowers pickups and buffs.

use super::actions::{Lines, actions};
use super::unchecked::Table;
use super::values::{names, titled_look};
use super::weapons::added_weapon;
use crate::content::format;
use crate::content::level::{Boon, Boost, Buff, Gift, Holder, Pickup, Weapon, WeaponId};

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

/// What it `adds` joins the `weapons`.
pub fn buff(name: String, file: format::Buff, weapons: &mut Table<Weapon>, lines: &mut Lines) -> Buff {
    let look = titled_look(file.look, &name);
    let adds = file.adds.map(|adds| {
        weapons.0.push((name.clone(), Some(added_weapon(name.clone(), look.clone(), adds))));
        WeaponId(weapons.0.len() as u16 - 1)
    });
    let reactions = [file.on_hit, file.on_kill, file.on_dash, file.on_hurt].map(|list| actions(list, lines));
    let (boost, boon) = (file.boost.into(), file.boon.map(Into::into));
    let mut buff = Buff { name, look, boost, boon, adds, reactions, chance: file.chance };
    buff.boost.acts = buff.acts();
    buff
}

impl From<format::Boon> for Boon {
    fn from(file: format::Boon) -> Self {
        Self {
            holder: file.holder.into(),
            gives: file.gives.into(),
            needs: names(file.needs),
            rarity: file.rarity,
            is_extra: file.extra,
        }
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
            acts: false,
        }
    }
}
