//! The `buff` and `afflict` actions.

use crate::content::{Bans, BuffId, Components, Factions, Gift};
use crate::sim::context::TickContext;
use crate::sim::events::Event;
use crate::sim::physics::SpatialQuery;
use crate::sim::state::{Actors, World};
use crate::sim::systems::players::gifts;
use crate::sim::time::ticks;
use glam::Vec2;

/// A warden may hold many. Anyone else holds one, in place of an aura's.
pub fn give(ctx: TickContext, world: &mut World, row: usize, buff: BuffId, seconds: f32) {
    let World { actors: Actors { tags, health, effects, .. }, players, economy, .. } = world;
    let is_warden = ctx.level[tags.kind[row]].components.contains(Components::CONTROL);
    match players.iter_mut().find(|player| is_warden && player.warden == Some(tags.id[row])) {
        // A warden aims its own gun, which no such buff could silence.
        Some(_) if ctx.level[buff].boost.forbids.contains(Bans::FIRING) => {}
        Some(player) => {
            gifts::give(ctx, Gift { buff: Some(buff), seconds, ..Gift::default() }, tags, health, player, economy)
        }
        None => (effects.buff[row], effects.buff_until[row]) = (Some(buff), ctx.clock + ticks(seconds)),
    }
}

/// To everyone of some factions in a circle.
pub fn spread(
    ctx: TickContext,
    query: &SpatialQuery,
    world: &mut World,
    among: Factions,
    (at, radius): (Vec2, f32),
    (buff, seconds): (BuffId, f32),
    events: &mut Vec<Event>,
) {
    query.each_in_area(among, at, radius, |row| give(ctx, world, row, buff, seconds));
    events.extend((radius > 0.0).then_some(Event::Spread { buff, at, radius }));
}
