//! Picks a target and a gun, swings the aim onto it, and fires only when no friend could be hit.

use fastrand::Rng;
use glam::Vec2;

use super::context::BotContext;
use super::perception::{Perception, Seen, endangers_friends, silences};
use super::restraint::backlash;
use super::shot_safety::is_safe;
use super::weapon_value::{Firing, TargetProfile};
use crate::content::{Components, Weapon};
use crate::sim::{ActorId, DT, Order, Status, Tick, ticks};

/// Only so many targets are checked for a clear and safe line at one glance.
const MOST_TRIED: usize = 8;
const REACTIONS_BETWEEN_SWAPS: f32 = 6.0;

#[derive(Default)]
pub(super) struct Aiming {
    pub target: Option<ActorId>,
    /// When it last had something that it could shoot.
    pub engaged_at: Tick,
    aim: Vec2,
    /// The angle by which its hand is off until the next glance.
    aim_error: f32,
    next_swap: Tick,
    /// The warden's, as they were at the last glance.
    guns: Vec<Firing>,
}

impl Aiming {
    /// Settles on a target, and returns the order to draw another gun if that suits it better.
    pub fn choose(
        &mut self,
        ctx: BotContext,
        perception: &Perception,
        chased: Option<ActorId>,
        rng: &mut Rng,
    ) -> Option<Order> {
        self.aim_error = (rng.f32() - rng.f32()) * ctx.limits.aim_error.to_radians();
        let (boost, buffs) =
            (ctx.sim.boost(ctx.row), if perception.foes_on_screen > 0 { ctx.buffs() } else { Vec::new() });
        self.guns.clear();
        self.guns
            .extend(ctx.player.guns.iter().map(|gun| Firing::new(ctx.level, &ctx.level[gun.weapon], boost, &buffs)));
        let mut candidates = self.rank(ctx, perception, chased);
        let choice = candidates.find_map(|seen| Some((seen.id, best_gun(ctx, perception, &self.guns, seen, rng)?)));
        self.target = choice.map(|(id, _)| id);
        let (_, place) = choice?;
        self.engaged_at = ctx.now;
        if place == ctx.player.selected_gun || ctx.now < self.next_swap {
            return None;
        }
        self.next_swap = ctx.now + ticks(REACTIONS_BETWEEN_SWAPS * ctx.limits.reaction);
        Some(Order::SelectGun(place as u8))
    }

    /// The few targets in plain sight that it would most like to shoot, best first.
    fn rank(
        &self,
        ctx: BotContext,
        perception: &Perception,
        chased: Option<ActorId>,
    ) -> impl Iterator<Item = Seen> + use<> {
        let (world, actors) = (ctx.sim.world(), &ctx.sim.world().actors);
        // Whom it chases may be further off than all that the bot keeps track of, or be a crate.
        let is_noticed =
            |&row: &usize| !perception.foes.is_empty() || !actors.tags.status[row].contains(Status::HOSTILE);
        let quarry_row =
            chased.and_then(|id| world.actors.row(id)).filter(|&row| ctx.is_on_screen(actors.body.at[row]));
        let quarry_seen = quarry_row.filter(is_noticed).map(|row| Seen::of(ctx, row));
        let is_in_sight = |seen: &Seen| {
            let at = actors.body.at[seen.row];
            !ctx.sim.map().wall_near(ctx.at, at)
                && perception.fixture_between(ctx, ctx.at, at, 0.05).is_none_or(|fixture| fixture.id == seen.id)
        };
        let mut ranked = [(f32::INFINITY, None); MOST_TRIED + 1];
        for seen in perception.foes.iter().copied().filter(|seen| Some(seen.id) != chased).chain(quarry_seen) {
            let reluctance = self.reluctance(ctx, seen, chased);
            if reluctance < ranked[MOST_TRIED].0 && is_in_sight(&seen) {
                ranked[MOST_TRIED] = (reluctance, Some(seen));
                ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
            }
        }
        ranked.into_iter().filter_map(|(_, seen)| seen)
    }

    /// Moves the aim for one tick. Returns it, and whether to fire.
    pub fn track(&mut self, ctx: BotContext, perception: &Perception) -> (Vec2, bool) {
        let world = ctx.sim.world();
        self.aim = self.aim.normalize_or(world.actors.body.facing[ctx.row]);
        let gun = ctx.player.gun_in_hand();
        let Some((row, gun)) = self.target.and_then(|id| world.actors.row(id)).zip(gun) else {
            return (self.aim, false);
        };
        let weapon = &ctx.level[gun.weapon];
        let offset = lead(ctx, row, weapon) - ctx.at;
        let wanted = Vec2::new(1.0, self.aim_error).rotate(offset).normalize_or(self.aim);
        let most = ctx.limits.turn.to_radians() * DT;
        let is_within_a_tick = self.aim.distance(wanted) <= most;
        self.aim = if is_within_a_tick { wanted } else { self.aim.rotate_towards(wanted, most) };
        let in_range =
            offset.length() < weapon.flight_distance(&ctx.sim.boost(ctx.row)) + world.actors.body.radius[row];
        (self.aim, is_within_a_tick && in_range && is_safe(ctx, perception, gun.weapon, self.aim, row))
    }

    /// Lower is shot first. It is measured in tiles of distance.
    fn reluctance(&self, ctx: BotContext, seen: Seen, chased: Option<ActorId>) -> f32 {
        let actors = &ctx.sim.world().actors;
        let (row, has) = (seen.row, actors.tags.components[seen.row]);
        let is_after_us = actors.mind.target[row] == Some(actors.tags.id[ctx.row]);
        let seconds_to_gate =
            actors.route_left(row).map_or(f32::INFINITY, |way| way / actors.steering.speed[row].max(0.1));
        let leanings = [
            (Some(seen.id) == self.target, -1.5),
            (Some(seen.id) == chased, -3.0),
            (is_after_us && has.contains(Components::GUN), -5.0),
            (is_after_us && seen.distance < 4.0, -5.0),
            (has.intersects(Components::ABILITIES | Components::AURA), -2.0),
            (seconds_to_gate < 6.0, -5.0),
            (actors.health.is_doomed(row), 20.0),
            (endangers_friends(ctx, row), 10.0),
            (silences(ctx.level, &ctx.level[actors.tags.kind[row]]).is_some(), -5.0 * ctx.limits.judgement),
            (self.guns.iter().all(|gun| seen.distance > gun.range + actors.body.radius[row]), 15.0),
        ];
        // A heavy round is wasted on the weak.
        let is_heavy = self.guns.get(ctx.player.selected_gun).is_some_and(|gun| gun.reload > 0.5);
        let toughness = (actors.health.left(row) / 60.0).min(4.0) * if is_heavy { 0.2 } else { 1.0 };
        seen.distance + toughness + leanings.iter().filter(|(holds, _)| *holds).map(|(_, tiles)| tiles).sum::<f32>()
    }
}

/// The place of the loaded gun that would do most to a target, of those that reach it and endanger nobody.
fn best_gun(ctx: BotContext, perception: &Perception, guns: &[Firing], seen: Seen, rng: &mut Rng) -> Option<usize> {
    let target = profile_of(ctx, perception, seen)?;
    let loaded = ctx.player.guns.iter().enumerate().filter(|(_, gun)| gun.ammo != Some(0));
    let worths = loaded.filter_map(|(place, gun)| {
        let (weapon, firing) = (&ctx.level[gun.weapon], &guns[place]);
        let heading = (lead(ctx, seen.row, weapon) - ctx.at).normalize_or(Vec2::X);
        let is_usable =
            seen.distance < firing.range + target.radius && is_safe(ctx, perception, gun.weapon, heading, seen.row);
        // The last bullets of a gun are kept for a crowd.
        let stock = gun.ammo.zip(weapon.ammo).map_or(1.0, |(left, ammo)| {
            (0.35 + left as f32 / ammo.max as f32 + perception.foes_on_screen as f32 / 30.0).min(1.0)
        });
        let habit = if place == ctx.player.selected_gun { 1.15 } else { 1.0 };
        let worth = || firing.harm_rate(target) - backlash(ctx, perception, seen.row, firing, target);
        is_usable.then(|| (place, ctx.limits.misjudge(worth(), rng) * stock * habit))
    });
    worths.filter(|&(_, worth)| worth > 0.0).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(place, _)| place)
}

fn profile_of<'a>(ctx: BotContext<'a>, perception: &Perception, seen: Seen) -> Option<TargetProfile<'a>> {
    let actors = &ctx.sim.world().actors;
    let is_beside = |other: &&Seen| {
        other.id != seen.id && actors.body.at[other.row].distance_squared(actors.body.at[seen.row]) < 4.0
    };
    let left = actors.health.left(seen.row) + actors.health.shield[seen.row];
    let company = perception.foes.iter().filter(is_beside).count() as f32;
    let alone = TargetProfile::of(ctx.level, actors.tags.kind[seen.row], left, seen.distance)?;
    Some(TargetProfile { boost: ctx.sim.boost(seen.row), company, flow: company / 2.0, ..alone })
}

pub(super) fn lead(ctx: BotContext, row: usize, weapon: &Weapon) -> Vec2 {
    let actors = &ctx.sim.world().actors;
    let velocity = (actors.body.velocity[row] - actors.motion.knockback[row]) * ctx.limits.lead;
    let ahead_of =
        |guess: Vec2| actors.body.at[row] + velocity * ((guess.distance(ctx.at) - 0.6) / weapon.speed).clamp(0.0, 2.0);
    ahead_of(ahead_of(actors.body.at[row]))
}
