//! Lowers pickups and buffs.

use super::actions::{Lines, actions};
use super::knacks::knacks;
use super::unchecked::Table;
use super::values::{names, titled_look};
use super::weapons::added_weapon;
use crate::content::format;
use crate::content::level::{Boon, Boost, Buff, Curse, Gift, Holder, Pickup, Weapon, WeaponId};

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
            boon: file.boon.map(Into::into),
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
    let format::Buff { on_hit, on_kill, on_dash, on_hurt, on_death, on_hold, on_wave, on_rescue, on_escape, .. } = file;
    let reactions = [on_hit, on_kill, on_dash, on_hurt, on_death, on_hold, on_wave, on_rescue, on_escape];
    let reactions = reactions.map(|list| actions(list, lines));
    let (knacks, forbids) = knacks(file.knacks);
    let (boost, boon) = (Boost { forbids, ..file.boost.into() }, file.boon.map(Into::into));
    let curse = file.curse.map(|curse| Curse { rung: curse.rung, holder: curse.holder.into() });
    let mut buff = Buff { name, look, boost, knacks, boon, curse, adds, reactions, chance: file.chance };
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
            most: file.most,
            is_extra: file.extra,
        }
    }
}

impl From<format::Holder> for Holder {
    fn from(file: format::Holder) -> Self {
        match file {
            format::Holder::Warden => Self::Warden,
            format::Holder::Towers => Self::Towers,
            format::Holder::Hostiles => Self::Hostiles,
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
            harm: file.harm,
            armor: file.armor,
            regen: file.regen,
            pierce: file.pierce,
            ..Self::NONE
        }
    }
}
