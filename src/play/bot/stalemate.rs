//! What the bot does when nothing has happened for a long time: it drops its caution, and tries one thing after another
//! at random, as a person would who has one enemy left and no clean shot.

use fastrand::Rng;
use glam::Vec2;

use super::BotContext;
use super::aiming::lead;
use super::weapon_value::{TargetProfile, harm_rate};
use crate::content::{Components, KindId, Weapon, ZoneRole};
use crate::map::{Map, PathFinder, centre_of, tile_of};
use crate::sim::{ActorId, Commands, DT, Event, Order, Status, TICKS_PER_SECOND, Tick, WavePhase, ticks};

/// Seconds of nothing before the first stalemate of a wave, and before each further one.
const PATIENCE: [f32; 2] = [30.0, 5.0];
/// Seconds for which it keeps to an errand that is getting nowhere.
const LINGER: f32 = 1.5;
const SPOTS_TRIED: usize = 200;
const PATHS_TRIED: usize = 4;

#[derive(Default)]
pub(super) struct Stalemate {
    /// The hostiles and the hostages, and the least health that those hostiles have had.
    left: (u32, usize),
    least_health: f64,
    progress_at: Tick,
    is_on: bool,
    has_been_on: bool,
    quarry: Option<ActorId>,
    corners: Vec<Vec2>,
    /// Where it last made headway, and when.
    headway: (Vec2, Tick),
    finder: PathFinder,
}

impl Stalemate {
    pub fn has_set_in(&mut self, ctx: BotContext) -> bool {
        let world = ctx.sim.world();
        let left = (world.counts.hostiles, world.counts.hostages.len());
        if std::mem::replace(&mut self.left, left) != left {
            (self.progress_at, self.is_on, self.least_health) = (ctx.now, false, f64::MAX);
        }
        // Hits that are healed again are no progress.
        if ctx.now.is_multiple_of(TICKS_PER_SECOND) && ctx.now > self.progress_at + TICKS_PER_SECOND {
            let hostiles = (0..world.actors.len()).filter(|&row| is_hostile(ctx, row));
            let health: f64 = hostiles.map(|row| world.actors.health.current[row]).sum();
            if health < self.least_health - 1.0 {
                (self.progress_at, self.least_health) = (ctx.now, health);
            }
        }
        let hits_quarry = |event: &Event| matches!(*event, Event::Hit { who, dealt, .. } if dealt > 0.0 && self.quarry == Some(who.id));
        if self.is_on && ctx.sim.events().iter().any(hits_quarry) {
            self.headway.1 = ctx.now;
        }
        let is_between_waves = !matches!(world.waves.phase, WavePhase::Fighting | WavePhase::Done);
        if is_between_waves || world.counts.hostiles == 0 && world.counts.hostages.is_empty() {
            (self.progress_at, self.is_on, self.has_been_on) = (ctx.now, false, false);
        } else if !self.is_on && ctx.now > self.progress_at + ticks(PATIENCE[usize::from(self.has_been_on)]) {
            (self.is_on, self.has_been_on, self.headway) = (true, true, (ctx.at, 0));
        }
        self.is_on
    }

    /// The way to walk, and the rest of the commands.
    pub fn decide(&mut self, ctx: BotContext, ground: &Map, rng: &mut Rng) -> (Vec2, Commands) {
        let actors = &ctx.sim.world().actors;
        let mut order = None;
        if ctx.at.distance(self.headway.0) > 0.5 && !self.corners.is_empty() {
            self.headway = (ctx.at, ctx.now);
        } else if ctx.now > self.headway.1 + ticks(LINGER) {
            self.headway = (ctx.at, ctx.now);
            order = self.begin_errand(ctx, ground, rng);
        }
        self.corners.pop_if(|corner| corner.distance(ctx.at) < 0.06);
        let stride = (actors.steering.speed[ctx.row] * ctx.sim.boost(ctx.row).speed * DT).max(1e-3);
        let walk = self.corners.last().map_or(Vec2::ZERO, |&corner| (corner - ctx.at) / stride);

        let weapon = ctx.player.gun_in_hand().map(|gun| &ctx.level[gun.weapon]);
        let at_quarry = self.quarry.and_then(|id| actors.row(id)).zip(weapon).and_then(|(row, weapon)| {
            // The aim sways over the whole body, of which only an edge may be in sight.
            let sway = Vec2::from_angle(ctx.now as f32) * actors.body.radius[row] * rng.f32();
            let aims = [lead(ctx, row, weapon), actors.body.at[row] + sway];
            aims.into_iter().find(|&aim| has_shot(ctx, weapon, ctx.at, aim)).map(|aim| aim - ctx.at)
        });
        // Whatever stops it on its way is shot out of the way, if it can be.
        let is_stopped = walk != Vec2::ZERO && ctx.now > self.headway.1 + ticks(LINGER / 3.0);
        let ahead = walk.normalize_or_zero().rotate(Vec2::from_angle(2.0 * rng.f32() - 1.0));
        let at_barricade =
            weapon.filter(|weapon| is_stopped && has_shot(ctx, weapon, ctx.at, ctx.at + ahead)).map(|_| ahead);
        let aim = at_quarry.or(at_barricade);
        (walk, Commands { fire: aim.is_some(), order, ..Commands::steering(walk, aim.unwrap_or(walk)) })
    }

    /// Picks a hostile or a hostage, and a place from which to deal with it.
    fn begin_errand(&mut self, ctx: BotContext, ground: &Map, rng: &mut Rng) -> Option<Order> {
        let actors = &ctx.sim.world().actors;
        let is_errand = |&row: &usize| is_hostile(ctx, row) || actors.tags.has(row, Components::HOSTAGE);
        let row = any((0..actors.len()).filter(is_errand), rng)?;
        let (at, is_hostile) = (actors.body.at[row], is_hostile(ctx, row));
        self.quarry = is_hostile.then_some(actors.tags.id[row]);
        let guns = ctx.player.guns.iter().zip(0..).filter(|(gun, _)| gun.ammo != Some(0));
        let gun = any(guns.filter(|(gun, _)| is_hostile && harms(ctx, &ctx.level[gun.weapon], row)), rng);
        let weapon = gun.map(|(gun, _)| &ctx.level[gun.weapon]);
        // Now and then it goes back for a follower, who may be stuck.
        let leads = actors.tags.status[row].contains(Status::FOLLOWING) && rng.u8(..4) > 0;
        let zone = any(ctx.level.zone_areas(ZoneRole::Rescue), rng).filter(|_| leads);
        let range = weapon.map_or(1.5, |weapon| weapon.flight_distance(&ctx.sim.boost(ctx.row)));

        let spots = (0..SPOTS_TRIED).map(|tried| match zone {
            Some(zone) => zone.min + (zone.max - zone.min) * Vec2::new(rng.f32(), rng.f32()),
            None if tried % 2 == 0 => centre_of(tile_of(near(at, range, rng))),
            None => near(at, range, rng),
        });
        let spots = spots.filter(|&spot| ground.connected(ctx.at, spot)).map(|spot| ground.push_out(spot, 0.3));
        let spots = spots.filter(|&spot| weapon.is_none_or(|weapon| has_shot(ctx, weapon, spot, at)));
        self.corners.clear();
        for spot in spots.take(PATHS_TRIED) {
            let (corners, search) = ctx.sim.find_path(ctx.row, ground, spot, &mut self.finder);
            self.corners = corners;
            if !search.is_blocked {
                break;
            }
        }
        match gun {
            Some((_, place)) => Some(Order::SelectGun(place)),
            None => is_hostile.then(|| tower_against(ctx, row, rng))?,
        }
    }
}

fn is_hostile(ctx: BotContext, row: usize) -> bool {
    ctx.sim.world().actors.tags.status[row].contains(Status::HOSTILE)
}

/// Whether a bullet would first meet something that it can hurt, other than a hostage.
fn has_shot(ctx: BotContext, weapon: &Weapon, from: Vec2, to: Vec2) -> bool {
    let (tags, (heading, distance)) = (&ctx.sim.world().actors.tags, (to - from).normalize_and_length());
    let reach = (distance + 0.1).min(weapon.flight_distance(&ctx.sim.boost(ctx.row)) + 0.5);
    let met = ctx.sim.physics().query().sweep(from, heading, reach, |_| Vec2::ZERO, |row, _| row == ctx.row);
    met.and_then(|met| met.row()).is_some_and(|row| tags.can_be_hurt(row) && !tags.has(row, Components::HOSTAGE))
}

fn harms(ctx: BotContext, weapon: &Weapon, row: usize) -> bool {
    let actors = &ctx.sim.world().actors;
    let (left, radius) = (actors.health.left(row), actors.body.radius[row].max(0.1));
    ctx.level[actors.tags.kind[row]].health.as_ref().is_some_and(|health| {
        let best = weapon.damage[1] * ctx.sim.boost(ctx.row).damage;
        health.hit_damage(best, weapon.damage_type, 0.0) > 0.0
            || harm_rate(weapon, TargetProfile { health, left, radius, distance: 1.0, company: 0.0 }) > 0.0
    })
}

/// Builds a tower beside one that the warden's own guns cannot hurt, selling another if need be.
fn tower_against(ctx: BotContext, row: usize, rng: &mut Rng) -> Option<Order> {
    let (level, world) = (ctx.level, ctx.sim.world());
    let weapon_of = |kind: KindId| level[kind].gun.as_ref().map(|gun| &level[gun.weapon]);
    let is_useful = |kind: KindId| weapon_of(kind).is_some_and(|weapon| harms(ctx, weapon, row));
    let kind = level.towers.iter().copied().filter(|&kind| is_useful(kind)).min_by_key(|&kind| level[kind].price())?;
    let (at, range) = (world.actors.body.at[row], weapon_of(kind)?.range.min(8.0));
    if level[kind].price() > world.economy.money {
        let is_at_work =
            |it: usize| is_useful(world.actors.tags.kind[it]) && world.actors.body.at[it].distance(at) < range;
        let is_spare = |&it: &usize| ctx.sim.is_tower(it) && ctx.sim.refund_for(it) > 0 && !is_at_work(it);
        let sold = any((0..world.actors.len()).filter(is_spare), rng)?;
        return Some(Order::Sell(world.actors.tags.id[sold]));
    }
    let mut tiles = (0..SPOTS_TRIED).map(|_| tile_of(near(at, range, rng)));
    let tile = tiles.find(|&tile| {
        centre_of(tile).distance(at) < range
            && !level.map.wall_near(centre_of(tile), at)
            && ctx.sim.can_build(kind, tile).is_ok()
    })?;
    Some(Order::Build { kind, tile })
}

fn near(at: Vec2, range: f32, rng: &mut Rng) -> Vec2 {
    at + Vec2::from_angle(rng.f32() * std::f32::consts::TAU) * range * rng.f32()
}

fn any<T>(things: impl Iterator<Item = T>, rng: &mut Rng) -> Option<T> {
    things.max_by_key(|_| rng.u32(..))
}
