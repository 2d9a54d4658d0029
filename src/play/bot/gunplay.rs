//! Picks a target and a gun, swings the aim onto it, and fires only when no friend could be hit.

use fastrand::Rng;
use glam::Vec2;

use super::Scene;
use super::arsenal::{Mark, harm_rate};
use super::trigger::{OVERSHOOT, is_safe};
use super::watch::{Seen, Watch, imperils_friends};
use crate::content::{Components, Weapon};
use crate::sim::{ActorId, DT, Order, Status, Tick, ticks};

/// Only so many targets are checked for a clear and safe line at one glance.
const MOST_TRIED: usize = 8;
const REACTIONS_BETWEEN_SWAPS: f32 = 6.0;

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
        self.tremor = (rng.f32() - rng.f32()) * scene.limits.aim_error.to_radians();
        let mut candidates = self.rank(scene, watch, quarry);
        let choice = candidates.find_map(|seen| Some((seen.id, best_gun(scene, watch, seen, rng)?)));
        self.target = choice.map(|(id, _)| id);
        let (_, place) = choice?;
        self.engaged_at = scene.now;
        if place == scene.sim.world().warden.as_ref()?.drawn || scene.now < self.next_swap {
            return None;
        }
        self.next_swap = scene.now + ticks(REACTIONS_BETWEEN_SWAPS * scene.limits.reaction);
        Some(Order::Draw(place as u8))
    }

    /// The few targets in plain sight that it would most like to shoot, best first.
    fn rank(&self, scene: Scene, watch: &Watch, quarry: Option<ActorId>) -> impl Iterator<Item = Seen> + use<> {
        let (world, actors) = (scene.sim.world(), &scene.sim.world().actors);
        // The quarry may be further off than all that the bot keeps track of, or be a crate.
        let is_noticed = |&row: &usize| !watch.foes.is_empty() || !actors.status[row].contains(Status::HOSTILE);
        let quarry_row =
            quarry.and_then(|id| world.directory.row(id)).filter(|&row| scene.is_on_screen(actors.at[row]));
        let quarry_seen = quarry_row.filter(is_noticed).map(|row| Seen::of(scene, row));
        let is_in_sight = |seen: &Seen| {
            let at = actors.at[seen.row];
            !scene.level.map.wall_near(scene.at, at)
                && watch.fixture_between(scene, scene.at, at, 0.05).is_none_or(|fixture| fixture.id == seen.id)
        };
        let mut ranked = [(f32::INFINITY, None); MOST_TRIED + 1];
        for seen in watch.foes.iter().copied().filter(|seen| Some(seen.id) != quarry).chain(quarry_seen) {
            let reluctance = self.reluctance(scene, seen, quarry);
            if reluctance < ranked[MOST_TRIED].0 && is_in_sight(&seen) {
                ranked[MOST_TRIED] = (reluctance, Some(seen));
                ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
            }
        }
        ranked.into_iter().filter_map(|(_, seen)| seen)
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

/// The place of the loaded gun that would do most to a target, of those that reach it and endanger nobody.
fn best_gun(scene: Scene, watch: &Watch, seen: Seen, rng: &mut Rng) -> Option<usize> {
    let (warden, mark) = (scene.sim.world().warden.as_ref()?, mark(scene, watch, seen)?);
    let range_boost = scene.sim.boost(scene.row).range;
    let loaded = warden.guns.iter().enumerate().filter(|(_, gun)| gun.ammo != Some(0));
    let worths = loaded.filter_map(|(place, gun)| {
        let weapon = &scene.level[gun.weapon];
        let heading = (lead(scene, seen.row, weapon) - scene.at).normalize_or(Vec2::X);
        let is_usable = seen.distance < weapon.range * range_boost && is_safe(scene, watch, weapon, heading, seen.row);
        // The last rounds of a gun are kept for a crowd.
        let stock = gun.ammo.zip(weapon.ammo).map_or(1.0, |(left, ammo)| {
            (0.35 + left as f32 / ammo.max as f32 + watch.foes_on_screen as f32 / 30.0).min(1.0)
        });
        let habit = if place == warden.drawn { 1.15 } else { 1.0 };
        is_usable.then(|| (place, scene.limits.misjudge(harm_rate(weapon, mark), rng) * stock * habit))
    });
    worths.filter(|&(_, worth)| worth > 0.0).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(place, _)| place)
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
