//! Which pickups and crates are worth a detour.

use glam::Vec2;

use super::context::BotContext;
use super::navigation::Navigator;
use super::perception::{Perception, is_breakable};
use crate::content::Gift;
use crate::sim::ActorId;

pub fn best_pickup(
    ctx: BotContext,
    perception: &Perception,
    navigator: &Navigator,
    spare_seconds: f32,
) -> Option<Vec2> {
    let pickups = &ctx.sim.world().pickups;
    // In a lull anything on the screen is worth the walk.
    let leisure = if perception.foes_on_screen == 0 && spare_seconds > 20.0 {
        6.0
    } else {
        (spare_seconds / 12.0).clamp(0.3, 1.0)
    };
    let on_screen = pickups.at.iter().zip(&pickups.kind).filter(|&(&at, _)| ctx.is_on_screen(at));
    let gains = on_screen.map(|(&at, &kind)| {
        let detour = if ctx.sim.map().wall_near(ctx.at, at) { 2.0 } else { 1.0 };
        (at, tiles_worth(ctx, ctx.level[kind].gives) * leisure - detour * at.distance(ctx.at))
    });
    let worthwhile = gains.filter(|&(at, gain)| gain > 0.0 && navigator.can_reach(ctx, at));
    worthwhile.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(at, _)| at)
}

/// The nearest crate, or the like, that may hold something worth having.
pub fn loot(ctx: BotContext, perception: &Perception) -> Option<ActorId> {
    let (level, actors) = (ctx.level, &ctx.sim.world().actors);
    let is_worth_breaking = |row: usize| {
        let kind = &level[actors.tags.kind[row]];
        let worth: f32 = kind.drops.iter().map(|drop| drop.chance * tiles_worth(ctx, level[drop.pickup].gives)).sum();
        worth > 5.0 && kind.on_death.is_empty() && is_breakable(ctx, row)
    };
    perception.fixtures.iter().find(|fixture| is_worth_breaking(fixture.row)).map(|fixture| fixture.id)
}

/// How far it would walk for a gift in the middle of a fight.
fn tiles_worth(ctx: BotContext, gift: Gift) -> f32 {
    let world = ctx.sim.world();
    let hurt = 1.0 - world.actors.health.left(ctx.row) / world.actors.health.max[ctx.row].max(1.0);
    let guns = ctx.player.guns.iter();
    let spent = guns
        .filter_map(|gun| Some(1.0 - gun.ammo? as f32 / ctx.level[gun.weapon].ammo?.max as f32))
        .fold(0.0, f32::max);
    let worths = [
        (gift.health > 0.0 && hurt > 0.1, 40.0 * hurt * hurt + 4.0),
        (gift.ammo > 0.0 && spent > 0.1, 9.0 * spent),
        (gift.money > 0, 3.0 + (gift.money as f32).sqrt()),
        (gift.lives > 0 || gift.weapon.is_some(), 25.0),
        (gift.buff.is_some(), 9.0),
    ];
    worths.iter().filter(|(holds, _)| *holds).map(|(_, tiles)| tiles).sum()
}
