//! The profiler's extra enemies. They come by a command like any other, so a replay of a stress test shows it again.

use crate::content::{Components, KindId, Level};
use crate::sim::context::TickContext;
use crate::sim::ids::PlayerId;
use crate::sim::rng::{Purpose, random_heading};
use crate::sim::state::{Queues, Spawn, Stats};
use glam::{IVec2, Vec2};

/// Tiles tried for each, before a map is taken to have no floor to speak of.
const TRIES: usize = 32;

/// `warden` is where the player's stands.
pub fn add_enemies(
    ctx: TickContext,
    player: PlayerId,
    warden: Option<Vec2>,
    count: usize,
    stats: &mut Stats,
    queues: &mut Queues,
) {
    let Some(kind) = commonest_enemy(ctx.level) else { return };
    let (map, mut rng) = (ctx.map, ctx.rng.stream(Purpose::Stress, player.0.into()));
    let tries = std::iter::repeat_with(|| {
        let tile = IVec2::new(rng.i32(0..map.size().x), rng.i32(0..map.size().y));
        let at = tile.as_vec2() + Vec2::new(rng.f32(), rng.f32()) * 0.8 + 0.1;
        Spawn { facing: random_heading(&mut rng), hunts: true, harmless: true, ..Spawn::new(kind, at) }
    });
    // Where the warden could walk to, so that the night can still be won.
    queues.spawns.extend(
        tries.take(count * TRIES).filter(|spawn| map.connected(spawn.at, warden.unwrap_or(spawn.at))).take(count),
    );
    stats.stressed = true;
}

/// Of the hostile walkers that die quietly, the one with the level's largest group.
fn commonest_enemy(level: &Level) -> Option<KindId> {
    let suits = |&id: &KindId| {
        let kind = &level[id];
        let is_plain = kind.on_death.is_empty()
            && kind.phases.is_empty()
            && !kind.components.intersects(Components::CONTROL | Components::HOSTAGE);
        is_plain && kind.speed.is_some() && level.is_hostile(kind, kind.faction)
    };
    let in_waves = level.groups.iter().filter(|group| suits(&group.kind)).max_by_key(|group| group.count);
    in_waves.map(|group| group.kind).or_else(|| (0..level.kinds.len() as u16).map(KindId).find(suits))
}
