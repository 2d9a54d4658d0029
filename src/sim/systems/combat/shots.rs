//! One pull of a trigger: rolls each bullet, puts it in the air and adds its claim.

use super::aiming::Lead;
use super::claims;
use super::rounds::{Rounds, added_weapons};
use crate::content::{Boost, Components, FactionId, Homing, Weapon, WeaponId};
use crate::sim::context::TickContext;
use crate::sim::events::Event;
use crate::sim::physics::{Physics, RayPurpose};
use crate::sim::rng::between;
use crate::sim::state::{
    Actors, Body, BulletFlags, BulletRow, Bullets, Effects, Health, Kinematics, Motion, Payload, Players, Stats,
    Steering, Tags,
};
use crate::sim::time::{Tick, ticks};
use fastrand::Rng;
use glam::Vec2;

/// Guns fire blanks while this many bullets are in the air.
const MAX_BULLETS: usize = 1_000_000;

/// All that aiming and firing touch, for a player's gun and a computer's alike.
pub struct FireContext<'a> {
    pub physics: Physics<'a>,
    pub motion: &'a Motion,
    pub effects: &'a Effects,
    /// A shooter turns, may step aside or dash, and claims its target's health.
    pub tags: &'a mut Tags,
    pub body: &'a mut Body,
    pub steering: &'a mut Steering,
    pub health: &'a mut Health,
    pub bullets: &'a mut Bullets,
    pub stats: &'a mut Stats,
    pub events: &'a mut Vec<Event>,
}

impl<'a> FireContext<'a> {
    pub fn new(
        physics: Physics<'a>,
        actors: &'a mut Actors,
        bullets: &'a mut Bullets,
        stats: &'a mut Stats,
        events: &'a mut Vec<Event>,
    ) -> Self {
        let Actors { tags, body, health, steering, motion, effects, .. } = actors;
        Self { physics, motion, effects, tags, body, steering, health, bullets, stats, events }
    }

    #[inline]
    pub fn kinematics(&self) -> Kinematics<'_> {
        let Self { tags, body, steering, motion, effects, .. } = self;
        Kinematics { tags, body, steering, motion, effects }
    }
}

#[derive(Clone, Copy)]
pub struct Shot {
    pub shooter: usize,
    pub weapon: WeaponId,
    pub heading: Vec2,
    pub muzzle: f32,
    pub target: Option<Target>,
    /// Pellets evenly spaced, for a pattern that can be read and dodged.
    pub even: bool,
    /// From the actions of a buff.
    pub is_echo: bool,
}

/// Whom a computer-aimed shot is meant for.
#[derive(Clone, Copy)]
pub struct Target {
    pub row: usize,
    /// `None` where no lead can catch it.
    pub lead: Option<Lead>,
    pub saves: bool,
}

/// How far off a gun picks its targets.
pub fn gun_range(weapon: &Weapon, boost: &Boost) -> f32 {
    weapon.range * boost.range
}

pub fn reload_seconds(weapon: &Weapon, boost: &Boost) -> f32 {
    weapon.reload / boost.rate
}

/// `share` goes from 0 at one edge of the spread to 1 at the other.
pub fn pellet_heading(spread: f32, facing: Vec2, share: f32) -> Vec2 {
    if spread > 0.0 { Vec2::from_angle((share - 0.5) * spread.to_radians()).rotate(facing) } else { facing }
}

/// How long a bullet of any sort stays in the air.
pub fn flight_seconds(weapon: &Weapon, homing: Option<Homing>, boost: &Boost) -> f32 {
    homing.map_or(weapon.flight_distance(boost) / weapon.speed, |homing| homing.fuel)
}

/// When a bullet that should take this long has surely missed. A missile may have to turn round first.
pub fn overdue_at(clock: Tick, homing: Option<Homing>, seconds: f32) -> Tick {
    let slack = homing.map_or(0.25, |homing| 0.5 + 360.0 / homing.turn.max(1.0));
    clock + ticks(1.5 * seconds + slack)
}

pub fn fire(ctx: TickContext, players: &Players, shot: Shot, rng: &mut Rng, firing: &mut FireContext) {
    let FireContext { physics, effects, tags, body, health, bullets, stats, events, .. } = firing;
    let Shot { shooter, heading, target, .. } = shot;
    let weapon = &ctx.level[shot.weapon];
    let (centre, faction, boost) =
        (body.at[shooter], tags.faction[shooter], players.boost_of(ctx.level, tags, effects, shooter));

    // A body between the centre and the muzzle is hit: the bullets start just inside it.
    let saves = target.is_some_and(|target| target.saves);
    let passed = |row: usize, _| row == shooter || (saves && health.is_doomed(row));
    let in_the_way = physics.query().ray(RayPurpose::Muzzle, centre, heading, shot.muzzle, passed);
    let muzzle = centre + heading * in_the_way.map_or(shot.muzzle, |hit| hit.distance + 0.01);
    let target_id = target.map(|target| tags.id[target.row]);
    events.push(Event::Fire {
        who: tags.actor_ref(body, shooter),
        target: target_id,
        weapon: shot.weapon,
        muzzle,
        heading,
    });

    let added = added_weapons(ctx.level, players, tags, effects, boost.acts.then_some(shooter));
    let rounds = Rounds::of(ctx.level, shot.weapon, &boost, added);
    let homing = ctx.level[rounds.guide].homing;
    let seconds = flight_seconds(weapon, homing, &boost);
    let weapon_stats = stats.weapon(Some(shot.weapon));
    weapon_stats.ours |= faction == FactionId::PLAYER;
    for pellet in 0..rounds.pellets.min((MAX_BULLETS - bullets.len()) as u32) {
        let share = (pellet as f32 + if shot.even { 0.5 } else { rng.f32() }) / rounds.pellets as f32;
        let heading = pellet_heading(rounds.spread, heading, share);
        let homes = homing.is_some();
        let on_course = target.and_then(|target| {
            let lead = target.lead.filter(|_| tags.has(target.row, Components::BODY))?;
            let offset = lead.at - muzzle;
            let hits = offset.perp_dot(heading).abs() < body.radius[target.row]
                && offset.dot(heading) > -body.radius[target.row];
            (homes || hits).then_some((target.row, lead.seconds))
        });
        let mut flags = BulletFlags::empty();
        flags.set(BulletFlags::SAVING, saves && on_course.is_some());
        flags.set(BulletFlags::HOMING, homes);
        flags.set(BulletFlags::CONVERTS, rounds.convert > 0.0 && rng.f32() < rounds.convert);
        flags.set(BulletFlags::ECHO, shot.is_echo);
        flags.set(BulletFlags::BUFFED, boost.acts);
        let damage = between(rng, weapon.damage) * boost.damage;
        weapon_stats.shots += 1;
        weapon_stats.fired += f64::from(damage);
        let expires_at = ctx.clock + ticks(seconds).max(1);
        bullets.push(BulletRow {
            at: muzzle,
            heading,
            speed: weapon.speed,
            expires_at,
            flags,
            weapon: shot.weapon,
            faction,
            target: target_id.filter(|_| homes || flags.contains(BulletFlags::SAVING)),
            damage,
            payload: Payload {
                shooter: tags.id[shooter],
                guide: rounds.guide,
                overdue_at: on_course.map_or(expires_at, |(_, seconds)| overdue_at(ctx.clock, homing, seconds)),
                pierce_left: rounds.pierce,
                victim_list: None,
            },
        });
        if let Some((row, _)) = on_course {
            claims::add(ctx, players, tags, effects, bullets, bullets.len() - 1, health, row);
        }
    }
}
