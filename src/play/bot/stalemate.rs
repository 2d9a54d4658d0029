//! What the bot does when nothing has happened for a long time: it drops its caution, and tries one thing after another
//! at random, as a person would who has one enemy left and no clean shot.

use fastrand::Rng;
use glam::Vec2;

use super::aiming::lead;
use super::chance::{SPOTS_TRIED, any, near};
use super::context::BotContext;
use super::perception::is_precious;
use super::progress::{Progress, ringleaders};
use super::siege::{harms, tower_against};
use crate::content::{Weapon, ZoneRole};
use crate::map::{Map, PathFinder, centre_of, tile_of};
use crate::sim::{ActorId, Commands, DT, Event, Order, Sim, Status, Tick, ticks};

/// Seconds for which it keeps to an errand that is getting nowhere.
const LINGER: f32 = 1.5;
const PATHS_TRIED: usize = 4;

#[derive(Default)]
pub(super) struct Stalemate {
    pub progress: Progress,
    quarry: Option<ActorId>,
    corners: Vec<Vec2>,
    /// Where it last made headway, and when.
    headway: (Vec2, Tick),
    finder: PathFinder,
}

impl Stalemate {
    /// With no warden it can only build, and it leaves runners to the level's own towers.
    pub fn decide_without_warden(&mut self, sim: &Sim, rng: &mut Rng) -> Option<Order> {
        let is_due = self.progress.is_stalled(sim) && sim.ticks().is_multiple_of(ticks(LINGER));
        let stragglers =
            is_due.then(|| ringleaders(sim))?.filter(|&row| sim.world().actors.steering.route[row].is_none());
        tower_against(sim, any(stragglers, rng)?, rng)
    }

    /// The way to walk, and the rest of the commands.
    pub fn decide(&mut self, ctx: BotContext, ground: &Map, rng: &mut Rng) -> (Vec2, Commands) {
        let actors = &ctx.sim.world().actors;
        let mut order = None;
        let hits_quarry = |event: &Event| matches!(*event, Event::Hit { who, dealt, .. } if dealt > 0.0 && self.quarry == Some(who.id));
        if ctx.at.distance(self.headway.0) > 0.5 && !self.corners.is_empty() || ctx.sim.events().iter().any(hits_quarry)
        {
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
        let hostages = ctx.sim.world().counts.hostages.iter().filter_map(|&id| actors.row(id));
        let row = any(ringleaders(ctx.sim).chain(hostages), rng)?;
        let (at, is_hostile) = (actors.body.at[row], actors.tags.status[row].contains(Status::HOSTILE));
        let boost = ctx.sim.boost(ctx.row);
        self.quarry = is_hostile.then_some(actors.tags.id[row]);
        let guns = ctx.player.guns.iter().zip(0..).filter(|(gun, _)| gun.ammo != Some(0));
        let gun =
            any(guns.filter(|(gun, _)| is_hostile && harms(ctx.sim, &ctx.level[gun.weapon], boost.damage, row)), rng);
        let weapon = gun.map(|(gun, _)| &ctx.level[gun.weapon]);
        // Now and then it goes back for a follower, who may be stuck.
        let leads = actors.tags.status[row].contains(Status::FOLLOWING) && rng.u8(..4) > 0;
        let zone = any(ctx.level.zone_areas(ZoneRole::Rescue), rng).filter(|_| leads);
        let range = weapon.map_or(1.5, |weapon| weapon.flight_distance(&boost));

        let spots = (0..SPOTS_TRIED).map(|tried| match zone {
            // Beyond a small zone, which the warden would fill, so that the follower trails across it.
            Some(zone) if rng.bool() => zone.centre() + (zone.centre() - at).normalize_or_zero() * 2.0 * rng.f32(),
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
            None => is_hostile.then(|| tower_against(ctx.sim, row, rng))?,
        }
    }
}

/// Whether a bullet would first meet something that it can hurt, other than a hostage or a ward.
fn has_shot(ctx: BotContext, weapon: &Weapon, from: Vec2, to: Vec2) -> bool {
    let (tags, (heading, distance)) = (&ctx.sim.world().actors.tags, (to - from).normalize_and_length());
    let reach = (distance + 0.1).min(weapon.flight_distance(&ctx.sim.boost(ctx.row)) + 0.5);
    let met = ctx.sim.physics().query().sweep(from, heading, reach, |_| Vec2::ZERO, |row, _| row == ctx.row);
    met.and_then(|met| met.row()).is_some_and(|row| tags.can_be_hurt(row) && !is_precious(ctx, row))
}
