//! The world before its first tick.

use super::spawning::{self, Birth};
use super::waves::Waves;
use super::world::{Now, Queues, World};
use super::{Setup, WeaponTally, building, warden};
use crate::content::Level;
use glam::Vec2;

pub(super) fn set_the_scene(now: Now, setup: &Setup, world: &mut World, lives_begun: &mut u32, queues: &mut Queues) {
    let level = now.level;
    world.tally.weapons = vec![WeaponTally::default(); level.weapons.len()];
    world.purse.lives = (libm::round(f64::from(level.lives) * f64::from(now.difficulty.lives)) as u32).max(1);
    world.purse.money = level.money;

    queues.births.extend(level.place.iter().zip(0..).map(|(placed, index)| Birth {
        facing: Vec2::from_angle(placed.facing.to_radians()),
        faction: placed.faction,
        strategy: placed.strategy,
        placement: Some(index),
        ..Birth::new(placed.kind, placed.at)
    }));
    spawning::spawn_queued(now, world, lives_begun, queues);
    warden::steps_into_restart_zone(level, world);

    let first_wave = setup.wave.unwrap_or(1).clamp(1, level.wave_count.unwrap_or(u32::MAX).max(1));
    world.waves = Waves::before(now, first_wave, world.warden.is_some(), setup.wave.is_some());
    world.purse.earn(now.pay(takings_before(level, first_wave)));

    for tower in &setup.towers {
        if let Some(birth) = building::rebuild(level, &world.actors, tower) {
            world.purse.money = world.purse.money.saturating_sub(tower.paid);
            queues.births.push(birth);
            spawning::spawn_queued(now, world, lives_begun, queues);
        }
    }
}

/// Every reward and bounty of the waves before this one.
fn takings_before(level: &Level, wave: u32) -> f64 {
    // An endless night can be entered at any wave; by this one there is more money than can be spent.
    const WAVES_COUNTED: u32 = 10_000;
    let takings = |number: u32| -> f64 {
        let bounties = level.batches(number).filter(|batch| !level[batch.group].support);
        let bounties = bounties.map(|batch| f64::from(batch.count) * f64::from(level[level[batch.group].kind].bounty));
        bounties.sum::<f64>() + level.wave(number).map_or(0.0, |wave| wave.reward.into())
    };
    (1..wave.min(WAVES_COUNTED)).map(takings).sum()
}
