//! Works the computer-aimed guns. They fire in turn, so each sees the last one's claim.

use super::knacks;
use super::rounds::Rounds;
use super::shots::{self, FireContext, Shot};
use super::target_choice::Shooter;
use crate::content::{Bans, Components, Gun};
use crate::cpu::prefetch_row;
use crate::map::tile_of;
use crate::sim::context::TickContext;
use crate::sim::events::Event;
use crate::sim::physics::SpatialQuery;
use crate::sim::rng::Purpose;
use crate::sim::state::{Body, GunStatus, Guns, Leaders, Players, Status, Steer, Tags};
use crate::sim::time::{DT, Tick, ticks};
use glam::Vec2;

/// A gun with nothing to shoot looks again after this many ticks.
const LOOK_PERIOD: Tick = 6;
/// About two turns.
const GUNS_AHEAD: usize = 2 * LOOK_PERIOD as usize;
const SIDESTEP_SECONDS: f32 = 0.3;

pub fn fire(ctx: TickContext, players: &Players, leaders: &Leaders, guns: &mut Guns, firing: &mut FireContext) {
    let query = firing.physics.query();
    for index in (0..guns.len()).rev() {
        let Some(row) = firing.tags.row(guns.owner[index]) else {
            guns.swap_remove(index);
            continue;
        };
        if let Some(later) = index.checked_sub(GUNS_AHEAD).filter(|&later| has_turn(ctx, guns, later)) {
            prefetch_shooter(guns, later, firing);
        }
        let was_loading = !guns.reload[index].is_ready();
        guns.reload[index].count_down();

        let is_eager = was_loading || matches!(guns.status[index], GunStatus::Busy | GunStatus::Saving);
        if has_turn(ctx, guns, index) || (is_eager && guns.reload[index].is_ready()) {
            take_turn(ctx, &query, players, leaders, guns, index, row, firing);
            guns.reload[index].rest();
        }
    }
}

#[inline]
fn prefetch_shooter(guns: &Guns, index: usize, FireContext { tags, body, effects, health, .. }: &FireContext) {
    if let Some(row) = tags.row(guns.owner[index]) {
        tags.prefetch(row);
        prefetch_row!(row => body.at, body.facing, effects.buff);
    }
    // It is likely to keep its target.
    if let Some(row) = guns.target[index].and_then(|target| tags.row(target)) {
        tags.prefetch(row);
        prefetch_row!(row => body.at, body.velocity, health.claimed);
    }
}

fn has_turn(ctx: TickContext, guns: &Guns, index: usize) -> bool {
    (ctx.clock + guns.owner[index].slot).is_multiple_of(LOOK_PERIOD)
}

/// One gun's turn: look, swing, and fire as often as its reload allows.
fn take_turn(
    ctx: TickContext,
    query: &SpatialQuery,
    players: &Players,
    leaders: &Leaders,
    guns: &mut Guns,
    index: usize,
    row: usize,
    firing: &mut FireContext,
) {
    let tags = &*firing.tags;
    let is_asleep = tags.has(row, Components::MIND) && !tags.status[row].contains(Status::ALERT);
    let gun = ctx.level[tags.kind[row]].gun.as_ref();
    let Some(gun) = gun.filter(|_| tags.is_active(row, Components::GUN) && !is_asleep) else {
        return hold_fire(guns, index, firing.tags, row, GunStatus::Idle);
    };
    let boost = players.boost_of(ctx.level, tags, firing.effects, row);
    let buffs = boost.acts.then(|| players.acting_buffs(ctx.level, tags, firing.effects, row)).flatten();
    let is_tended = knacks::tether(buffs.clone()).is_none_or(|tether| {
        players.living(tags).any(|(_, warden)| firing.body.at[warden].distance(firing.body.at[row]) <= tether)
    });
    if boost.forbids.contains(Bans::FIRING) || !is_tended {
        return hold_fire(guns, index, firing.tags, row, GunStatus::Silenced);
    }
    let added = buffs.clone().into_iter().flatten().filter_map(|buff| buff.adds);
    let rounds = Rounds::of(ctx.level, gun.weapon, &boost, added);
    let shooter = Shooter::new(ctx, firing.kinematics(), row, gun, guns.strategy[index], boost, rounds);
    if !guns.reload[index].is_ready() {
        return track(query, &shooter, guns, index, firing);
    }
    let mut rng = ctx.rng.stream(Purpose::Shot, guns.owner[index].generation.get());
    while guns.reload[index].is_ready() {
        let leader = leaders.peek().and_then(|id| firing.tags.row(id));
        let target = match shooter.choose(ctx, query, firing.kinematics(), firing.health, leader) {
            Ok(target) => target,
            Err(reason) => {
                if let GunStatus::Held(friend) = reason {
                    firing.tags.row(friend).into_iter().for_each(|friend| step_aside(ctx, firing, row, friend));
                    if !matches!(guns.status[index], GunStatus::Held(_)) && firing.tags.is_tower(ctx.level, row) {
                        firing.events.push(Event::Hold { who: firing.tags.actor_ref(firing.body, row) });
                    }
                }
                if has_turn(ctx, guns, index) {
                    guns.reload[index].save_up(LOOK_PERIOD as f32 * DT, knacks::bank(buffs));
                }
                return hold_fire(guns, index, firing.tags, row, reason);
            }
        };
        let FireContext { tags, body, events, .. } = firing;
        let heading =
            (target.lead.map_or(body.at[target.row], |lead| lead.at) - body.at[row]).normalize_or(guns.aim[index]);
        let was_idle = std::mem::replace(&mut guns.status[index], GunStatus::Busy) == GunStatus::Idle;
        guns.target[index] = Some(tags.id[target.row]);
        let is_lined_up = turn_toward(heading, gun, DT, &mut guns.aim[index], tags, body, row);
        if was_idle && gun.windup > 0.0 {
            guns.reload[index].add(gun.windup);
            return events.push(Event::WindUp { who: tags.actor_ref(body, row), seconds: gun.windup });
        }
        if !is_lined_up {
            return;
        }
        let shot = Shot {
            shooter: row,
            weapon: gun.weapon,
            heading,
            muzzle: gun.muzzle,
            target: Some(target),
            even: false,
            is_echo: false,
        };
        shots::fire(ctx, players, shot, &mut rng, firing);
        guns.reload[index].spend(shots::reload_seconds(&ctx.level[gun.weapon], &shooter.boost));
    }
}

fn hold_fire(guns: &mut Guns, index: usize, tags: &mut Tags, row: usize, reason: GunStatus) {
    guns.status[index] = reason;
    guns.target[index] = None;
    tags.status[row].remove(Status::AIMING);
}

/// While it reloads, a gun follows its target, and swings to the next once that one is gone or doomed.
fn track(query: &SpatialQuery, shooter: &Shooter, guns: &mut Guns, index: usize, firing: &mut FireContext) {
    let (actors, health) = (firing.kinematics(), &*firing.health);
    let kept = guns.target[index].and_then(|id| actors.tags.row(id)).filter(|&row| shooter.wants(actors, health, row));
    let target = kept.or_else(|| shooter.next_in_line(query, actors, health));
    guns.target[index] = target.map(|row| actors.tags.id[row]);
    if let Some(heading) = target.and_then(|row| (actors.body.at[row] - actors.body.at[shooter.row]).try_normalize()) {
        let seconds = LOOK_PERIOD as f32 * DT;
        turn_toward(heading, shooter.gun, seconds, &mut guns.aim[index], firing.tags, firing.body, shooter.row);
    }
}

/// Turns for this many seconds, and returns whether the gun then points along `heading`.
fn turn_toward(
    heading: Vec2,
    gun: &Gun,
    seconds: f32,
    aim: &mut Vec2,
    tags: &mut Tags,
    body: &mut Body,
    row: usize,
) -> bool {
    let most = gun.turn.map(|turn| turn.to_radians() * seconds);
    let short = most.filter(|&most| aim.angle_to(heading).abs() > most);
    *aim = short.map_or(heading, |most| aim.rotate_towards(heading, most).normalize());
    if !tags.status[row].contains(Status::ABILITY_WINDUP) {
        body.facing[row] = *aim;
    }
    tags.status[row].insert(Status::AIMING);
    short.is_none()
}

/// Steps to the side that the friend is not on, or to the other if that is a wall.
fn step_aside(ctx: TickContext, firing: &mut FireContext, row: usize, friend: usize) {
    let FireContext { tags, body, steering, motion, .. } = firing;
    let is_free = tags.can_move(row) && motion.steer[row] != Steer::Run && steering.rush_until[row] <= ctx.clock;
    if !is_free {
        return;
    }
    let at = body.at[row];
    // One side for a few seconds on end, or it would only dither behind the friend.
    let period = ctx.clock / ticks(3.0) + tags.id[row].generation.get();
    let side = (body.at[friend] - at).normalize_or(Vec2::X).perp() * if period.is_multiple_of(2) { 1.0 } else { -1.0 };
    let side = if ctx.map.is_floor(tile_of(at + side * 0.7)) { side } else { -side };
    steering.rush[row] = side * steering.speed[row];
    steering.rush_until[row] = ctx.clock + ticks(SIDESTEP_SECONDS);
}
