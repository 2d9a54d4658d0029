//! The profiler's extra enemies. They come by a command like any other, so a replay of a stress test shows it again.

use super::dice::{Purpose, any_heading};
use super::spawning::{self, Birth};
use super::world::{Now, World};
use crate::content::{Components, KindId, Level};
use glam::{IVec2, Vec2};

/// All that an extra keeps, so that thousands of them do not end the night that is being measured.
pub(super) const HARMLESS: Components =
    Components::HEALTH.union(Components::BODY).union(Components::MOVE).union(Components::CORPSE);
/// Tiles tried for each, before a map is taken to have no floor to speak of.
const TRIES: usize = 32;

pub(super) fn add_enemies(now: Now, world: &mut World, count: u16, births: &mut Vec<Birth>) {
    let Some(kind) = commonest_enemy(now.level) else { return };
    let (map, mut rng) = (&now.level.map, now.dice.roll(Purpose::Stress, 0));
    let warden = world.warden_row().map(|row| world.actors.at[row]);
    let count = u32::from(count).min(spawning::room(world.actors.len(), births)) as usize;
    let tries = std::iter::repeat_with(|| {
        let tile = IVec2::new(rng.i32(0..map.size().x), rng.i32(0..map.size().y));
        let at = tile.as_vec2() + Vec2::new(rng.f32(), rng.f32()) * 0.8 + 0.1;
        Birth { facing: any_heading(&mut rng), extra: true, ..Birth::new(kind, at) }
    });
    // Where the warden could walk to, so that the night can still be won.
    births.extend(
        tries.take(count * TRIES).filter(|birth| map.connected(birth.at, warden.unwrap_or(birth.at))).take(count),
    );
    world.tally.stressed = true;
}

/// Of the hostile walkers that die quietly, the one with the level's largest group.
fn commonest_enemy(level: &Level) -> Option<KindId> {
    let suits = |&id: &KindId| {
        let kind = &level[id];
        let is_plain =
            kind.on_death.is_empty() && !kind.components.intersects(Components::CONTROL | Components::HOSTAGE);
        is_plain && kind.speed.is_some() && level.is_hostile(kind, kind.faction)
    };
    let in_waves = level.groups.iter().filter(|group| suits(&group.kind)).max_by_key(|group| group.count);
    in_waves.map(|group| group.kind).or_else(|| (0..level.kinds.len() as u16).map(KindId).find(suits))
}
