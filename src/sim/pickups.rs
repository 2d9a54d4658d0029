//! What lies on the ground for the warden to take.

use super::table::table;
use super::time::ticks;
use super::world::{Now, World};
use super::{DT, Event, Tick};
use crate::content::{Gift, PickupId};
use glam::Vec2;

/// Nothing more is dropped while this many lie on the ground.
const MAX_PICKUPS: usize = 100_000;
const FLYING_SPEED: f32 = 11.0;
const ARMS_REACH: f32 = 0.3;

table! {
    Pickups of Pickup {
        kind: PickupId,
        at: Vec2,
        gone_at: Tick,
    }
}

impl Pickups {
    /// Returns whether there was room for it.
    pub(super) fn drop(&mut self, now: Now, kind: PickupId, at: Vec2) -> bool {
        let has_room = self.len() < MAX_PICKUPS;
        if has_room {
            self.push(Pickup { kind, at, gone_at: now.clock + ticks(now.level[kind].lasts) });
        }
        has_room
    }
}

pub(super) fn collect(now: Now, world: &mut World, events: &mut Vec<Event>) {
    let collector = world.warden_row().and_then(|row| {
        let control = now.level[world.actors.kind[row]].control.as_ref()?;
        let reach = world.actors.radius[row] + ARMS_REACH;
        Some((row, reach, reach.max(control.magnet * world.boosts.of(now.level, &world.actors, row).magnet)))
    });
    for index in (0..world.pickups.len()).rev() {
        if world.pickups.gone_at[index] <= now.clock {
            world.pickups.swap_remove(index);
            continue;
        }
        let Some((row, reach, magnet)) = collector else { continue };
        let (pickup, at, hand) = (world.pickups.kind[index], world.pickups.at[index], world.actors.at[row]);
        let gift = now.level[pickup].gives;
        if at.distance_squared(hand) > magnet * magnet || is_wasted(now, world, row, gift) {
            continue;
        }
        if at.distance(hand) <= reach {
            give(now, world, gift);
            world.pickups.swap_remove(index);
            events.push(Event::Take { pickup, at });
        } else if !now.level.map.wall_near(at, hand) {
            world.pickups.at[index] = at.move_towards(hand, FLYING_SPEED * DT);
        }
    }
}

/// Health and ammunition stay on the ground until there is room for them.
fn is_wasted(now: Now, world: &World, row: usize, gift: Gift) -> bool {
    let heals = gift.health > 0.0 && world.actors.health[row] < world.actors.max_health[row];
    let reloads = gift.ammo > 0.0 && world.warden.as_ref().is_some_and(|warden| warden.has_room_for_ammo(now.level));
    let more = gift.money > 0 || gift.lives > 0 || gift.weapon.is_some() || gift.buff.is_some();
    (gift.health > 0.0 || gift.ammo > 0.0) && !(heals || reloads || more)
}

pub(super) fn give(now: Now, world: &mut World, gift: Gift) {
    world.purse.earn(gift.money);
    world.purse.lives = world.purse.lives.saturating_add(gift.lives);
    if let Some(buff) = gift.buff {
        world.boosts.power_up(now.clock, buff, gift.seconds);
    }
    if let Some(row) = world.warden_row() {
        super::effects::heal(&mut world.actors, row, gift.health);
    }
    if let Some(warden) = &mut world.warden {
        warden.refill(now.level, gift.ammo);
        gift.weapon.into_iter().for_each(|weapon| warden.acquire(now.level, weapon));
    }
}
