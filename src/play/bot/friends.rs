//! How a bot shares a night with other wardens: who spends the money, and who goes to a fallen one.

use glam::Vec2;

use super::context::BotContext;
use crate::sim::Proposal;

/// Two who planned apart would buy the same tower twice, so it is left to the first who stands.
pub(super) fn holds_the_purse(ctx: BotContext) -> bool {
    let world = ctx.sim.world();
    world.players.living(&world.actors.tags).next().is_some_and(|(first, _)| first == ctx.id)
}

pub(super) fn is_asked_to_call(ctx: BotContext) -> bool {
    ctx.sim.state().votes.open.is_some_and(|vote| vote.proposal == Proposal::CallWave && !vote.has_agreed(ctx.id))
}

/// Where a fallen warden lies, if this bot is the one to go there.
pub(super) fn to_raise(ctx: BotContext) -> Option<Vec2> {
    let mut fallen = ctx.sim.world().players.iter().filter_map(|player| Some(player.fallen?.at));
    fallen.find(|&at| is_nearest_to(ctx, at))
}

/// Of those that are on the move, since a friend who stands idle will not go.
fn is_nearest_to(ctx: BotContext, at: Vec2) -> bool {
    let (world, own) = (ctx.sim.world(), ctx.at.distance_squared(at));
    let mut friends = world.players.living(&world.actors.tags).filter(|&(id, _)| id != ctx.id);
    !friends.any(|(id, row)| ctx.sim.is_active(id) && world.actors.body.at[row].distance_squared(at) < own)
}
