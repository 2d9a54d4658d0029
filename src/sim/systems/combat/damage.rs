//! Hits: what armour and resistance leave of them, and what they do to whoever takes them.

use super::effects;
use crate::content::{Components, DamageType, FactionId, Factions, Level};
use crate::sim::context::TickContext;
use crate::sim::events::Event;
use crate::sim::physics::SpatialQuery;
use crate::sim::state::{
    Actors, Ailments, Body, DespawnCause, Effects, Health, Hit, Players, Queues, SLIVER, Stats, Status, Tags, Waves,
    World,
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

/// Queues a copy of the hit for everyone in its weapon's splash, but for its dealer and whom it hit directly.
pub fn splash(
    ctx: TickContext,
    query: &SpatialQuery,
    tags: &Tags,
    body: &Body,
    hit: Hit,
    at: Vec2,
    spared: Option<usize>,
    queues: &mut Queues,
) {
    let Some(weapon) = hit.weapon else { return };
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
        let World { actors, players, ailments, waves, stats, .. } = world;
        let (tags, row) = (&actors.tags, hit.victim);
        if !tags.has(row, Components::HEALTH) || tags.status[row].contains(Status::DASHING) {
            continue;
        }
        let converts = hit.converts && hit.faction != tags.faction[row];
        if converts && can_convert(ctx.level, tags, row) && tags.can_be_hurt(row) {
            convert(ctx, world, row, hit.faction, queues);
        } else {
            wound(ctx, players, actors, ailments, waves, stats, hit, queues);
        }
    }
    queues.hits.clear();
}

fn wound(
    ctx: TickContext,
    players: &Players,
    actors: &mut Actors,
    ailments: &mut Ailments,
    waves: &mut Waves,
    stats: &mut Stats,
    hit: Hit,
    queues: &mut Queues,
) {
    let (Actors { tags, body, health, motion, effects, record, .. }, row) = (actors, hit.victim);
    let taken = taken(ctx, players, tags, effects, row, hit.damage, hit.damage_type, hit.is_burn);
    let is_alive = tags.can_be_hurt(row);
    let dealt = if is_alive { taken.min(health.left(row)) } else { 0.0 };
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

    effects::health::hurt(ctx.edition, health, row, taken);
    health.hurt_at[row] = ctx.clock;
    waves.last_hit_at = ctx.clock;
    if let Some(wave) = stats.waves.last_mut().filter(|_| tags.has(row, Components::CONTROL)) {
        wave.damage_taken += dealt;
    }
    let who = tags.actor_ref(body, row);
    queues.events.push(Event::Hit { who, by: hit.by, heading: hit.heading, dealt, shrugged });

    let dies = dealt > 0.0 && health.left(row) <= SLIVER;
    if let Some(dealer) = tags.row(hit.by) {
        record.dealt[dealer] += dealt;
        let is_foe = ctx.level[tags.faction[dealer]].attacks.contains(tags.faction[row]);
        record.kills[dealer] += u32::from(dies && is_foe);
    }
    if dies {
        kill(ctx.level, tags, health, row, hit.heading, true, queues);
    } else if let Some(weapon) = hit.weapon.filter(|_| !hit.is_burn) {
        effects::inflict(ctx, weapon, hit, tags, motion, effects, ailments, &mut queues.hits);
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
