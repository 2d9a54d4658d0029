//! One pull of a trigger: rolls each round, puts it in the air and stakes its claim.

use super::aiming::Lead;
use super::bullets::Bullet;
use super::dice::between;
use super::guns::Range;
use super::time::ticks;
use super::world::Now;
use super::{Event, RayPurpose, Round, Tick, claims};
use crate::content::{Boost, Components, FactionId, Weapon, WeaponId};
use fastrand::Rng;
use glam::Vec2;

/// Guns fire blanks while this many rounds are in the air.
const MAX_ROUNDS: usize = 1_000_000;

#[derive(Clone, Copy)]
pub(super) struct Shot {
    pub shooter: usize,
    pub weapon: WeaponId,
    pub heading: Vec2,
    pub muzzle: f32,
    pub mark: Option<Mark>,
    /// Pellets evenly spaced, for a pattern that can be read and dodged.
    pub even: bool,
}

/// Whom a computer-aimed shot is meant for.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub row: usize,
    /// `None` where no lead can catch it.
    pub lead: Option<Lead>,
    pub saves: bool,
}

/// How far a straight round flies.
pub(super) fn flight(weapon: &Weapon, boost: &Boost) -> f32 {
    1.5 * weapon.range * boost.range
}

/// How long a round of any sort stays in the air.
pub(super) fn flight_seconds(weapon: &Weapon, boost: &Boost) -> f32 {
    weapon.homing.map_or(flight(weapon, boost) / weapon.speed, |homing| homing.fuel)
}

/// When a round that should take this long has surely missed. A missile may have to turn round first.
pub(super) fn overdue_at(clock: Tick, weapon: &Weapon, seconds: f32) -> Tick {
    let slack = weapon.homing.map_or(0.25, |homing| 0.5 + 360.0 / homing.turn.max(1.0));
    clock + ticks(1.5 * seconds + slack)
}

pub(super) fn loose(now: Now, shot: Shot, rng: &mut Rng, range: &mut Range) {
    let Range { physics, boosts, actors, bullets, tally, events, .. } = range;
    let Shot { shooter, heading, mark, .. } = shot;
    let weapon = &now.level[shot.weapon];
    let (centre, faction, boost) = (actors.at[shooter], actors.faction[shooter], boosts.of(now.level, actors, shooter));

    // A body between the centre and the muzzle is hit: the rounds start just inside it.
    let saves = mark.is_some_and(|mark| mark.saves);
    let passed = |row: usize, _| row == shooter || (saves && actors.is_doomed(row));
    let in_the_way = physics.caster(now.level).ray(RayPurpose::Muzzle, centre, heading, shot.muzzle, passed);
    let muzzle = centre + heading * in_the_way.map_or(shot.muzzle, |cast| cast.distance + 0.01);
    let target = mark.map(|mark| actors.id[mark.row]);
    events.push(Event::Fire { who: actors.who(shooter), target, weapon: shot.weapon, muzzle, heading });

    let seconds = flight_seconds(weapon, &boost);
    let figures = tally.weapon(Some(shot.weapon));
    figures.ours |= faction == FactionId::PLAYER;
    for pellet in 0..weapon.pellets.min((MAX_ROUNDS - bullets.len()) as u32) {
        let across = (pellet as f32 + if shot.even { 0.5 } else { rng.f32() }) / weapon.pellets as f32 - 0.5;
        let heading = if weapon.spread > 0.0 {
            Vec2::from_angle(across * weapon.spread.to_radians()).rotate(heading)
        } else {
            heading
        };
        let homes = weapon.homing.is_some();
        let on_course = mark.and_then(|mark| {
            let lead = mark.lead.filter(|_| actors.has[mark.row].contains(Components::BODY))?;
            let offset = lead.at - muzzle;
            let hits = offset.perp_dot(heading).abs() < actors.radius[mark.row]
                && offset.dot(heading) > -actors.radius[mark.row];
            (homes || hits).then_some((mark.row, lead.seconds))
        });
        let mut round = Round::empty();
        round.set(Round::SAVING, saves && on_course.is_some());
        round.set(Round::HOMING, homes);
        round.set(Round::CONVERTS, weapon.convert > 0.0 && rng.f32() < weapon.convert);
        let damage = between(rng, weapon.damage) * boost.damage;
        figures.rounds += 1;
        figures.fired += f64::from(damage);
        let expires_at = now.clock + ticks(seconds).max(1);
        bullets.push(Bullet {
            at: muzzle,
            heading,
            speed: weapon.speed,
            expires_at,
            round,
            weapon: shot.weapon,
            shooter: actors.id[shooter],
            faction,
            damage,
            target: target.filter(|_| homes || round.contains(Round::SAVING)),
            overdue_at: on_course.map_or(expires_at, |(_, seconds)| overdue_at(now.clock, weapon, seconds)),
            pierce_left: weapon.pierce.saturating_add(boost.pierce),
            pierced: Default::default(),
        });
        if let Some((row, _)) = on_course {
            claims::stake(now, boosts, bullets, bullets.len() - 1, actors, row);
        }
    }
}
