//! Builds the world before its first tick.

use super::lifecycle::spawn_queued;
use super::players::{boosts, building, carry, control};
use super::waves;
use crate::content::Level;
use crate::sim::context::TickContext;
use crate::sim::ids::PlayerId;
use crate::sim::setup::Setup;
use crate::sim::state::{CarriedGun, Players, Queues, Script, Spawn, WeaponStats, World};
use glam::Vec2;

/// Where the other players' wardens start, from the first's.
const BESIDE: [Vec2; Setup::MAX_PLAYERS as usize - 1] = [Vec2::X, Vec2::NEG_X, Vec2::Y];
const BESIDE_DISTANCE: f32 = 0.8;

pub fn new_world(
    ctx: TickContext,
    setup: &Setup,
    script: Script,
    generations_used: &mut u32,
    queues: &mut Queues,
) -> World {
    let (level, mut world) = (ctx.level, World { script, ..World::default() });
    world.players = Players::new(setup.players);
    world.stats.weapons = vec![WeaponStats::default(); level.weapons.len()];
    world.economy.lives = (libm::round(f64::from(level.lives) * f64::from(ctx.difficulty.lives)) as u32).max(1);
    world.economy.money = level.money;

    let in_force = level.curses().into_iter().filter(|&(rung, _)| rung <= setup.curse);
    world.players.curses = in_force.map(|(_, curse)| curse).collect();
    boosts::sum(level, &mut world);
    queue_placed_actors(level, setup, &mut queues.spawns);
    spawn_queued(ctx, &mut world, generations_used, queues);
    lend_the_levels_guns(level, &mut world);
    control::steps_into_restart_zone(level, &world.actors.tags, &world.actors.body, &mut world.players);

    carry::bring_in(level, &setup.carried, &mut world.players, &mut world.economy);

    let first_wave = level.nearest_wave(setup.wave.unwrap_or(1));
    let has_warden = world.players[PlayerId::FIRST].warden.is_some();
    world.waves = waves::before_wave(ctx, first_wave, has_warden, setup.wave.is_some());
    world.economy.earn(ctx.scale_money(income_before(level, ctx.seed, first_wave)));

    for tower in &setup.towers {
        if let Some(spawn) = building::rebuild(level, &world.actors.tags, &world.actors.body, tower) {
            world.economy.money = world.economy.money.saturating_sub(tower.paid);
            queues.spawns.push(spawn);
            spawn_queued(ctx, &mut world, generations_used, queues);
        }
    }
    boosts::sum(level, &mut world);
    world
}

/// A level places one warden at most. Each further player gets a copy beside it, and each may have chosen another.
fn queue_placed_actors(level: &Level, setup: &Setup, spawns: &mut Vec<Spawn>) {
    spawns.extend(level.place.iter().zip(0..).map(|(placed, index)| Spawn {
        facing: Vec2::from_angle(placed.facing.to_radians()),
        faction: placed.faction,
        strategy: placed.strategy,
        placement: Some(index),
        ..Spawn::new(placed.kind, placed.at)
    }));
    if let Some(&first) = spawns.iter().find(|spawn| level[spawn.kind].control.is_some()) {
        spawns.extend((1..setup.players).zip(BESIDE).map(|(player, side)| Spawn {
            player: PlayerId(player),
            at: level.map.slide(first.at, side * BESIDE_DISTANCE, 0.3),
            ..first
        }));
    }
    for spawn in spawns.iter_mut().filter(|spawn| level[spawn.kind].control.is_some()) {
        let name = setup.wardens.get(spawn.player.index());
        spawn.kind = level.wardens().find(|&kind| Some(&level[kind].name) == name).unwrap_or(spawn.kind);
    }
}

/// A chosen warden's own gun takes the place of the placed one's first, and the night may depend on the others.
fn lend_the_levels_guns(level: &Level, world: &mut World) {
    let Some(placed) = level.place.iter().find_map(|placed| level[placed.kind].control.as_ref()) else { return };
    for player in world.players.iter_mut() {
        for &weapon in placed.weapons.iter().skip(1) {
            if player.guns.iter().all(|gun| gun.weapon != weapon) {
                player.guns.push(CarriedGun::new(level, weapon));
            }
        }
    }
}

/// Every reward and bounty of the waves before this one.
fn income_before(level: &Level, seed: u64, wave: u32) -> f64 {
    // An endless night can be entered at any wave; by this one there is more money than can be spent.
    const WAVES_COUNTED: u32 = 10_000;
    let income = |number: u32| -> f64 {
        let bounties = level.drawn_batches(number, seed).filter(|batch| !level[batch.group].support);
        let bounties = bounties.map(|batch| level.batch_bounty(batch) as f64);
        bounties.sum::<f64>() + f64::from(level.wave_reward(number))
    };
    (1..wave.min(WAVES_COUNTED)).map(income).sum()
}
