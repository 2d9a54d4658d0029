//! Carries out the actions that data lists: those of actors, of buffs and of triggers alike.
//! An action can reach anywhere, so this system is lent the whole world.

mod buffing;
mod spawning;
mod teleport;

use super::ai::send_to_search;
use super::combat::shots::{self, FireContext, Shot};
use super::combat::{damage, heal, reactions};
use super::players::gifts;
use crate::content::{Action, Components, Factions, Gift, Occasion, WeaponId};
use crate::sim::context::TickContext;
use crate::sim::events::Event;
use crate::sim::physics::{Physics, SpatialQuery};
use crate::sim::rng::{Purpose, between};
use crate::sim::state::{
    Actors, Attacker, Cause, DespawnCause, Ending, GateState, Hit, MAX_ACTIONS, QueuedAction, Queues, Status, World,
};
use crate::sim::time::ticks;
use fastrand::Rng;
use glam::Vec2;

pub fn apply_damage(ctx: TickContext, physics: Physics, world: &mut World, queues: &mut Queues) {
    let World { actors, players, .. } = &*world;
    for (_, row) in players.living(&actors.tags).filter(|&(id, _)| players[id].dashed_at == ctx.clock) {
        reactions::react(ctx, players, actors, Occasion::Dash, row, queues);
    }
    damage::apply_hits(ctx, &physics.query(), world, queues);
    perform_queued(ctx, physics, world, queues);
}

/// Each action's hits land before the next action, as a death can set off a blast, and the blast more deaths.
pub fn perform_queued(ctx: TickContext, physics: Physics, world: &mut World, queues: &mut Queues) {
    for _ in 0..MAX_ACTIONS {
        let Some(action) = queues.actions.pop_front() else { break };
        perform(ctx, physics, world, action, queues);
        damage::apply_hits(ctx, &physics.query(), world, queues);
    }
    queues.actions.clear();
}

fn perform(ctx: TickContext, physics: Physics, world: &mut World, queued: QueuedAction, queues: &mut Queues) {
    let (QueuedAction { row, action, cause }, World { actors, script, .. }) = (queued, &mut *world);
    let at = match (cause, row) {
        (Cause::Buff(at), _) => at,
        (_, Some(row)) => actors.body.at[row],
        (_, None) => ctx.map.size().as_vec2() / 2.0,
    };
    // Each trigger has the queue to itself, so what has been spawned tells it from the one before.
    let turn = queues.actions.len() + if cause == Cause::Trigger { queues.spawns.len() << 6 } else { 0 };
    let subject = row.map_or(0, |row| actors.tags.id[row].generation.get()) ^ (turn as u32).rotate_right(8);
    let mut rng = ctx.rng.stream(Purpose::Action, subject);
    match action {
        Action::Sound(sound) => queues.events.push(Event::Sound { sound, at }),
        Action::Spawn { kind, count, at: spawner, route } => {
            let order = spawning::Order { kind, parent: row, cause, at, spawner, route };
            let count = count.min(queues.spawn_room(actors.len())) as usize;
            queues.spawns.extend((0..count).map_while(|_| order.next(ctx, actors, &mut rng)));
        }
        Action::Say { line, by } => {
            let speaker = row.filter(|_| cause != Cause::Trigger).map(|row| actors.tags.kind[row]);
            queues.events.push(Event::Say { line, by: by.or(speaker) });
        }
        Action::Gate { gate, opens } if script.gates[gate.index()].is_open == opens => {}
        Action::Gate { gate, opens } => {
            script.gates[gate.index()] = GateState { is_open: opens, moved_at: ctx.clock };
            queues.events.push(Event::Gate { gate, opens, at: ctx.level[gate].area.centre() });
        }
        Action::Flag { flag, sets } => script.set_flag(flag, sets),
        Action::Give(gift) => give(ctx, world, gift, row.filter(|_| cause != Cause::Trigger), queues),
        // A loss stands when both come in one tick.
        Action::End { wins, .. } if script.ending.is_some_and(|first| wins || !first.wins) => {}
        Action::End { wins, line } => script.ending = Some(Ending { wins, line }),
        _ if let Some(row) = row => perform_as(ctx, physics, world, row, queued, at, &mut rng, queues),
        _ => debug_assert!(action.needs_actor()),
    }
}

/// The actions that mean nothing without an actor.
fn perform_as(
    ctx: TickContext,
    physics: Physics,
    world: &mut World,
    row: usize,
    QueuedAction { action, cause, .. }: QueuedAction,
    at: Vec2,
    rng: &mut Rng,
    queues: &mut Queues,
) {
    let World { actors, players, bullets, corpses, stats, .. } = &mut *world;
    let Actors { tags, body, health, steering, mind, .. } = actors;
    let (who, kin, query) = (tags.actor_ref(body, row), Factions::only(tags.faction[row]), physics.query());
    let is_echo = matches!(cause, Cause::Buff(_));
    match action {
        Action::Enable(components) => tags.components[row] |= components & ctx.level[who.kind].components,
        Action::Disable(components) => tags.components[row] -= components,
        Action::Call(radius) => query.each_in_area(kin, who.at, radius, |friend| {
            if tags.has(friend, Components::MIND) && !tags.status[friend].contains(Status::ALERT) {
                send_to_search(ctx, tags, body, steering, mind, friend, mind.last_seen[row]);
            }
        }),
        Action::Heal { amount, radius } => {
            heal(ctx.edition, tags, health, row, amount);
            query.each_in_area(kin, who.at, radius, |friend| {
                if friend != row {
                    heal(ctx.edition, tags, health, friend, amount);
                }
            });
            queues.events.push(Event::Heal { who, radius });
        }
        Action::Blast(weapon) => blast(ctx, &query, world, row, weapon, at, is_echo, rng, queues),
        Action::Burst { weapon, count, radius } => {
            for _ in 0..count {
                let Some(at) = world.corpses.take_near(at, radius) else { break };
                blast(ctx, &query, world, row, weapon, at, is_echo, rng, queues);
            }
        }
        Action::Raise { kind, count, radius } => {
            for _ in 0..count.min(queues.spawn_room(actors.len())) {
                let Some(at) = corpses.take_near(at, radius) else { break };
                // As from a buff, since it too appears away from its maker, and must find its own prey.
                let order =
                    spawning::Order { kind, parent: Some(row), cause: Cause::Buff(at), at, spawner: None, route: None };
                queues.spawns.extend(order.next(ctx, actors, rng));
                queues.events.push(Event::Raise { kind, at });
            }
        }
        Action::Volley(weapon) => {
            let heading = body.facing[row];
            let shot = Shot { shooter: row, weapon, heading, muzzle: 0.0, target: None, even: true, is_echo };
            let mut firing = FireContext::new(physics, actors, bullets, stats, &mut queues.events);
            shots::fire(ctx, players, shot, rng, &mut firing);
        }
        Action::Charge { speed, seconds } => {
            steering.rush[row] = body.facing[row] * speed;
            steering.rush_until[row] = ctx.clock + ticks(seconds);
            queues.events.push(Event::Dash { who });
            if !is_echo {
                reactions::react(ctx, players, actors, Occasion::Dash, row, queues);
            }
        }
        Action::Die => {
            let cause = DespawnCause::Killed { heading: Vec2::ZERO, pays: false, bowl: None };
            damage::kill(ctx.level, tags, health, row, cause, queues);
        }
        Action::Teleport(tiles) => queues.events.extend(teleport::teleport(ctx, &query, actors, row, tiles)),
        Action::Buff { buff, seconds, radius } => {
            buffing::give(ctx, world, row, buff, seconds);
            if radius > 0.0 {
                buffing::spread(ctx, &query, world, kin, (who.at, radius), (buff, seconds), &mut queues.events);
            }
        }
        Action::Afflict { buff, seconds, radius } => {
            let foes = ctx.level[tags.faction[row]].attacks;
            buffing::spread(ctx, &query, world, foes, (at, radius), (buff, seconds), &mut queues.events);
        }
        _ => debug_assert!(!action.needs_actor()),
    }
}

fn blast(
    ctx: TickContext,
    query: &SpatialQuery,
    world: &mut World,
    row: usize,
    weapon: WeaponId,
    at: Vec2,
    is_echo: bool,
    rng: &mut Rng,
    queues: &mut Queues,
) {
    let Actors { tags, body, effects, .. } = &world.actors;
    let damage = between(rng, ctx.level[weapon].damage) * world.players.boost_of(ctx.level, tags, effects, row).damage;
    world.stats.weapon(Some(weapon)).fired += f64::from(damage);
    let hit = Hit::of_weapon(ctx.level, Attacker { id: tags.id[row], faction: tags.faction[row], weapon }, damage);
    damage::splash(ctx, query, tags, body, weapon, Hit { is_echo, ..hit }, at, Some(row), queues);
}

/// What a warden gives is its own. Anything else is for every warden, though money and lives are paid once.
fn give(ctx: TickContext, world: &mut World, mut gift: Gift, giver: Option<usize>, queues: &mut Queues) {
    let World { actors: Actors { tags, health, .. }, players, economy, .. } = world;
    let only = players.living(tags).find(|&(_, row)| Some(row) == giver).map(|(player, _)| player);
    for player in players.ids().filter(|&player| only.is_none_or(|only| only == player)) {
        gifts::give(ctx, gift, tags, health, &mut players[player], economy);
        queues.events.push(Event::Gift { player, gift });
        (gift.money, gift.lives) = (0, 0);
    }
}
