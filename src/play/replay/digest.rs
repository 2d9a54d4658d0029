//! What a replay is verified by: two summaries of what can be seen. Replays store them, so both are frozen.
//!
//! Each adds its rows up, so their order does not matter, and names every value that it reads, so neither does the
//! layout of the tables. Timers, minds and other hidden state are left out: a later build may keep those as it likes.

use glam::Vec2;

use crate::sim::{Outcome, Sim, World, mix, point_bits};

/// One byte, cheap enough to take after every step.
pub fn fingerprint(world: &World) -> u8 {
    let World { actors, bullets, corpses, pickups, economy, .. } = world;
    // Plain sums, which the compiler takes four numbers at a time.
    let numbers = |column: &[f32]| column.iter().fold(0, |sum: u32, number| sum.wrapping_add(number.to_bits()));
    let points = |column: &[Vec2]| {
        let [x, y] = column
            .iter()
            .fold([0_u32; 2], |[x, y], it| [x.wrapping_add(it.x.to_bits()), y.wrapping_add(it.y.to_bits())]);
        stir(x, y)
    };
    let parts = [
        points(&actors.body.at),
        points(&actors.body.facing),
        actors.health.current.iter().fold(0, |sum: u32, &health| sum.wrapping_add((health as f32).to_bits())),
        points(&bullets.at),
        numbers(&bullets.damage),
        stir(corpses.sums().places[0], corpses.sums().places[1]),
        points(&pickups.at),
        economy.money,
        economy.lives,
        world.waves.number,
    ];
    stir(parts.into_iter().fold(0, stir), 0).to_be_bytes()[0]
}

fn stir(so_far: u32, part: u32) -> u32 {
    (so_far.rotate_left(15) ^ part).wrapping_mul(0x9e37_79b1)
}

/// Sixty-four bits. Each row is mixed before it is added, so two actors cannot trade their health unseen.
pub fn digest(sim: &Sim) -> u64 {
    let World { actors, bullets, corpses, pickups, players, economy, waves, outcome, .. } = sim.world();
    let (tags, body) = (&actors.tags, &actors.body);
    let actor = |row: usize| {
        let (id, health) = (tags.id[row].generation.get().into(), number(actors.health.left(row)));
        let (kind, faction) = (tags.kind[row].0.into(), tags.faction[row].0.into());
        mix([id, kind, faction, point_bits(body.at[row]), point_bits(body.facing[row]), health])
    };
    let bullet =
        |row: usize| mix([point_bits(bullets.at[row]), point_bits(bullets.heading[row]), number(bullets.damage[row])]);
    let each_player = players.iter().map(|player| {
        let guns = player.guns.iter().map(|gun| mix([gun.weapon.0.into(), gun.ammo.map_or(u64::MAX, u64::from)]));
        mix([mix(guns), player.selected_gun as u64, mix(player.boons.iter().map(|boon| boon.0.into()))])
    });
    let outcome = match outcome {
        None => 0,
        Some(Outcome::Won) => 1,
        Some(Outcome::Lost(_)) => 2,
    };
    mix([
        sum(actors.len(), actor),
        sum(bullets.len(), bullet),
        corpses.sums().rows,
        sum(pickups.len(), |row| mix([pickups.kind[row].0.into(), point_bits(pickups.at[row])])),
        mix(each_player),
        economy.money.into(),
        economy.lives.into(),
        waves.number.into(),
        sim.ticks().into(),
        outcome,
    ])
}

fn sum(rows: usize, of_row: impl Fn(usize) -> u64) -> u64 {
    (0..rows).map(of_row).fold(0, u64::wrapping_add)
}

fn number(value: f32) -> u64 {
    value.to_bits().into()
}
