//! The last resort against a hostile: a tower that can hurt it, built where it stands.

use fastrand::Rng;

use super::chance::{SPOTS_TRIED, any, near};
use super::weapon_value::{Firing, TargetProfile};
use crate::content::{KindId, Weapon};
use crate::map::{centre_of, tile_of};
use crate::sim::{Order, Sim};

pub fn harms(sim: &Sim, weapon: &Weapon, boost: f32, row: usize) -> bool {
    let actors = &sim.world().actors;
    TargetProfile::of(sim.level(), actors.tags.kind[row], actors.health.left(row), 1.0).is_some_and(|target| {
        let best = weapon.damage[1] * boost;
        target.health.hit_damage(best, weapon.damage_type, target.boost.armor) > 0.0
            || Firing::bare(weapon).harm_rate(target) > 0.0
    })
}

/// Builds a tower beside one that no warden can hurt, selling another if need be.
pub fn tower_against(sim: &Sim, row: usize, rng: &mut Rng) -> Option<Order> {
    let (level, world) = (sim.level(), sim.world());
    let weapon_of = |kind: KindId| level[kind].gun.as_ref().map(|gun| &level[gun.weapon]);
    let is_useful = |kind: KindId| weapon_of(kind).is_some_and(|weapon| harms(sim, weapon, 1.0, row));
    let kind = level.towers.iter().copied().filter(|&kind| is_useful(kind)).min_by_key(|&kind| level[kind].price())?;
    let (at, range) = (world.actors.body.at[row], weapon_of(kind)?.range.min(8.0));
    let is_at_work = |it: usize| is_useful(world.actors.tags.kind[it]) && world.actors.body.at[it].distance(at) < range;
    if level[kind].price() > world.economy.money {
        let is_spare =
            |&it: &usize| sim.is_tower(it) && sim.is_for_sale(it) && sim.refund_for(it) > 0 && !is_at_work(it);
        let sold = any((0..world.actors.len()).filter(is_spare), rng)?;
        return Some(Order::Sell(world.actors.tags.id[sold]));
    }
    let mut tiles = (0..SPOTS_TRIED).map(|_| tile_of(near(at, range, rng)));
    let tile = tiles.find(|&tile| {
        centre_of(tile).distance(at) < range
            && !sim.map().wall_near(centre_of(tile), at)
            && sim.can_build(kind, tile).is_ok()
    })?;
    Some(Order::Build { kind, tile })
}
