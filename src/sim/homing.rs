//! Steers homing rounds: after their target, on to a new one when it is gone, or round in circles until one comes.

use super::actors::Directory;
use super::aiming::{self, Flight};
use super::boosts::Boosts;
use super::physics::Caster;
use super::targeting::{self, Search};
use super::world::Now;
use super::{Actors, Bullets, DT, Physics, Round, Tick, claims, shots};
use crate::content::Components;
use glam::Vec2;

/// A circling round looks for a target once in this many ticks.
const LOOK_PERIOD: Tick = 4;
/// It circles no tighter than this many tiles, however sharply it can turn.
const HOLDING_RADIUS: f32 = 0.9;

pub(super) fn guide(
    now: Now,
    physics: &Physics,
    directory: &Directory,
    boosts: &Boosts,
    actors: &mut Actors,
    bullets: &mut Bullets,
) {
    if !bullets.round.iter().fold(Round::empty(), |all, &round| all | round).contains(Round::HOMING) {
        return;
    }
    let caster = physics.caster(now.level);
    for bullet in 0..bullets.len() {
        let Some(homing) = now.level[bullets.weapon[bullet]].homing else { continue };
        let mut target = bullets.target[bullet].and_then(|id| directory.row(id));
        let has_turn =
            !bullets.round[bullet].contains(Round::ALOFT) || (now.clock + bullet as Tick).is_multiple_of(LOOK_PERIOD);
        if target.is_none() && has_turn {
            target = retarget(now, &caster, boosts, actors, bullets, bullet);
        }
        bullets.round[bullet].set(Round::ALOFT, target.is_none());

        let (turn, speed, heading) = (homing.turn.to_radians(), bullets.speed[bullet], bullets.heading[bullet]);
        let turned = match target {
            None => Vec2::from_angle(turn.min(speed / HOLDING_RADIUS) * DT).rotate(heading),
            Some(row) => {
                let aim =
                    aiming::lead(now, actors, row, flight(now, bullets, bullet)).map_or(actors.at[row], |lead| lead.at);
                let offset = aim - bullets.at[bullet];
                // Turning toward a point inside its tightest circle, it would orbit that point for ever.
                let radius = speed / turn;
                let hub = heading.perp() * radius.copysign(heading.perp_dot(offset));
                let is_inside = offset.distance(hub) < radius - actors.radius[row] / 2.0;
                if is_inside { heading } else { heading.rotate_towards(offset.normalize_or(heading), turn * DT) }
            }
        };
        bullets.heading[bullet] = turned.normalize_or(heading);
    }
}

fn flight(now: Now, bullets: &Bullets, bullet: usize) -> Flight {
    let seconds = bullets.expires_at[bullet].saturating_sub(now.clock) as f32 * DT;
    Flight { from: bullets.at[bullet], muzzle: 0.0, speed: bullets.speed[bullet], seconds }
}

fn retarget(
    now: Now,
    caster: &Caster,
    boosts: &Boosts,
    actors: &mut Actors,
    bullets: &mut Bullets,
    bullet: usize,
) -> Option<usize> {
    let (weapon, among) = (&now.level[bullets.weapon[bullet]], now.level[bullets.faction[bullet]].attacks);
    let saves = bullets.round[bullet].contains(Round::SAVING);
    let is_eligible = |row: usize| {
        let id = actors.id[row];
        let can_hit = actors.has[row].contains(Components::BODY)
            && id != bullets.shooter[bullet]
            && !bullets.pierced[bullet].contains(&id.life.get());
        can_hit && actors.is_prey(row, among) && !(saves && actors.is_doomed(row))
    };
    let search =
        Search { among, from: bullets.at[bullet], range: weapon.range, patience: 1, sample: now.clock / LOOK_PERIOD };
    let row = targeting::nearest_in_sight(caster, search, None, &actors.at, is_eligible)?;
    bullets.target[bullet] = Some(actors.id[row]);
    bullets.overdue_at[bullet] = bullets.expires_at[bullet];
    match aiming::lead(now, actors, row, flight(now, bullets, bullet)).filter(|lead| !lead.too_late) {
        Some(lead) => bullets.overdue_at[bullet] = shots::overdue_at(now.clock, weapon, lead.seconds),
        // It still gives chase, but promises nothing.
        None => bullets.round[bullet].remove(Round::SAVING),
    }
    claims::stake(now, boosts, bullets, bullet, actors, row);
    Some(row)
}
