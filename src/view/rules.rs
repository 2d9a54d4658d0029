//! What the view needs to know of the game's rules, and the simulation or the level does not yet tell it.

use crate::content::{Boost, Components, End, FactionId, Group, Holder, KindId, Level, RouteId, Weapon};
use crate::sim::{DT, Sim, World};
use glam::Vec2;

/// How far past its weapon's range a bullet flies, as a factor.
const OVERFLIGHT: f32 = 1.5;
/// A hostage this near to the line of fire, in tiles, counts as on it.
const TOO_CLOSE: f32 = 0.15;

/// A group's route, and the end of it that the group runs for.
pub fn destination(level: &Level, group: &Group) -> Option<(RouteId, End)> {
    let route = &level[group.route?].route;
    let distance = |along| level[group.from].at.distance(route.centre(along));
    let farther = if distance(0.0) > distance(route.length) { End::Start } else { End::End };
    Some((group.route?, group.toward.unwrap_or(farther)))
}

pub fn is_hostile(level: &Level, group: &Group) -> bool {
    is_hostile_faction(level, group.faction.unwrap_or(level[group.kind].faction))
}

pub fn is_hostile_faction(level: &Level, faction: FactionId) -> bool {
    level[FactionId::PLAYER].attacks.contains(faction)
}

pub fn is_player(level: &Level, kind: KindId) -> bool {
    level[kind].components.contains(Components::CONTROL)
}

pub fn is_slowed(world: &World, row: usize) -> bool {
    world.actors.effects.slow_until[row] > world.clock
}

pub fn has_aura_buff(world: &World, row: usize) -> bool {
    world.actors.effects.buff[row].is_some() && world.actors.effects.buff_until[row] > world.clock
}

/// What the boons chosen so far do to any tower.
pub fn tower_boost(level: &Level, world: &World) -> Boost {
    let boons = world.boosts.boons.iter().map(|&buff| &level[buff]);
    let for_towers = boons.filter(|buff| buff.boon.is_some_and(|boon| boon.holder == Holder::Towers));
    for_towers.fold(Boost::NONE, |boost, buff| boost.and(buff.boost))
}

/// How far off a gun picks its targets.
pub fn gun_range(weapon: &Weapon, boost: &Boost) -> f32 {
    weapon.range * boost.range
}

/// How far a straight bullet flies.
pub fn bullet_reach(weapon: &Weapon, boost: &Boost) -> f32 {
    OVERFLIGHT * weapon.range * boost.range
}

/// The heading of one of a volley's evenly spaced pellets.
pub fn volley_heading(weapon: &Weapon, facing: Vec2, pellet: u32, pellets: u32) -> Vec2 {
    Vec2::from_angle(weapon.spread.to_radians() * ((pellet as f32 + 0.5) / pellets as f32 - 0.5)).rotate(facing)
}

pub fn charge_distance(speed: f32, seconds: f32) -> f32 {
    speed * seconds
}

/// The seconds for which a pickup has lain, and those that it has left.
pub fn pickup_age_and_left(level: &Level, world: &World, row: usize) -> (f32, f32) {
    let left = world.pickups.expires_at[row].saturating_sub(world.clock) as f32 * DT;
    (level[world.pickups.kind[row]].lasts - left, left)
}

/// The rows of the corpses, which are a ring buffer.
pub fn corpses_oldest_first(world: &World) -> impl Iterator<Item = usize> {
    let numbers = &world.corpses.number;
    let oldest = numbers.partition_point(|number| Some(number) >= numbers.first());
    (oldest..numbers.len()).chain(0..oldest)
}

/// Whether an area with this top left corner can reach the graveyard, which is up and to the left of the map.
pub fn may_reach_graveyard(corner: Vec2) -> bool {
    corner.cmplt(Vec2::ZERO).all()
}

/// The nearest hostage that a shot could hurt: in its cone with no wall between, or in its blast.
/// A body in front does not make a hostage safe, for it may be dead by the next bullet.
pub fn endangered_hostage(sim: &Sim, weapon: &Weapon, from: Vec2, way: Vec2, reach: f32, clear: f32) -> Option<usize> {
    let (world, caster) = (sim.world(), sim.physics().query());
    let widening = libm::tanf((weapon.spread.min(170.0) / 2.0).to_radians());
    let impact = from + way * (clear - 0.05);
    let is_at_risk = |&row: &usize| {
        let (at, radius) = (world.actors.body.at[row], world.actors.body.radius[row] + TOO_CLOSE);
        let (along, across) = ((at - from).dot(way), (at - from).perp_dot(way).abs());
        let in_cone = along > 0.0 && along < reach + radius && across < radius + along * widening;
        let in_blast = weapon.splash > 0.0 && clear < reach && at.distance(impact) < weapon.splash + radius;
        let nearest_part = at + (from + way * along - at).clamp_length_max(world.actors.body.radius[row]);
        (in_cone && !caster.wall_between(from, nearest_part)) || (in_blast && !caster.wall_between(impact, at))
    };
    let hostages = world.counts.hostages.iter().filter_map(|&id| world.actors.row(id));
    let distance = |row: usize| world.actors.body.at[row].distance_squared(from);
    hostages.filter(is_at_risk).min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
}
