//! Whether a shot is safe. The warden has no ally check, so the bot looks down the line as a careful player would.

use glam::Vec2;

use super::context::BotContext;
use super::objectives::is_ward;
use super::perception::{Perception, endangers_friends};
use super::weapon_value::harm_of;
use crate::content::{Components, WeaponId};
use crate::sim::Status;

/// A bullet may miss, so a hostage must be clear of its whole flight, wherever the hostage walks meanwhile.
/// Other friends need only be clear as far as the target.
pub(super) fn is_safe(ctx: BotContext, perception: &Perception, id: WeaponId, heading: Vec2, target: usize) -> bool {
    let (world, map) = (ctx.sim.world(), ctx.sim.map());
    let (actors, weapon, rounds) = (&world.actors, &ctx.level[id], ctx.sim.rounds(ctx.row, id));
    let chain_reach = rounds.chain.map_or(0.0, |chain| f32::from(chain.jumps) * chain.range);
    let flight = weapon.flight_distance(&ctx.sim.boost(ctx.row)) + 1.0;
    let widening = (rounds.spread.to_radians() * 0.6).min(8.0);
    let homes = ctx.level[rounds.guide].homing.is_some();
    // A homing round or a chain finds a friend only by chance, which one who is whole and sturdy can bear.
    let is_frail = |row: usize| {
        let harm = ctx.level[actors.tags.kind[row]].health.as_ref().map_or(0.0, |health| harm_of(weapon, health));
        actors.health.left(row) < (4.0 * harm * ctx.sim.boost(ctx.row).damage).max(0.7 * actors.health.max[row])
    };
    let friends = perception.friends.iter().filter_map(|friend| world.actors.row(friend.id));
    friends.filter(|&row| row != target).all(|row| {
        let is_precious = actors.tags.has(row, Components::HOSTAGE) || endangers_friends(ctx, row);
        let offset = actors.body.at[row] - ctx.at;
        let (ahead, aside) = (heading.dot(offset), heading.perp_dot(offset).abs());
        let is_following = actors.tags.status[row].contains(Status::FOLLOWING);
        let pace = if is_following { actors.steering.speed[row] } else { actors.body.velocity[row].length() };
        let berth = actors.body.radius[row] + rounds.splash + pace * ahead.max(0.0) / weapon.speed + 0.2;
        let to_target = actors.body.at[target].distance(ctx.at);
        let reach = match () {
            _ if is_precious => berth + flight,
            // Its attackers stand right against a ward, so it must bear the misses.
            _ if is_ward(ctx, row) => to_target + rounds.splash,
            _ => berth + (to_target + 1.0),
        };

        let is_in_cone = (-rounds.splash..reach).contains(&ahead) && aside < berth + ahead.max(0.0) * widening;
        let may_be_curved_into = is_precious && homes && offset.length() < reach && is_frail(row);
        let on_line = ctx.at + heading * ahead.clamp(0.0, to_target);
        let from_line = actors.body.at[row].distance(on_line);

        // A chain's first jump needs sight, and the further ones seldom lead round a wall.
        let may_be_jumped_to = from_line < chain_reach && !map.wall_near(on_line, actors.body.at[row]);
        if actors.tags.has(row, Components::HOSTAGE) && may_be_jumped_to && is_frail(row) {
            return false;
        }
        let across = offset.perp().normalize_or_zero() * berth;
        let is_hidden = |side: f32| map.wall_near(ctx.at, actors.body.at[row] + across * side);
        !(is_in_cone || may_be_curved_into) || [-1.0, -0.5, 0.0, 0.5, 1.0].into_iter().all(is_hidden)
    })
}
