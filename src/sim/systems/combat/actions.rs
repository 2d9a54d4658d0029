//! Carries out the actions that data lists for spotting, losing, dying and abilities.
//! An action can reach anywhere, so this system is lent the whole world.

use super::shots::{self, FireContext, Shot};
use super::{damage, heal};
use crate::content::{Action, Components, Factions, KindId};
use crate::sim::context::TickContext;
use crate::sim::events::Event;
use crate::sim::physics::Physics;
use crate::sim::rng::{Purpose, between, random_heading};
use crate::sim::state::{
    Actors, Attacker, Hit, MAX_ACTIONS, QueuedAction, Queues, RouteStart, Scaling, Spawn, Status, World,
};
use crate::sim::systems::ai::send_to_search;
use crate::sim::time::ticks;
use fastrand::Rng;
use glam::Vec2;

/// How far from their parent the spawned appear.
const SPAWN_SPREAD: f32 = 0.45;

/// Each action's hits land before the next action, as a death can set off a blast, and the blast more deaths.
pub fn apply_damage(ctx: TickContext, physics: Physics, world: &mut World, queues: &mut Queues) {
    damage::apply_hits(ctx, world, queues);
    for _ in 0..MAX_ACTIONS {
        let Some(action) = queues.actions.pop_front() else { break };
        perform(ctx, physics, world, action, queues);
        damage::apply_hits(ctx, world, queues);
    }
    queues.actions.clear();
}

fn perform(ctx: TickContext, physics: Physics, world: &mut World, queued: QueuedAction, queues: &mut Queues) {
    let (QueuedAction { row, action }, World { actors, players, bullets, stats, .. }) = (queued, world);
    let Actors { tags, body, health, steering, mind, effects, .. } = actors;
    let (who, kin) = (tags.actor_ref(body, row), Factions::only(tags.faction[row]));
    let subject = who.id.generation.get() ^ (queues.actions.len() as u32).rotate_right(8);
    let (mut rng, query) = (ctx.rng.stream(Purpose::Action, subject), physics.query());
    match action {
        Action::Enable(components) => tags.components[row] |= components & ctx.level[who.kind].components,
        Action::Disable(components) => tags.components[row] -= components,
        Action::Sound(sound) => queues.events.push(Event::Sound { sound, at: who.at }),
        Action::Call(radius) => query.each_in_area(kin, who.at, radius, |friend| {
            if tags.has(friend, Components::MIND) && !tags.status[friend].contains(Status::ALERT) {
                send_to_search(ctx, tags, body, steering, mind, friend, mind.last_seen[row]);
            }
        }),
        Action::Spawn { kind, count } => {
            let count = count.min(queues.spawn_room(actors.len()));
            queues.spawns.extend((0..count).map(|_| offspring(ctx, actors, row, kind, &mut rng)));
        }
        Action::Heal { amount, radius } => {
            heal(ctx.edition, tags, health, row, amount);
            query.each_in_area(kin, who.at, radius, |friend| {
                if friend != row {
                    heal(ctx.edition, tags, health, friend, amount);
                }
            });
            queues.events.push(Event::Heal { who, radius });
        }
        Action::Blast(weapon) => {
            let boost = players.boost_of(ctx.level, tags, effects, row);
            let damage = between(&mut rng, ctx.level[weapon].damage) * boost.damage;
            stats.weapon(Some(weapon)).fired += f64::from(damage);
            let hit = Hit::of_weapon(ctx.level, Attacker { id: who.id, faction: tags.faction[row], weapon }, damage);
            damage::splash(ctx, &query, tags, body, hit, who.at, Some(row), queues);
        }
        Action::Volley(weapon) => {
            let shot = Shot { shooter: row, weapon, heading: body.facing[row], muzzle: 0.0, target: None, even: true };
            let mut firing = FireContext::new(physics, actors, bullets, stats, &mut queues.events);
            shots::fire(ctx, players, shot, &mut rng, &mut firing);
        }
        Action::Charge { speed, seconds } => {
            steering.rush[row] = body.facing[row] * speed;
            steering.rush_until[row] = ctx.clock + ticks(seconds);
            queues.events.push(Event::Dash { who });
        }
        Action::Die => damage::kill(ctx.level, tags, health, row, Vec2::ZERO, false, queues),
    }
}

/// It inherits its parent's route, direction, progress, wave and scaling, and its side if the parent has changed sides.
fn offspring(ctx: TickContext, actors: &Actors, parent: usize, kind: KindId, rng: &mut Rng) -> Spawn {
    let Actors { tags, body, steering, motion, record, .. } = actors;
    let facing = random_heading(rng);
    let scatter = facing * SPAWN_SPREAD * rng.f32();
    let backward = tags.status[parent].contains(Status::BACKWARD);
    let route = steering.route[parent].map(|id| {
        let (route, along) = (&ctx.level[id].route, motion.along[parent]);
        RouteStart { route: id, along: (along + scatter.dot(route.heading(along))).clamp(0.0, route.length), backward }
    });
    let has_turned = tags.faction[parent] != ctx.level[tags.kind[parent]].faction;
    Spawn {
        facing,
        faction: has_turned.then_some(tags.faction[parent]),
        route,
        wave: record.wave[parent],
        scaling: if ctx.edition.offspring_inherit_scaling() { record.scaling[parent] } else { Scaling::NONE },
        summoned: true,
        ..Spawn::new(kind, ctx.level.map.slide(body.at[parent], scatter, 0.1))
    }
}
