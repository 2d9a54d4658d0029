//! Carries out the actions that data lists for spotting, losing, dying and abilities.

use super::damage::{self, Blow};
use super::dice::{Purpose, any_heading, between};
use super::guns::Range;
use super::shots::{self, Shot};
use super::spawning::{self, Birth, Course};
use super::time::ticks;
use super::world::{Now, Queues, World};
use super::{Actors, Event, Physics, Status, effects, minds};
use crate::content::{Action, Components, Factions, KindId};
use fastrand::Rng;
use glam::Vec2;
use std::collections::VecDeque;

/// How far from their parent the spawned appear.
const BROOD_SPREAD: f32 = 0.45;
/// Any more in one tick are left undone.
const MAX_DEEDS: usize = 1_000_000;

pub(super) struct Deed {
    row: usize,
    action: Action,
}

pub(super) fn queue_deeds(row: usize, actions: &[Action], deeds: &mut VecDeque<Deed>) {
    deeds.extend(actions.iter().take(MAX_DEEDS - deeds.len()).map(|&action| Deed { row, action }));
}

/// Each deed's blows land before the next, as a death can set off a blast, and the blast more deaths.
pub(super) fn perform_queued(now: Now, physics: &Physics, world: &mut World, queues: &mut Queues) {
    for _ in 0..MAX_DEEDS {
        let Some(deed) = queues.deeds.pop_front() else { break };
        perform(now, physics, world, deed, queues);
        damage::apply(now, world, queues);
    }
    queues.deeds.clear();
}

fn perform(now: Now, physics: &Physics, world: &mut World, Deed { row, action }: Deed, queues: &mut Queues) {
    let World { actors, directory, boosts, bullets, tally, .. } = world;
    let (who, kin) = (actors.who(row), Factions::only(actors.faction[row]));
    let mut rng = now.dice.roll(Purpose::Action, who.id.life.get() ^ (queues.deeds.len() as u32).rotate_right(8));
    let caster = physics.caster(now.level);
    match action {
        Action::Enable(components) => actors.has[row] |= components & now.level[who.kind].components,
        Action::Disable(components) => actors.has[row] -= components,
        Action::Sound(sound) => queues.events.push(Event::Sound { sound, at: who.at }),
        Action::Call(radius) => caster.each_in_area(kin, who.at, radius, |friend| {
            if actors.has[friend].contains(Components::MIND) && !actors.status[friend].contains(Status::ALERT) {
                minds::send_to_search(now, actors, friend, actors.last_seen[row]);
            }
        }),
        Action::Spawn { kind, count } => {
            let count = count.min(spawning::room(actors.len(), &queues.births));
            queues.births.extend((0..count).map(|_| offspring(now, actors, row, kind, &mut rng)));
        }
        Action::Heal { amount, radius } => {
            effects::heal(actors, row, amount);
            caster.each_in_area(kin, who.at, radius, |friend| {
                if friend != row {
                    effects::heal(actors, friend, amount);
                }
            });
            queues.events.push(Event::Heal { who, radius });
        }
        Action::Blast(weapon) => {
            let damage = between(&mut rng, now.level[weapon].damage) * boosts.of(now.level, actors, row).damage;
            tally.weapon(Some(weapon)).fired += f64::from(damage);
            damage::blast(
                now,
                &caster,
                actors,
                Blow::of_weapon(now.level, weapon, who.id, damage),
                who.at,
                Some(row),
                queues,
            );
        }
        Action::Volley(weapon) => {
            let shot = Shot { shooter: row, weapon, heading: actors.facing[row], muzzle: 0.0, mark: None, even: true };
            let events = &mut queues.events;
            shots::loose(
                now,
                shot,
                &mut rng,
                &mut Range { physics, directory, boosts, actors, bullets, tally, events },
            );
        }
        Action::Charge { speed, seconds } => {
            actors.rush[row] = actors.facing[row] * speed;
            actors.rush_until[row] = now.clock + ticks(seconds);
            queues.events.push(Event::Dash { who });
        }
        Action::Die => damage::kill(now.level, actors, row, Vec2::ZERO, false, queues),
    }
}

/// It inherits its parent's route, direction, progress and wave, and its side if the parent has changed sides.
fn offspring(now: Now, actors: &Actors, parent: usize, kind: KindId, rng: &mut Rng) -> Birth {
    let facing = any_heading(rng);
    let scatter = facing * BROOD_SPREAD * rng.f32();
    let backward = actors.status[parent].contains(Status::BACKWARD);
    let course = actors.route[parent].map(|id| {
        let (route, along) = (&now.level[id].route, actors.along[parent]);
        Course { route: id, along: (along + scatter.dot(route.heading(along))).clamp(0.0, route.length), backward }
    });
    let turned = actors.faction[parent] != now.level[actors.kind[parent]].faction;
    Birth {
        facing,
        faction: turned.then_some(actors.faction[parent]),
        course,
        member: actors.member[parent],
        summoned: true,
        ..Birth::new(kind, now.level.map.slide(actors.at[parent], scatter, 0.1))
    }
}
