//! What players take from one night of a campaign into the next.

use crate::content::{BuffId, Level, WeaponId};
use crate::sim::setup::{Belongings, Carried};
use crate::sim::state::{CarriedGun, Economy, Player, Players};

pub fn leftovers(level: &Level, players: &Players, economy: &Economy) -> Carried {
    let belongings = |player: &Player| Belongings {
        boons: player.boons.iter().map(|&boon| level[boon].name.clone()).collect(),
        weapons: player.guns.iter().map(|gun| (level[gun.weapon].name.clone(), gun.ammo)).collect(),
    };
    Carried { money: economy.money, players: players.iter().map(belongings).collect() }
}

/// A boon does not give its gift a second time, and a gun has no less ammunition than a new one.
pub fn bring_in(level: &Level, carried: &Carried, players: &mut Players, economy: &mut Economy) {
    economy.earn(carried.money);
    for (id, Belongings { boons, weapons }) in players.ids().zip(&carried.players) {
        for boon in boons.iter().filter_map(|name| level.buffs.iter().position(|buff| buff.name == *name)) {
            players[id].boons.push(BuffId(boon as u16));
        }
        for (name, ammo) in weapons {
            let Some(weapon) = level.weapons.iter().position(|weapon| weapon.name == *name) else { continue };
            let (mut gun, guns) = (CarriedGun::new(level, WeaponId(weapon as u16)), &mut players[id].guns);
            gun.ammo = level[gun.weapon].ammo.map(|it| ammo.unwrap_or(0).clamp(it.start, it.max));
            match guns.iter_mut().find(|held| held.weapon == gun.weapon) {
                Some(held) => *held = gun,
                None => guns.push(gun),
            }
        }
    }
}
