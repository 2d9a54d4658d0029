//! What a pickup or a boon gives to a player.

use crate::content::{BuffId, Gift, Level, WeaponId};
use crate::sim::context::TickContext;
use crate::sim::ids::PlayerId;
use crate::sim::state::{CarriedGun, Economy, Health, Player, Players, Tags};
use crate::sim::systems::combat::heal;
use crate::sim::time::ticks;

/// A player who holds this many boons is given no more, though they may still choose them.
const MOST_BOONS: usize = 200;

/// Ends the player's offer, and returns the boon that was taken from it.
pub fn choose_boon(
    ctx: TickContext,
    player: PlayerId,
    choice: Option<u8>,
    tags: &Tags,
    health: &mut Health,
    players: &mut Players,
    economy: &mut Economy,
) -> Option<BuffId> {
    let offer = std::mem::take(&mut players[player].boon_offer);
    let &chosen = offer.get(usize::from(choice?))?;
    players[player].boons.push(chosen);
    give(ctx, gift_of(ctx.level, chosen), tags, health, &mut players[player], economy);
    Some(chosen)
}

fn gift_of(level: &Level, boon: BuffId) -> Gift {
    level[boon].boon.as_ref().map_or_else(Gift::default, |boon| boon.gives)
}

pub fn give(
    ctx: TickContext,
    gift: Gift,
    tags: &Tags,
    health: &mut Health,
    player: &mut Player,
    economy: &mut Economy,
) {
    economy.earn(gift.money);
    economy.lives = economy.lives.saturating_add(gift.lives);
    if let Some(buff) = gift.buff {
        let held = player.power_ups.extract_if(.., |&mut (held, _)| held == buff).next();
        let held_until = held.filter(|_| ctx.edition.strongest_effect_applies()).map_or(0, |(_, until)| until);
        player.power_ups.push((buff, held_until.max(ctx.clock + ticks(gift.seconds))));
    }
    if let Some(row) = player.row(tags) {
        heal(ctx.edition, tags, health, row, gift.health);
    }
    player.guns.iter_mut().for_each(|gun| refill(ctx.level, gun, gift.ammo));
    gift.weapon.into_iter().for_each(|weapon| give_gun(ctx.level, weapon, player));
    let has_room =
        |&boon: &BuffId| player.boons.len() < MOST_BOONS && ctx.level[boon].has_room(player.times_held(boon));
    if let Some(boon) = gift.boon.filter(has_room) {
        player.boons.push(boon);
        give(ctx, gift_of(ctx.level, boon), tags, health, player, economy);
    }
}

/// Whether it holds only health and ammunition, and the player has room for neither.
pub fn is_wasted(level: &Level, gift: Gift, health: &Health, player: &Player, row: usize) -> bool {
    let has_room = |gun: &CarriedGun| gun.ammo.zip(level[gun.weapon].ammo).is_some_and(|(left, ammo)| left < ammo.max);
    let heals = gift.health > 0.0 && health.left(row) < health.max[row];
    let reloads = gift.ammo > 0.0 && player.guns.iter().any(has_room);
    let gives_more = gift.money > 0 || gift.lives > 0 || gift.weapon.is_some() || gift.buff.or(gift.boon).is_some();
    (gift.health > 0.0 || gift.ammo > 0.0) && !(heals || reloads || gives_more)
}

/// A new gun goes straight into the hand; a second of the same brings its ammunition.
fn give_gun(level: &Level, weapon: WeaponId, player: &mut Player) {
    if let Some(gun) = player.guns.iter_mut().find(|gun| gun.weapon == weapon) {
        refill(level, gun, 2.0);
    } else {
        player.selected_gun = player.guns.len();
        player.guns.push(CarriedGun::new(level, weapon));
    }
}

fn refill(level: &Level, gun: &mut CarriedGun, pickups: f32) {
    if let Some((left, ammo)) = gun.ammo.as_mut().zip(level[gun.weapon].ammo) {
        *left = left.saturating_add((ammo.pickup as f32 * pickups).ceil() as u32).min(ammo.max);
    }
}
