//! Steers homing bullets: after their target, on to a new one when it is gone, or round in circles until one comes.

use super::aiming::{self, Flight};
use super::{claims, shots};
use crate::content::Components;
use crate::sim::context::TickContext;
use crate::sim::physics::{Physics, SpatialQuery};
use crate::sim::state::{BulletFlags, Bullets, Health, Kinematics, Players};
use crate::sim::systems::ai::targeting::{self, Search};
use crate::sim::time::{DT, Tick};
use glam::Vec2;

/// A circling bullet looks for a target once in this many ticks.
const LOOK_PERIOD: Tick = 4;
/// It circles no tighter than this many tiles, however sharply it can turn.
const HOLDING_RADIUS: f32 = 0.9;

pub fn steer(
    ctx: TickContext,
    physics: Physics,
    players: &Players,
    actors: Kinematics,
    health: &mut Health,
    bullets: &mut Bullets,
) {
    if !bullets.flags.iter().fold(BulletFlags::empty(), |all, &flags| all | flags).contains(BulletFlags::HOMING) {
        return;
    }
    let query = physics.query();
    for bullet in 0..bullets.len() {
        let guide = bullets.flags[bullet].contains(BulletFlags::HOMING).then(|| bullets.payload[bullet].guide);
        let Some(homing) = guide.and_then(|guide| ctx.level[guide].homing) else { continue };
        let mut target = bullets.target[bullet].and_then(|id| actors.tags.row(id));
        let has_turn = !bullets.flags[bullet].contains(BulletFlags::ALOFT)
            || (ctx.clock + bullet as Tick).is_multiple_of(LOOK_PERIOD);
        if target.is_none() && has_turn {
            target = retarget(ctx, &query, players, actors, health, bullets, bullet);
        }
        bullets.flags[bullet].set(BulletFlags::ALOFT, target.is_none());

        let (turn, speed, heading) = (homing.turn.to_radians(), bullets.speed[bullet], bullets.heading[bullet]);
        let turned = match target {
            None => Vec2::from_angle(turn.min(speed / HOLDING_RADIUS) * DT).rotate(heading),
            Some(row) => {
                let aim = aiming::lead(ctx, actors, row, flight(ctx, bullets, bullet))
                    .map_or(actors.body.at[row], |lead| lead.at);
                let offset = aim - bullets.at[bullet];
                // Turning toward a point inside its tightest circle, it would orbit that point for ever.
                let radius = speed / turn;
                let hub = heading.perp() * radius.copysign(heading.perp_dot(offset));
                let is_inside = offset.distance(hub) < radius - actors.body.radius[row] / 2.0;
                if is_inside { heading } else { heading.rotate_towards(offset.normalize_or(heading), turn * DT) }
            }
        };
        bullets.heading[bullet] = turned.normalize_or(heading);
    }
}

fn flight(ctx: TickContext, bullets: &Bullets, bullet: usize) -> Flight {
    let seconds = bullets.expires_at[bullet].saturating_sub(ctx.clock) as f32 * DT;
    Flight { from: bullets.at[bullet], muzzle: 0.0, speed: bullets.speed[bullet], seconds }
}

fn retarget(
    ctx: TickContext,
    query: &SpatialQuery,
    players: &Players,
    actors: Kinematics,
    health: &mut Health,
    bullets: &mut Bullets,
    bullet: usize,
) -> Option<usize> {
    let (weapon, among) = (&ctx.level[bullets.weapon[bullet]], ctx.level[bullets.faction[bullet]].attacks);
    let saves = bullets.flags[bullet].contains(BulletFlags::SAVING);
    let is_eligible = |row: usize| {
        let id = actors.tags.id[row];
        let can_hit = actors.tags.has(row, Components::BODY)
            && id != bullets.payload[bullet].shooter
            && !bullets.pierced(bullet).contains(&id.generation.get());
        can_hit && actors.tags.is_prey(row, among) && !(saves && health.is_doomed(row))
    };
    let search = Search {
        among,
        from: bullets.at[bullet],
        range: weapon.range,
        likely_within: None,
        shortlists: 1,
        sample: ctx.clock / LOOK_PERIOD,
    };
    let row = targeting::nearest_in_sight(query, search, None, &actors.body.at, is_eligible)?;
    bullets.target[bullet] = Some(actors.tags.id[row]);
    bullets.payload[bullet].overdue_at = bullets.expires_at[bullet];
    match aiming::lead(ctx, actors, row, flight(ctx, bullets, bullet)).filter(|lead| !lead.too_late) {
        Some(lead) => {
            bullets.payload[bullet].overdue_at =
                shots::overdue_at(ctx.clock, ctx.level[bullets.payload[bullet].guide].homing, lead.seconds)
        }
        // It still gives chase, but promises nothing.
        None => bullets.flags[bullet].remove(BulletFlags::SAVING),
    }
    claims::add(ctx, players, actors.tags, actors.effects, bullets, bullet, health, row);
    Some(row)
}
