//! The wave manager: counts down, starts each wave, and knows when it is over.

mod boon_offers;
mod schedule;

pub use schedule::destination;

use super::lifecycle::{despawn_queued, raising, spawn_queued};
use crate::content::{Delay, Level};
use crate::sim::context::TickContext;
use crate::sim::events::Event;

use crate::sim::state::{
    Actors, BatchProgress, DespawnCause, Economy, Players, Queues, Status, WavePhase, WaveStats, Waves, World,
};
use crate::sim::time::{DT, Tick, ticks};

pub fn advance(ctx: TickContext, world: &mut World, generations_used: &mut u32, queues: &mut Queues) {
    let (World { actors, waves, script, stats, .. }, has_triggers) = (&mut *world, !ctx.level.triggers.is_empty());
    let starts = matches!(waves.phase, WavePhase::Countdown(start) if start <= ctx.clock);
    if starts {
        waves.phase = WavePhase::Fighting;
        (waves.began_at, waves.last_hit_at) = (ctx.clock, ctx.clock);
        waves.batches = schedule::plan(ctx.level, ctx.seed, waves.number);
        stats.waves.push(WaveStats { number: waves.number, ..WaveStats::default() });
        queues.events.push(Event::WaveStart(waves.number));
    }
    let (WavePhase::Fighting, Some(wave_stats)) = (waves.phase, stats.waves.last_mut()) else { return };
    schedule::release_waiting_groups(ctx, &mut waves.batches);
    wave_stats.ticks = ctx.clock - waves.began_at;
    let is_time_up = waves.ends_at(ctx.level).map(|end| ctx.clock >= end);
    wave_stats.over = is_time_up.unwrap_or_else(|| waves.main_batches(ctx.level).all(BatchProgress::cleared));
    if has_triggers {
        let is_news = |it: &&mut BatchProgress| !it.is_reported && (it.cleared() || is_time_up == Some(true));
        for progress in waves.batches.iter_mut().filter(is_news) {
            progress.is_reported = true;
            queues.cleared_groups.push(progress.batch.group);
        }
    }
    if wave_stats.over {
        if is_time_up.is_some() {
            sink_the_rest(ctx, world, queues);
        }
        raising::raise_all(&world.actors.tags, &world.players, &mut queues.spawns);
        spawn_queued(ctx, world, generations_used, queues);
        end_wave(ctx, &world.actors, &mut world.waves, &mut world.players, &mut world.economy, queues);
    } else if !(starts && has_triggers) {
        // The first spawns wait a tick for the triggers, which may open the gates that decide their route.
        schedule::queue_due(ctx, actors.len(), &script.gates, waves, queues);
        spawn_queued(ctx, world, generations_used, queues);
    }
}

/// The hostiles of a wave whose time is up. Its hostages and allies stay.
fn sink_the_rest(ctx: TickContext, world: &mut World, queues: &mut Queues) {
    let (Actors { tags, record, .. }, number) = (&mut world.actors, world.waves.number);
    for row in (0..tags.len()).filter(|&row| record.wave[row].is_some_and(|member| member.wave.get() == number)) {
        if tags.status[row].contains(Status::HOSTILE) {
            queues.push_despawn(tags, row, DespawnCause::Sunk);
        }
    }
    despawn_queued(ctx, world, queues);
}

/// The wait for a wave, or the end if there is no such wave. `hold` waits for the call, whatever its delay.
pub fn before_wave(ctx: TickContext, number: u32, has_warden: bool, hold: bool) -> Waves {
    if !ctx.level.has_wave(number) {
        return Waves { number: number - 1, ..Waves::default() };
    }
    let phase = match ctx.level.wave_delay(number) {
        Delay::Seconds(seconds) if !(hold && has_warden) => WavePhase::Countdown(ctx.clock + ticks(seconds)),
        _ if has_warden => WavePhase::AwaitingCall,
        _ => WavePhase::Countdown(ctx.clock),
    };
    Waves { number, phase, last_hit_at: ctx.clock, ..Waves::default() }
}

/// Money for calling the next wave now.
pub fn early_bonus(level: &Level, waves: &Waves, clock: Tick) -> u32 {
    match waves.phase {
        WavePhase::Countdown(start) => (start.saturating_sub(clock) as f32 * DT * level.rules.early_bonus) as u32,
        _ => 0,
    }
}

/// Skips the rest of the delay, for a bonus.
pub fn call(ctx: TickContext, waves: &mut Waves, economy: &mut Economy) {
    economy.earn(early_bonus(ctx.level, waves, ctx.clock));
    if matches!(waves.phase, WavePhase::Countdown(_) | WavePhase::AwaitingCall) {
        waves.phase = WavePhase::Countdown(ctx.clock);
    }
}

fn end_wave(
    ctx: TickContext,
    actors: &Actors,
    waves: &mut Waves,
    players: &mut Players,
    economy: &mut Economy,
    queues: &mut Queues,
) {
    let (level, number, tags) = (ctx.level, waves.number, &actors.tags);
    queues.events.push(Event::WaveEnd(number));
    economy.earn(ctx.scale_money(level.wave_reward(number).into()));
    *waves = before_wave(ctx, number.saturating_add(1), players.living(tags).next().is_some(), false);
    queues.wants_checkpoint = waves.phase != WavePhase::Done;
    if waves.phase != WavePhase::Done && number.checked_rem(level.rules.boon_every) == Some(0) {
        for id in players.ids() {
            if let Some(row) = players[id].row(tags) {
                players[id].boon_offer = boon_offers::draw(ctx, players, id, actors, row);
            }
        }
    }
}
