//! Blows: what armour and resistance leave of them, and what they do to whoever takes them.

use super::actions::queue_deeds;
use super::actors::SLIVER;
use super::boosts::Boosts;
use super::graveyard::{self, Fate, depart};
use super::physics::Caster;
use super::world::{Now, Queues, World};
use super::{ActorId, Actors, Event, Status, effects};
use crate::content::{Components, DamageType, FactionId, Factions, Level, WeaponId};
use glam::Vec2;

#[derive(Clone, Copy)]
pub(super) struct Blow {
    pub victim: usize,
    pub by: ActorId,
    /// `None` for melee.
    pub weapon: Option<WeaponId>,
    pub damage: f32,
    pub damage_type: DamageType,
    pub heading: Vec2,
    /// The faction that it turns a hostile to.
    pub converts: Option<FactionId>,
    /// From a burn: armour does not stop it, and it brings no new effects.
    pub smoulders: bool,
}

impl Blow {
    /// With its victim and heading still to be filled in.
    pub fn of_weapon(level: &Level, weapon: WeaponId, by: ActorId, damage: f32) -> Self {
        let damage_type = level[weapon].damage_type;
        Self {
            victim: 0,
            by,
            weapon: Some(weapon),
            damage,
            damage_type,
            heading: Vec2::ZERO,
            converts: None,
            smoulders: false,
        }
    }
}

/// What an actor would lose to this much damage. Claims and hits both ask here, so they cannot disagree.
#[inline]
pub(super) fn taken(
    now: Now,
    boosts: &Boosts,
    actors: &Actors,
    row: usize,
    damage: f32,
    damage_type: DamageType,
    armor_counts: bool,
) -> f32 {
    let Some(health) = &now.level[actors.kind[row]].health else { return 0.0 };
    let armor = if armor_counts { (health.armor + boosts.of(now.level, actors, row).armor).max(0.0) } else { 0.0 };
    let resisted = health.resist.iter().find(|&&(resists, _)| resists == damage_type).map_or(0.0, |&(_, share)| share);
    let harm = if actors.has[row].contains(Components::CONTROL) { now.difficulty.harm } else { 1.0 };
    (damage - armor).max(0.0) * (1.0 - resisted) * harm
}

pub(super) fn is_steadfast(level: &Level, actors: &Actors, row: usize) -> bool {
    level[actors.kind[row]].health.as_ref().is_some_and(|health| health.steadfast)
}

pub(super) fn can_convert(level: &Level, actors: &Actors, row: usize) -> bool {
    actors.status[row].contains(Status::HOSTILE) && !is_steadfast(level, actors, row)
}

/// Queues a copy of the blow for everyone in its weapon's splash, but for its dealer and whom it hit directly.
pub(super) fn blast(
    now: Now,
    caster: &Caster,
    actors: &Actors,
    blow: Blow,
    at: Vec2,
    spared: Option<usize>,
    queues: &mut Queues,
) {
    let Some(weapon) = blow.weapon else { return };
    let splash = now.level[weapon].splash;
    queues.events.push(Event::Blast { weapon, at });
    caster.each_in_area(Factions::ALL, at, splash + caster.widest(), |victim| {
        let offset = actors.at[victim] - at;
        let caught = offset.length() <= splash + actors.radius[victim] && actors.can_be_hurt(victim);
        if caught
            && Some(victim) != spared
            && actors.id[victim] != blow.by
            && caster.sees(at, actors.at[victim], [spared, Some(victim)])
        {
            queues.blows.push(Blow { victim, heading: offset.normalize_or_zero(), ..blow });
        }
    });
}

pub(super) fn apply(now: Now, world: &mut World, queues: &mut Queues) {
    let mut blows = std::mem::take(&mut queues.blows);
    for blow in blows.drain(..) {
        let (actors, row) = (&world.actors, blow.victim);
        if !actors.has[row].contains(Components::HEALTH) || actors.status[row].contains(Status::DASHING) {
            continue;
        }
        match blow.converts.filter(|&faction| faction != actors.faction[row]) {
            Some(faction) if can_convert(now.level, actors, row) && actors.can_be_hurt(row) => {
                convert(now, world, row, faction, queues)
            }
            _ => wound(now, world, blow, queues),
        }
    }
    queues.blows = blows;
}

fn wound(now: Now, world: &mut World, blow: Blow, queues: &mut Queues) {
    let World { actors, tally, .. } = world;
    let row = blow.victim;
    let taken = taken(now, &world.boosts, actors, row, blow.damage, blow.damage_type, !blow.smoulders);
    let is_alive = actors.can_be_hurt(row);
    let dealt = if is_alive { taken.min(actors.health[row]) } else { 0.0 };
    let shrugged = (blow.damage - taken).max(0.0);
    let figures = tally.weapon(blow.weapon);
    // A round was counted when it was fired.
    figures.fired += if blow.weapon.is_none() { f64::from(blow.damage) } else { 0.0 };
    figures.dealt += f64::from(dealt);
    figures.shrugged += f64::from(shrugged);
    figures.overkill += f64::from(taken - dealt);
    if !is_alive {
        return;
    }

    actors.health[row] -= dealt;
    actors.hurt_at[row] = now.clock;
    world.waves.last_hit_at = now.clock;
    if let Some(wave) = tally.waves.last_mut().filter(|_| actors.has[row].contains(Components::CONTROL)) {
        wave.harm += dealt;
    }
    queues.events.push(Event::Hit { who: actors.who(row), by: blow.by, heading: blow.heading, dealt, shrugged });

    let dies = dealt > 0.0 && actors.health[row] <= SLIVER;
    if let Some(dealer) = world.directory.row(blow.by) {
        actors.dealt[dealer] += dealt;
        let is_foe = now.level[actors.faction[dealer]].attacks.contains(actors.faction[row]);
        actors.kills[dealer] += u32::from(dies && is_foe);
    }
    if dies {
        kill(now.level, actors, row, blow.heading, true, queues);
    } else if let Some(weapon) = blow.weapon.filter(|_| !blow.smoulders) {
        effects::afflict(now, weapon, blow, actors, &mut world.burns);
    }
}

pub(super) fn kill(level: &Level, actors: &mut Actors, row: usize, heading: Vec2, pays: bool, queues: &mut Queues) {
    if depart(actors, row, Fate::Killed { heading, pays }, &mut queues.departures) {
        actors.health[row] = 0.0;
        queue_deeds(row, &level[actors.kind[row]].on_death, &mut queues.deeds);
    }
}

fn convert(now: Now, world: &mut World, row: usize, faction: FactionId, queues: &mut Queues) {
    let stays_hostile = now.level.is_hostile(&now.level[world.actors.kind[row]], faction);
    if !stays_hostile {
        if let Some(wave) = world.actors.member[row].and_then(|member| world.tally.wave(member.wave.get())) {
            wave.converted += 1;
        }
        graveyard::leave_the_fight(world, row);
        world.actors.status[row].remove(Status::HOSTILE);
    }
    let actors = &mut world.actors;
    (actors.faction[row], actors.buff[row]) = (faction, None);
    queues.events.push(Event::Convert { who: actors.who(row) });
}
