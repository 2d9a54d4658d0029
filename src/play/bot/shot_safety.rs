//! Whether a shot is safe. The warden has no ally check, so the bot looks down the line as a careful player would.

use glam::Vec2;

use super::BotContext;
use super::perception::{Perception, endangers_friends};
use crate::content::{Components, Weapon};
use crate::sim::Status;

/// A bullet may miss, so a hostage must be clear of its whole flight, wherever the hostage walks meanwhile.
/// Other friends need only be clear as far as the target.
pub(super) fn is_safe(ctx: BotContext, perception: &Perception, weapon: &Weapon, heading: Vec2, target: usize) -> bool {
    let (world, map) = (ctx.sim.world(), ctx.sim.map());
    let actors = &world.actors;
    let flight = weapon.flight_distance(&ctx.sim.boost(ctx.row)) + 1.0;
    let widening = (weapon.spread.to_radians() * 0.6).min(8.0);
    let friends = perception.friends.iter().filter_map(|friend| world.actors.row(friend.id));
    friends.filter(|&row| row != target).all(|row| {
        let is_precious = actors.tags.components[row].contains(Components::HOSTAGE) || endangers_friends(ctx, row);
        let offset = actors.body.at[row] - ctx.at;
        let (ahead, aside) = (heading.dot(offset), heading.perp_dot(offset).abs());
        let is_following = actors.tags.status[row].contains(Status::FOLLOWING);
        let pace = if is_following { actors.steering.speed[row] } else { actors.body.velocity[row].length() };
        let berth = actors.body.radius[row] + weapon.splash + pace * ahead.max(0.0) / weapon.speed + 0.2;
        let reach = berth + if is_precious { flight } else { actors.body.at[target].distance(ctx.at) + 1.0 };

        let is_in_cone = (-weapon.splash..reach).contains(&ahead) && aside < berth + ahead.max(0.0) * widening;
        let may_be_curved_into = is_precious && weapon.homing.is_some() && offset.length() < reach;
        let across = offset.perp().normalize_or_zero() * berth;
        let is_hidden = |side: f32| map.wall_near(ctx.at, actors.body.at[row] + across * side);
        !(is_in_cone || may_be_curved_into) || [-1.0, -0.5, 0.0, 0.5, 1.0].into_iter().all(is_hidden)
    })
}
