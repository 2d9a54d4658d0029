//! Hits: what armour and resistance leave of them, and what they do to whoever takes them.

use super::rounds::added_weapons;
use super::{effects, phases};
use crate::content::{Components, DamageType, FactionId, Factions, Level, Occasion, WeaponId};
use crate::sim::context::TickContext;
use crate::sim::events::Event;
use crate::sim::physics::SpatialQuery;
use crate::sim::state::{
    Actors, Body, DespawnCause, Effects, Health, Hit, Players, Queues, SLIVER, Status, Tags, World,
};
use crate::sim::systems::lifecycle::count_out;
use glam::Vec2;

/// What an actor would lose to this much damage. Claims and hits both ask here, so they cannot disagree.
#[inline]
pub fn taken(
    ctx: TickContext,
    players: &Players,
    tags: &Tags,
    effects: &Effects,
    row: usize,
    damage: f32,
    damage_type: DamageType,
    is_burn: bool,
) -> f32 {
    let Some(health) = &ctx.level[tags.kind[row]].health else { return 0.0 };
    let taken = if is_burn {
        health.burn_damage(damage, damage_type)
    } else {
        health.hit_damage(damage, damage_type, players.boost_of(ctx.level, tags, effects, row).armor)
    };
    let harm = if tags.has(row, Components::CONTROL) { ctx.difficulty.harm } else { 1.0 };
    taken * harm
}

pub fn can_convert(level: &Level, tags: &Tags, row: usize) -> bool {
    tags.status[row].contains(Status::HOSTILE) && !effects::is_steadfast(level, tags, row)
}

/// Queues a copy of the hit for everyone in a weapon's splash, but for its dealer and whom it hit directly.
pub fn splash(
    ctx: TickContext,
    query: &SpatialQuery,
    tags: &Tags,
    body: &Body,
    weapon: WeaponId,
    hit: Hit,
    at: Vec2,
    spared: Option<usize>,
    queues: &mut Queues,
) {
    let splash = ctx.level[weapon].splash;
    queues.events.push(Event::Blast { weapon, at });
    query.each_in_area(Factions::ALL, at, splash + query.widest(), |victim| {
        let offset = body.at[victim] - at;
        let is_caught = offset.length() <= splash + body.radius[victim] && tags.can_be_hurt(victim);
        if is_caught
            && Some(victim) != spared
            && tags.id[victim] != hit.by
            && query.sees(at, body.at[victim], [spared, Some(victim)])
        {
            queues.hits.push(Hit { victim, heading: offset.normalize_or_zero(), ..hit });
        }
    });
}

pub fn apply_hits(ctx: TickContext, world: &mut World, queues: &mut Queues) {
    // A hit can queue another: a burn that is overtaken does the damage that it owes.
    for next in 0.. {
        let Some(&hit) = queues.hits.get(next) else { break };
        let (tags, row) = (&world.actors.tags, hit.victim);
        if !tags.has(row, Components::HEALTH) || tags.status[row].contains(Status::DASHING) {
            continue;
        }
        let converts = hit.converts && hit.faction != tags.faction[row];
        if converts && can_convert(ctx.level, tags, row) && tags.can_be_hurt(row) {
            convert(ctx, world, row, hit.faction, queues);
        } else {
            wound(ctx, world, hit, queues);
        }
    }
    queues.hits.clear();
}

fn wound(ctx: TickContext, world: &mut World, hit: Hit, queues: &mut Queues) {
    let World { actors, players, ailments, timers, waves, stats, .. } = world;
    let (Actors { tags, body, health, motion, effects, record, .. }, row) = (&mut *actors, hit.victim);
    let taken = taken(ctx, players, tags, effects, row, hit.damage, hit.damage_type, hit.is_burn);
    let is_alive = tags.can_be_hurt(row);
    let dealt = if is_alive { taken.min(health.left(row) + health.shield[row]) } else { 0.0 };
    let shrugged = (hit.damage - taken).max(0.0);
    let weapon_stats = stats.weapon(hit.weapon);
    // A bullet was counted when it was fired.
    weapon_stats.fired += if hit.weapon.is_none() { f64::from(hit.damage) } else { 0.0 };
    weapon_stats.dealt += f64::from(dealt);
    weapon_stats.shrugged += f64::from(shrugged);
    weapon_stats.overkill += f64::from(taken - dealt);
    if !is_alive {
        return;
    }

    let absorbed = effects::health::absorb(ctx.level, tags, health, &mut timers.shields, row, taken);
    effects::health::hurt(ctx.edition, health, row, taken - absorbed);
    health.hurt_at[row] = ctx.clock;
    waves.last_hit_at = ctx.clock;
    if let Some(wave) = stats.waves.last_mut().filter(|_| tags.has(row, Components::CONTROL)) {
        wave.damage_taken += dealt;
    }
    let who = tags.actor_ref(body, row);
    queues.events.push(Event::Hit { who, by: hit.by, heading: hit.heading, dealt, shrugged });

    let (dies, dealer) = (dealt > absorbed && health.left(row) <= SLIVER, tags.row(hit.by));
    let foe = dealer.filter(|&dealer| ctx.level[tags.faction[dealer]].attacks.contains(tags.faction[row]));
    if let Some(dealer) = dealer {
        record.dealt[dealer] += dealt;
        record.kills[dealer] += u32::from(dies && foe.is_some());
    }
    if dies {
        kill(ctx.level, tags, health, row, hit.heading, true, queues);
    } else if let Some(weapon) = hit.weapon.filter(|_| !hit.is_burn) {
        for weapon in [weapon].into_iter().chain(added_weapons(ctx.level, players, tags, effects, dealer)) {
            effects::inflict(ctx, weapon, hit, tags, motion, effects, ailments, &mut queues.hits);
        }
    }

    let is_felt = dealt > 0.0 && !hit.is_burn && !hit.is_echo;
    let occasions = [
        (Occasion::Hit, foe.filter(|_| is_felt)),
        (Occasion::Kill, foe.filter(|_| dies)),
        (Occasion::Hurt, (is_felt && !dies).then_some(row)),
    ];
    for (occasion, holder) in occasions {
        holder
            .into_iter()
            .for_each(|holder| effects::buffs::react(ctx, players, actors, occasion, holder, row, queues));
    }
    if !dies {
        phases::pass(ctx, world, row, queues);
    }
}

pub fn kill(
    level: &Level,
    tags: &mut Tags,
    health: &mut Health,
    row: usize,
    heading: Vec2,
    pays: bool,
    queues: &mut Queues,
) {
    if queues.push_despawn(tags, row, DespawnCause::Killed { heading, pays }) {
        health.current[row] = 0.0;
        queues.push_actions(row, &level[tags.kind[row]].on_death);
    }
}

fn convert(ctx: TickContext, world: &mut World, row: usize, faction: FactionId, queues: &mut Queues) {
    let World { actors, ailments, players, waves, counts, stats, .. } = world;
    let Actors { tags, body, health, effects, record, .. } = actors;
    if !ctx.level.is_hostile(&ctx.level[tags.kind[row]], faction) {
        if let Some(wave) = record.wave[row].and_then(|member| stats.wave(member.wave.get())) {
            wave.converted += 1;
        }
        count_out(tags, record, waves, counts, row);
        tags.status[row].remove(Status::HOSTILE);
    }
    (tags.faction[row], effects.buff[row]) = (faction, None);
    if ctx.edition.converts_are_cured() {
        effects::ailments::cure_convert(ctx, tags, row, effects, &mut ailments.burns);
        effects::buffs::update_regen(ctx.level, players, tags, effects, health, row);
    }
    queues.events.push(Event::Convert { who: tags.actor_ref(body, row) });
}
