//! The wave manager: counts down, starts each wave, and knows when it is over.

mod schedule;

use super::lifecycle::spawn_queued;
use crate::content::{BuffId, Delay, Holder, Level};
use crate::sim::context::TickContext;
use crate::sim::events::Event;
use crate::sim::rng::Purpose;
use crate::sim::state::{BatchProgress, Economy, Players, Queues, Tags, WavePhase, WaveStats, Waves, World};
use crate::sim::time::{DT, Tick, ticks};

pub fn advance(ctx: TickContext, world: &mut World, generations_used: &mut u32, queues: &mut Queues) {
    let World { actors, players, waves, economy, stats, .. } = world;
    if matches!(waves.phase, WavePhase::Countdown(start) if start <= ctx.clock) {
        waves.phase = WavePhase::Fighting;
        (waves.began_at, waves.last_hit_at) = (ctx.clock, ctx.clock);
        waves.batches = schedule::plan(ctx.level, waves.number);
        stats.waves.push(WaveStats { number: waves.number, ..WaveStats::default() });
        queues.events.push(Event::WaveStart(waves.number));
    }
    let (WavePhase::Fighting, Some(wave_stats)) = (waves.phase, stats.waves.last_mut()) else { return };
    schedule::release_waiting_groups(ctx, &mut waves.batches);
    wave_stats.ticks = ctx.clock - waves.began_at;
    wave_stats.over = waves.main_batches(ctx.level).all(BatchProgress::cleared);
    if wave_stats.over {
        end_wave(ctx, &actors.tags, waves, players, economy, queues);
    } else {
        schedule::queue_due(ctx, actors.len(), waves, queues);
        spawn_queued(ctx, world, generations_used, queues);
    }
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
    tags: &Tags,
    waves: &mut Waves,
    players: &mut Players,
    economy: &mut Economy,
    queues: &mut Queues,
) {
    let (level, number) = (ctx.level, waves.number);
    queues.events.push(Event::WaveEnd(number));
    economy.earn(ctx.scale_money(level.wave_reward(number).into()));
    *waves = before_wave(ctx, number.saturating_add(1), players.living(tags).next().is_some(), false);
    queues.wants_checkpoint = waves.phase != WavePhase::Done;
    if waves.phase != WavePhase::Done && number.checked_rem(level.rules.boon_every) == Some(0) {
        for id in players.ids() {
            if players[id].row(tags).is_some() {
                players[id].boon_offer = draw_boons(ctx, id.0.into());
            }
        }
    }
}

fn draw_boons(ctx: TickContext, player: u32) -> Vec<BuffId> {
    let (level, mut rng) = (ctx.level, ctx.rng.stream(Purpose::Boon, player));
    let helps =
        |buff: &BuffId| !level.towers.is_empty() || level[*buff].boon.is_none_or(|boon| boon.holder == Holder::Warden);
    let mut pool: Vec<BuffId> = level.boons.iter().copied().filter(helps).collect();
    let draws = pool.len().min(level.rules.boon_choices.into());
    (0..draws).map(|_| pool.swap_remove(rng.u32(..pool.len() as u32) as usize)).collect()
}
