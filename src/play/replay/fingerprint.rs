//! One byte for what can be seen of the world. Unlike a checksum, it is cheap enough to take after every step.

use glam::Vec2;

use crate::sim::World;

pub fn fingerprint(world: &World) -> u8 {
    let World { actors, bullets, corpses, pickups, purse, .. } = world;
    // Plain sums, which the compiler takes four numbers at a time.
    let numbers = |column: &[f32]| column.iter().fold(0, |sum: u32, number| sum.wrapping_add(number.to_bits()));
    let points = |column: &[Vec2]| {
        let [x, y] = column
            .iter()
            .fold([0_u32; 2], |[x, y], it| [x.wrapping_add(it.x.to_bits()), y.wrapping_add(it.y.to_bits())]);
        stir(x, y)
    };
    let parts = [
        points(&actors.at),
        points(&actors.facing),
        numbers(&actors.health),
        points(&bullets.at),
        numbers(&bullets.damage),
        points(&corpses.at),
        points(&pickups.at),
        purse.money,
        purse.lives,
        world.waves.number,
    ];
    stir(parts.into_iter().fold(0, stir), 0).to_be_bytes()[0]
}

fn stir(so_far: u32, part: u32) -> u32 {
    (so_far.rotate_left(15) ^ part).wrapping_mul(0x9e37_79b1)
}
