//! Spawns each group of a wave on its schedule.

use crate::content::{Batch, End, Group, Level, RouteId, WaitFor};
use crate::sim::context::TickContext;
use crate::sim::rng::{Purpose, random_heading};
use crate::sim::state::{BatchProgress, GateState, Queues, RouteStart, Scaling, Spawn, WaveMember, Waves};
use crate::sim::systems::geometry::spawn_point;
use crate::sim::time::TICKS_PER_SECOND;
use fastrand::Rng;
use glam::Vec2;
use std::num::NonZeroU32;

/// The batches of a wave, with none of them begun.
pub fn plan(level: &Level, seed: u64, wave: u32) -> Vec<BatchProgress> {
    let mut place_of_group = vec![None; level.groups.len()];
    for (place, batch) in level.drawn_batches(wave, seed).enumerate() {
        level[batch.group].choice.groups().for_each(|group| place_of_group[group.index()] = Some(place));
    }
    let progress = |batch: Batch| {
        let awaited = level[batch.group].wait_for.and_then(|wait| place_of_group[wait.group().index()]);
        BatchProgress { batch, awaited, next_at: None, spawned: 0, alive: 0, hostile: 0, is_reported: false }
    };
    level.drawn_batches(wave, seed).map(progress).collect()
}

pub fn release_waiting_groups(ctx: TickContext, batches: &mut [BatchProgress]) {
    for index in 0..batches.len() {
        let BatchProgress { batch, awaited, next_at: None, .. } = batches[index] else { continue };
        let group = &ctx.level[batch.group];
        let is_free = match (group.wait_for, awaited) {
            (Some(WaitFor::Spawned(_)), Some(other)) => batches[other].all_spawned(),
            (Some(WaitFor::Cleared(_)), Some(other)) => batches[other].cleared(),
            _ => true,
        };
        if is_free {
            batches[index].next_at = Some(f64::from(ctx.clock) + in_ticks(group.after));
        }
    }
}

pub fn queue_due(ctx: TickContext, alive: usize, gates: &[GateState], waves: &mut Waves, queues: &mut Queues) {
    let Some(wave) = NonZeroU32::new(waves.number) else { return };
    for (progress, batch) in waves.batches.iter_mut().zip(0..=u16::MAX) {
        let member = WaveMember { wave, group: progress.batch.group, batch };
        let due = take_due(ctx, progress, queues.spawn_room(alive));
        if due > 0 {
            let (mut rng, start_at) =
                (ctx.rng.stream(Purpose::Scatter, batch.into()), route_starts(ctx, gates, &ctx.level[member.group]));
            let spawns = (0..due).map(|_| new_spawn(ctx.level, progress.batch, member, &mut rng));
            queues.spawns.extend(spawns.map(|spawn| Spawn { route: start_at(spawn.at), ..spawn }));
        }
    }
}

fn in_ticks(seconds: f32) -> f64 {
    f64::from(seconds) * f64::from(TICKS_PER_SECOND)
}

/// How many of a group spawn in this tick.
fn take_due(ctx: TickContext, progress: &mut BatchProgress, room: u32) -> u32 {
    let group = &ctx.level[progress.batch.group];
    // Half a tick's grace rounds each spawn to its nearest tick.
    let clock = f64::from(ctx.clock) + 0.5;
    let Some(next_at) = progress.next_at.as_mut().filter(|next_at| **next_at <= clock) else { return 0 };
    let under_cap = group.max_alive.map_or(u32::MAX, |cap| cap.saturating_sub(progress.alive));
    let allowed = (progress.batch.count - progress.spawned).min(under_cap).min(room);
    let every = in_ticks(group.every);
    let bursts = if every > 0.0 { (((clock - *next_at) / every) as u32).saturating_add(1) } else { u32::MAX };
    let wanted = bursts.saturating_mul(group.burst);
    let due = wanted.min(allowed);
    if due == wanted {
        *next_at += every * f64::from(bursts);
    } else {
        // A group that was held back does not catch up in a rush.
        *next_at = clock + if due == 0 { 0.5 } else { every - 0.5 };
    }
    progress.spawned += due;
    due
}

/// The first of a group's routes with no shut gate on it or, if each has one, the first of all.
pub fn destination(level: &Level, gates: &[GateState], group: &Group) -> Option<(RouteId, End)> {
    let is_open = |&&id: &&RouteId| level[id].crossings.iter().all(|crossing| gates[crossing.gate.index()].is_open);
    let open = group.routes.iter().find(|id| level[group.kind].flies || is_open(id));
    Some(level.destination(group, *open.or(group.routes.first())?))
}

/// Says where one of a group joins its route, having spawned at a place.
fn route_starts(ctx: TickContext, gates: &[GateState], group: &Group) -> impl Fn(Vec2) -> Option<RouteStart> {
    let (level, destination) = (ctx.level, destination(ctx.level, gates, group));
    let pass = destination.filter(|_| ctx.edition.runners_join_their_spawners_pass());
    let pass = pass.map(|(route, end)| level.spawners_pass(group, route, end));
    move |at| {
        let (route, end) = destination?;
        let along = match pass {
            Some(pass) => level.join_by_pass(group, route, end, pass, at),
            None => level.join_along(group.toward, route, at),
        };
        Some(RouteStart { route, along, backward: end == End::Start })
    }
}

fn new_spawn(level: &Level, batch: Batch, member: WaveMember, rng: &mut Rng) -> Spawn {
    let group = &level[batch.group];
    let at = spawn_point(&level[group.from], rng);
    Spawn {
        facing: random_heading(rng),
        faction: group.faction,
        wave: Some(member),
        scaling: Scaling { health: batch.health_scale, speed: group.speed_scale },
        ..Spawn::new(group.kind, at)
    }
}
