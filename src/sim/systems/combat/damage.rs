//! Hits: what armour and resistance leave of them, and what they do to whoever takes them.

use super::{bowling, effects, knacks, phases, reactions};
use crate::content::{Components, DamageType, FactionId, Factions, Level, Occasion, Plights, WeaponId};
use crate::cpu::{AHEAD, prefetch_row};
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
    let boost = players.boost_of(ctx.level, tags, effects, row);
    let taken = if is_burn {
        health.burn_damage(damage, damage_type)
    } else {
        health.hit_damage(damage, damage_type, boost.armor)
    };
    let harm = if tags.has(row, Components::CONTROL) { ctx.difficulty.harm } else { 1.0 };
    taken * harm * boost.harm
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
    let among = if ctx.level[weapon].foes_only { ctx.level[hit.faction].attacks } else { Factions::ALL };
    queues.events.push(Event::Blast { weapon, at });
    query.each_in_area(among, at, splash + query.widest(), |victim| {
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

pub fn apply_hits(ctx: TickContext, query: &SpatialQuery, world: &mut World, queues: &mut Queues) {
    // A hit can queue another: a burn that is overtaken does the damage that it owes.
    for next in 0.. {
        let Some(&hit) = queues.hits.get(next) else { break };
        queues.hits.get(next + AHEAD).into_iter().for_each(|later| prefetch_parties(&world.actors, later));
        let (tags, row) = (&world.actors.tags, hit.victim);
        if !tags.has(row, Components::HEALTH) || tags.status[row].contains(Status::DASHING) {
            continue;
        }
        let converts = hit.converts && hit.faction != tags.faction[row];
        if converts && can_convert(ctx.level, tags, row) && tags.can_be_hurt(row) {
            convert(ctx, world, row, hit.faction, queues);
        } else {
            wound(ctx, query, world, hit, queues);
        }
    }
    queues.hits.clear();
}

#[inline]
fn prefetch_parties(Actors { tags, body, health, effects, record, .. }: &Actors, hit: &Hit) {
    tags.prefetch(hit.victim);
    prefetch_row!(hit.victim => body.at, effects.buff, record.born_as);
    prefetch_row!(hit.victim => health.current, health.max, health.shield, health.hurt_at);
    if let Some(dealer) = tags.row(hit.by) {
        prefetch_row!(dealer => tags.faction, tags.kind, tags.components, effects.buff, record.dealt, record.kills);
    }
}

fn wound(ctx: TickContext, query: &SpatialQuery, world: &mut World, mut hit: Hit, queues: &mut Queues) {
    let World { actors, players, ailments, timers, waves, stats, .. } = world;
    let (Actors { tags, body, health, motion, effects, record, .. }, row) = (&mut *actors, hit.victim);
    let dealer = tags.row(hit.by);
    let foe = dealer.filter(|&dealer| ctx.level[tags.faction[dealer]].attacks.contains(tags.faction[row]));
    let buffs = dealer.and_then(|dealer| players.acting_buffs(ctx.level, tags, effects, dealer));
    let plights = buffs.as_ref().map_or(Plights::empty(), |_| knacks::plights(ctx.clock, health, effects, row));
    let is_direct = !hit.is_burn && !hit.is_echo;
    if let Some(buffs) = buffs.clone().filter(|_| is_direct && foe.is_some()) {
        hit.damage *= knacks::bonus(buffs, plights);
    }

    let player = players.friend_with(hit.by);
    let is_friendly_fire = player.is_some() && tags.has(row, Components::CONTROL) && tags.id[row] != hit.by;
    let share = if is_friendly_fire { ctx.level.rules.coop.friendly_fire } else { 1.0 };
    let stray_cap = dealer.filter(|_| foe.is_none()).and_then(|dealer| tower_cap(ctx.level, tags, dealer, row));
    let taken = taken(ctx, players, tags, effects, row, hit.damage, hit.damage_type, hit.is_burn) * share;
    let taken = stray_cap.map_or(taken, |cap| taken.min(cap));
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
    queues.events.push(Event::Hit { who, by: hit.by, weapon: hit.weapon, heading: hit.heading, dealt, shrugged });
    let dies = dealt > absorbed && health.left(row) <= SLIVER;
    if let Some(dealer) = dealer {
        record.dealt[dealer] += dealt;
        record.kills[dealer] += u32::from(dies && foe.is_some());
    }

    if dies {
        let killer = foe.zip(buffs.clone()).filter(|_| !hit.is_burn);
        let bowl = killer.clone().and_then(|(killer, buffs)| {
            bowling::bowl_of(ctx.level, buffs, hit, players.boost_of(ctx.level, tags, effects, killer).damage)
        });
        kill(ctx.level, tags, health, row, DespawnCause::Killed { heading: hit.heading, pays: true, bowl }, queues);
        let leap = |(_, buffs)| knacks::carry_overkill(ctx, query, tags, body, buffs, hit, taken - dealt, queues);
        stats.weapon(hit.weapon).overkill -= killer.and_then(leap).map_or(0.0, f64::from);
    } else if let Some(weapon) = hit.weapon.filter(|_| !hit.is_burn && stray_cap.is_none() && !is_friendly_fire) {
        for weapon in [weapon].into_iter().chain(buffs.clone().into_iter().flatten().filter_map(|buff| buff.adds)) {
            effects::inflict(ctx, weapon, hit, tags, motion, effects, ailments, &mut queues.hits);
        }
    }

    let is_felt = dealt > 0.0 && is_direct;
    if let Some((foe, buffs)) = foe.zip(buffs) {
        let buffs = buffs.filter(|buff| plights.contains(buff.knacks.against));
        for occasion in [is_felt.then_some(Occasion::Hit), dies.then_some(Occasion::Kill)].into_iter().flatten() {
            reactions::react_with(ctx, actors, buffs.clone(), occasion, foe, row, queues);
        }
    }
    if dies || is_felt {
        reactions::react(ctx, players, actors, if dies { Occasion::Death } else { Occasion::Hurt }, row, queues);
    }
    if let Some(tally) = player.map(|player| &mut players[player].tally) {
        let is_friend = ctx.level[hit.faction].protects.contains(actors.tags.faction[row]) && who.id != hit.by;
        tally.kills += u32::from(dies && foe.is_some());
        tally.harm_to_friends += if is_friend { dealt } else { 0.0 };
    }
    if !dies {
        phases::pass(ctx, world, row, queues);
    }
}

fn tower_cap(level: &Level, tags: &Tags, dealer: usize, victim: usize) -> Option<f32> {
    level[tags.kind[victim]].health.as_ref()?.tower_cap.filter(|_| tags.is_tower(level, dealer))
}

pub fn kill(level: &Level, tags: &mut Tags, health: &mut Health, row: usize, cause: DespawnCause, queues: &mut Queues) {
    if queues.push_despawn(tags, row, cause) {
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
