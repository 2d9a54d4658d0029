//! Picks a target and a gun, swings the aim onto it, and fires only when no friend could be hit.

use fastrand::Rng;
use glam::Vec2;

use super::Scene;
use super::arsenal::{Mark, harm_rate};
use super::watch::{Seen, Watch, imperils_friends};
use crate::content::{Components, Weapon};
use crate::sim::{ActorId, DT, Order, Status, Tick, ticks};

/// A straight round flies this many times its weapon's range, and a little more.
const OVERSHOOT: f32 = 1.6;
/// Only so many targets are checked for a clear and safe line at one glance.
const MOST_TRIED: usize = 8;
const SECONDS_BETWEEN_SWAPS: f32 = 0.7;

#[derive(Default)]
pub(super) struct Gunplay {
    pub target: Option<ActorId>,
    /// When it last had something that it could shoot.
    pub engaged_at: Tick,
    aim: Vec2,
    /// The angle by which its hand is off until the next glance.
    tremor: f32,
    next_swap: Tick,
}

impl Gunplay {
    /// Settles on a target, and returns the order to draw another gun if that suits it better.
    pub fn choose(&mut self, scene: Scene, watch: &Watch, quarry: Option<ActorId>, rng: &mut Rng) -> Option<Order> {
        let world = scene.sim.world();
        let warden = world.warden.as_ref()?;
        self.tremor = (rng.f32() - rng.f32()) * scene.limits.aim_error.to_radians();
        let loaded = || warden.guns.iter().enumerate().filter(|(_, gun)| gun.ammo != Some(0));
        let range_boost = scene.sim.boost(scene.row).range;

        // The quarry may be further off than all that the bot keeps track of, or no hostile at all.
        let quarry_row = quarry.and_then(|id| world.directory.row(id));
        let noticed = |&row: &usize| !watch.foes.is_empty() || !world.actors.status[row].contains(Status::HOSTILE);
        let quarry_seen = quarry_row
            .filter(|&row| scene.is_on_screen(world.actors.at[row]))
            .filter(noticed)
            .map(|row| Seen { id: world.actors.id[row], row, distance: world.actors.at[row].distance(scene.at) });
        let mut ranked = [(f32::INFINITY, None); MOST_TRIED + 1];
        let in_sight = |seen: &Seen| !scene.level.map.wall_near(scene.at, world.actors.at[seen.row]);
        let reach = loaded().map(|(_, gun)| scene.level[gun.weapon].range * range_boost).fold(0.0, f32::max);
        let foes = watch.foes.iter().copied().filter(|seen| Some(seen.id) != quarry).chain(quarry_seen);
        for seen in foes.filter(|seen| seen.distance < reach).filter(in_sight) {
            ranked[MOST_TRIED] = (self.reluctance(scene, seen, quarry), Some(seen));
            ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        }

        self.target = None;
        for seen in ranked.into_iter().filter_map(|(_, seen)| seen) {
            let at = world.actors.at[seen.row];
            if watch.fixture_between(scene, scene.at, at, 0.05).is_some_and(|fixture| fixture.id != seen.id) {
                continue;
            }
            let Some(mark) = mark(scene, watch, seen) else { continue };
            let worths = loaded().filter_map(|(place, gun)| {
                let weapon = &scene.level[gun.weapon];
                let heading = (lead(scene, seen.row, weapon) - scene.at).normalize_or(Vec2::X);
                let is_usable =
                    seen.distance < weapon.range * range_boost && is_safe(scene, watch, weapon, heading, seen.row);
                // The last rounds of a gun are kept for a crowd.
                let stock = gun.ammo.zip(weapon.ammo).map_or(1.0, |(left, ammo)| {
                    (0.35 + left as f32 / ammo.max as f32 + watch.foes_on_screen as f32 / 30.0).min(1.0)
                });
                let habit = if place == warden.drawn { 1.15 } else { 1.0 };
                is_usable.then(|| (place, scene.limits.misjudge(harm_rate(weapon, mark), rng) * stock * habit))
            });
            let Some((place, _)) = worths.filter(|&(_, worth)| worth > 0.0).max_by(|a, b| a.1.total_cmp(&b.1)) else {
                continue;
            };
            (self.target, self.engaged_at) = (Some(seen.id), scene.now);
            if place == warden.drawn || scene.now < self.next_swap {
                return None;
            }
            self.next_swap = scene.now + ticks(SECONDS_BETWEEN_SWAPS + 4.0 * scene.limits.reaction);
            return Some(Order::Draw(place as u8));
        }
        None
    }

    /// Moves the aim for one tick. Returns it, and whether to fire.
    pub fn track(&mut self, scene: Scene, watch: &Watch) -> (Vec2, bool) {
        let world = scene.sim.world();
        self.aim = self.aim.normalize_or(world.actors.facing[scene.row]);
        let gun = world.warden.as_ref().and_then(|warden| warden.gun_in_hand());
        let Some((row, gun)) = self.target.and_then(|id| world.directory.row(id)).zip(gun) else {
            return (self.aim, false);
        };
        let weapon = &scene.level[gun.weapon];
        let offset = lead(scene, row, weapon) - scene.at;
        let wanted = Vec2::new(1.0, self.tremor).rotate(offset).normalize_or(self.aim);
        let most = scene.limits.turn.to_radians() * DT;
        let is_within_a_tick = self.aim.distance(wanted) <= most;
        self.aim = if is_within_a_tick { wanted } else { self.aim.rotate_towards(wanted, most) };
        let in_range = offset.length() < weapon.range * OVERSHOOT;
        (self.aim, is_within_a_tick && in_range && is_safe(scene, watch, weapon, self.aim, row))
    }

    /// Lower is shot first. It is measured in tiles of distance.
    fn reluctance(&self, scene: Scene, seen: Seen, quarry: Option<ActorId>) -> f32 {
        let actors = &scene.sim.world().actors;
        let (row, has) = (seen.row, actors.has[seen.row]);
        let is_after_us = actors.target[row] == Some(actors.id[scene.row]);
        let seconds_to_gate = actors.way_left(row).map_or(f32::INFINITY, |way| way / actors.speed[row].max(0.1));
        let leanings = [
            (Some(seen.id) == self.target, -1.5),
            (Some(seen.id) == quarry, -3.0),
            (is_after_us && has.contains(Components::GUN), -5.0),
            (is_after_us && seen.distance < 4.0, -5.0),
            (has.intersects(Components::ABILITIES | Components::AURA), -2.0),
            (seconds_to_gate < 6.0, -5.0),
            (actors.is_doomed(row), 20.0),
            (imperils_friends(scene, row), 10.0),
        ];
        let toughness = (actors.health[row] / 60.0).min(4.0);
        seen.distance + toughness + leanings.iter().filter(|(holds, _)| *holds).map(|(_, tiles)| tiles).sum::<f32>()
    }
}

fn mark<'a>(scene: Scene<'a>, watch: &Watch, seen: Seen) -> Option<Mark<'a>> {
    let actors = &scene.sim.world().actors;
    let is_beside =
        |other: &&Seen| other.id != seen.id && actors.at[other.row].distance_squared(actors.at[seen.row]) < 4.0;
    Some(Mark {
        health: scene.level[actors.kind[seen.row]].health.as_ref()?,
        left: actors.health[seen.row],
        radius: actors.radius[seen.row],
        distance: seen.distance,
        company: watch.foes.iter().filter(is_beside).count() as f32,
    })
}

fn lead(scene: Scene, row: usize, weapon: &Weapon) -> Vec2 {
    let actors = &scene.sim.world().actors;
    let velocity = (actors.velocity[row] - actors.shove[row]) * scene.limits.lead;
    let ahead_of =
        |guess: Vec2| actors.at[row] + velocity * ((guess.distance(scene.at) - 0.6) / weapon.speed).clamp(0.0, 2.0);
    ahead_of(ahead_of(actors.at[row]))
}

/// A round may miss, so a hostage must be clear of its whole flight, wherever the hostage walks meanwhile.
fn is_safe(scene: Scene, watch: &Watch, weapon: &Weapon, heading: Vec2, target: usize) -> bool {
    let (world, map) = (scene.sim.world(), &scene.level.map);
    let actors = &world.actors;
    let flight = weapon.range * OVERSHOOT * scene.sim.boost(scene.row).range + 1.0;
    let widening = (weapon.spread.to_radians() * 0.6).min(8.0);
    let friends = watch.friends.iter().filter_map(|friend| world.directory.row(friend.id));
    friends.filter(|&row| row != target).all(|row| {
        let is_precious = actors.has[row].contains(Components::HOSTAGE) || imperils_friends(scene, row);
        let offset = actors.at[row] - scene.at;
        let (ahead, aside) = (heading.dot(offset), heading.perp_dot(offset).abs());
        let seconds = ahead.max(0.0) / weapon.speed;
        let may_start = is_precious && actors.status[row].contains(Status::FOLLOWING);
        let pace = if may_start { actors.speed[row] } else { 0.0 }.max(actors.velocity[row].length());
        let berth = actors.radius[row] + weapon.splash + pace * seconds + if is_precious { 0.25 } else { 0.1 };
        let reach = if is_precious { flight } else { actors.at[target].distance(scene.at) + 1.0 };
        let may_curve = weapon.homing.is_some() && is_precious && offset.length() < reach;
        let is_clear = ahead < -berth || ahead > reach + berth || aside > berth + ahead.max(0.0) * widening;
        let across = offset.perp().normalize_or_zero() * berth;
        let is_walled_off = || {
            [-1.0, -0.5, 0.0, 0.5, 1.0].iter().all(|&side| map.wall_near(scene.at, actors.at[row] + across * side))
                && weapon.splash == 0.0
        };
        let is_out_of_splash = || {
            weapon.splash > 0.0
                && ahead > 0.0
                && map.wall_near(scene.at, scene.at + heading * (ahead - berth).max(0.0))
                && widening == 0.0
        };
        (is_clear && !may_curve) || is_walled_off() || is_out_of_splash()
    })
}
