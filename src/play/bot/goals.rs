//! Decides where the warden should be: at the head of the horde, on a pickup, with a hostage, by a ward or after a straggler.

use glam::Vec2;

use super::aiming::Aiming;
use super::context::BotContext;
use super::friends;
use super::loot::{best_pickup, loot};
use super::navigation::{Navigator, firing_spot};
use super::objectives::{self, Errand};
use super::perception::Perception;
use super::progress::ringleaders;
use super::station::tether;
use crate::content::ZoneRole;
use crate::map::{centre_of, tile_of};
use crate::sim::{ActorId, Status, Tick, WavePhase, ticks};

/// Seconds between changes of plan.
const RETHINK: f32 = 0.5;
/// Seconds that it keeps a wave waiting, at most, while it runs errands.
const PATIENCE: f32 = 90.0;
/// It waits for a hostage that has fallen this far behind.
const LEASH: f32 = 5.0;
/// A runner this many seconds from the gate comes even before a hostage.
const EMERGENCY: f32 = 8.0;
const WARD_RADIUS: f32 = 14.0;
/// The share of its gun's range that it fights at.
const STAND_OFF: f32 = 0.6;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Goal {
    #[default]
    Wait,
    Visit(Vec2),
    Fetch(ActorId),
    Escort(Vec2),
    Attack(ActorId),
    /// From a spot, since it cannot be walked to.
    Snipe(ActorId, Vec2),
    /// Walks to where the next wave will pass.
    Guard(Vec2),
}

#[derive(Default)]
pub(super) struct Goals {
    goal: Goal,
    next_thought: Tick,
    /// When a wave was last being fought.
    fought_at: Tick,
}

impl Goals {
    pub fn chased(&self) -> Option<ActorId> {
        match self.goal {
            Goal::Attack(id) | Goal::Snipe(id, _) => Some(id),
            _ => None,
        }
    }

    pub fn is_ready_for_wave(&self, ctx: BotContext) -> bool {
        match self.goal {
            Goal::Wait => true,
            Goal::Guard(post) => post.distance(ctx.at) < 6.0,
            _ => false,
        }
    }

    pub fn has_lost_patience(&self, ctx: BotContext) -> bool {
        ctx.now > self.fought_at + ticks(PATIENCE)
    }

    /// The place to walk toward now, if any. `site` is where the bot wants to build but cannot yet see.
    pub fn pursue(
        &mut self,
        ctx: BotContext,
        perception: &Perception,
        navigator: &Navigator,
        aiming: &Aiming,
        site: Option<Vec2>,
    ) -> Option<Vec2> {
        let world = ctx.sim.world();
        if world.waves.phase == WavePhase::Fighting {
            self.fought_at = ctx.now;
        }
        if ctx.now >= self.next_thought || self.chased().is_some_and(|id| world.actors.row(id).is_none()) {
            self.next_thought = ctx.now + ticks(RETHINK);
            self.goal = self.think(ctx, perception, navigator, site);
        }
        match self.goal {
            Goal::Wait => None,
            Goal::Visit(at) | Goal::Snipe(_, at) | Goal::Guard(at) => Some(at),
            Goal::Fetch(id) => world.actors.row(id).map(|row| world.actors.body.at[row]),
            Goal::Escort(zone) => {
                let lags = |&row: &usize| world.actors.body.at[row].distance(ctx.at) > LEASH;
                Some(followers(ctx).find(lags).map_or(zone, |row| world.actors.body.at[row]))
            }
            Goal::Attack(id) => close_in(ctx, navigator, aiming, world.actors.row(id)?),
        }
    }

    fn think(&self, ctx: BotContext, perception: &Perception, navigator: &Navigator, site: Option<Vec2>) -> Goal {
        let world = ctx.sim.world();
        let is_fighting = world.waves.phase == WavePhase::Fighting;
        let has_time = matches!(world.waves.phase, WavePhase::AwaitingCall | WavePhase::Done);
        let runner = self.most_urgent_runner(ctx);
        let attack = |id: ActorId| attack(ctx, navigator, id);
        // Whom it is already after comes first, since the nearest as the crow flies changes on the way round a wall.
        let hunted = self.chased().filter(|&id| {
            world.actors.row(id).is_some_and(|row| {
                world.actors.tags.status[row].contains(Status::HOSTILE) && world.actors.steering.route[row].is_none()
            })
        });
        let in_hand =
            perception.foes.first().filter(|foe| !ctx.sim.map().wall_near(ctx.at, world.actors.body.at[foe.row]));
        let threat = in_hand
            .filter(|foe| world.actors.mind.target[foe.row] == Some(world.actors.tags.id[ctx.row]))
            .map(|foe| foe.id);
        let spare_seconds = runner.map_or(f32::INFINITY, |row| seconds_to_gate(ctx, row));

        // With a ward to keep or towers to keep awake, it lets runners come to it until they are about to escape.
        let ward = objectives::first_ward(ctx).map(|row| (world.actors.body.at[row], WARD_RADIUS));
        let ward = ward.or_else(|| tether(ctx)).filter(|&(at, _)| navigator.can_reach(ctx, at));
        let is_near_enough = |row: usize| {
            ward.is_none_or(|(at, reach)| at.distance(world.actors.body.at[row]) < reach || spare_seconds < EMERGENCY)
        };
        None.or_else(|| navigator.barricade.filter(|&id| world.actors.row(id).is_some()).map(Goal::Attack))
            .or_else(|| best_pickup(ctx, perception, navigator, spare_seconds).map(Goal::Visit))
            .or_else(|| {
                let fallen = friends::to_raise(ctx).filter(|&at| navigator.can_reach(ctx, at));
                fallen.filter(|_| spare_seconds > EMERGENCY / 2.0).map(Goal::Visit)
            })
            .or_else(|| self.escort(ctx, navigator, !is_fighting).filter(|_| spare_seconds > EMERGENCY))
            .or_else(|| objectives::danger_to_wards(ctx).filter(|_| spare_seconds > EMERGENCY / 2.0).and_then(attack))
            .or_else(|| last_holdout(ctx, runner).filter(|_| spare_seconds > EMERGENCY).and_then(attack))
            .or_else(|| runner.filter(|&row| is_near_enough(row)).map(|row| world.actors.tags.id[row]).and_then(attack))
            .or_else(|| threat.and_then(attack))
            .or_else(|| match objectives::errand(ctx, navigator)? {
                Errand::Enter(at) => Some(Goal::Visit(at)),
                Errand::Destroy(id) => attack(id),
            })
            .or_else(|| {
                ward.filter(|_| is_fighting && !is_mopping_up(ctx))
                    .map(|(at, _)| Goal::Guard(at + (ctx.at - at).clamp_length_max(2.0)))
            })
            .or_else(|| {
                hunted.filter(|_| has_time || is_fighting && perception.nearest_hunter.is_some()).and_then(attack)
            })
            .or_else(|| perception.nearest_hunter.and_then(|hunter| attack(hunter.id)))
            .or_else(|| site.filter(|&site| navigator.can_reach(ctx, site)).map(Goal::Visit))
            .or_else(|| perception.nearest_off_route.filter(|_| has_time).and_then(|off_route| attack(off_route.id)))
            .or_else(|| self.waiting_hostage(ctx, navigator).filter(|_| has_time).map(Goal::Fetch))
            .or_else(|| loot(ctx, perception).filter(|_| !is_fighting).and_then(attack))
            .or_else(|| post(ctx, navigator).map(Goal::Guard))
            .unwrap_or_default()
    }

    /// The leader, unless the runner that it is already after is nearly as urgent.
    fn most_urgent_runner(&self, ctx: BotContext) -> Option<usize> {
        const LOYALTY_SECONDS: f32 = 3.0;
        let world = ctx.sim.world();
        let leader = world.leader_row()?;
        let is_runner = |&row: &usize| {
            world.actors.steering.route[row].is_some() && world.actors.tags.status[row].contains(Status::HOSTILE)
        };
        let current = self.chased().and_then(|id| world.actors.row(id)).filter(is_runner);
        current
            .filter(|&row| seconds_to_gate(ctx, row) < seconds_to_gate(ctx, leader) + LOYALTY_SECONDS)
            .or(Some(leader))
    }

    fn escort(&self, ctx: BotContext, navigator: &Navigator, may_gather: bool) -> Option<Goal> {
        const SAME_CRYPT: f32 = 6.0;
        followers(ctx).next()?;
        let world = ctx.sim.world();
        let is_beside = |id: &ActorId| {
            world.actors.row(*id).is_some_and(|row| world.actors.body.at[row].distance(ctx.at) < SAME_CRYPT)
        };
        let is_fetching = |id: &ActorId| self.goal == Goal::Fetch(*id);
        if let Some(next) =
            self.waiting_hostage(ctx, navigator).filter(|id| may_gather && (is_beside(id) || is_fetching(id)))
        {
            return Some(Goal::Fetch(next));
        }
        if let Goal::Escort(_) = self.goal {
            return Some(self.goal);
        }
        let zones = ctx.level.zone_areas(ZoneRole::Rescue);
        let middles = zones.filter_map(|zone| navigator.ground(ctx).nearest_floor(zone.centre()));
        nearest(ctx, middles.filter(|&at| navigator.can_reach(ctx, at)), |&at| at).map(Goal::Escort)
    }

    fn waiting_hostage(&self, ctx: BotContext, navigator: &Navigator) -> Option<ActorId> {
        let world = ctx.sim.world();
        // One on a route finds its own way.
        let waiting = hostages(ctx)
            .filter(|&row| world.actors.steering.route[row].is_none())
            .filter(|&row| is_unled(ctx, row) && navigator.can_reach(ctx, world.actors.body.at[row]));
        let current = waiting.clone().find(|&row| self.goal == Goal::Fetch(world.actors.tags.id[row]));
        current.or_else(|| nearest(ctx, waiting, |&row| world.actors.body.at[row])).map(|row| world.actors.tags.id[row])
    }
}

fn nearest<T>(ctx: BotContext, things: impl Iterator<Item = T>, place: impl Fn(&T) -> Vec2) -> Option<T> {
    things.min_by(|a, b| place(a).distance_squared(ctx.at).total_cmp(&place(b).distance_squared(ctx.at)))
}

fn hostages(ctx: BotContext) -> impl Iterator<Item = usize> + Clone {
    let world = ctx.sim.world();
    world.counts.hostages.iter().filter_map(|&id| world.actors.row(id))
}

fn followers(ctx: BotContext) -> impl Iterator<Item = usize> {
    hostages(ctx).filter(move |&row| ctx.sim.leader_of(row) == Some(ctx.id))
}

/// Whether a hostage would go with this bot, and does not yet.
fn is_unled(ctx: BotContext, row: usize) -> bool {
    ctx.sim.leader_of(row).is_none_or(|leader| leader != ctx.id && !ctx.sim.is_active(leader))
}

fn seconds_to_gate(ctx: BotContext, row: usize) -> f32 {
    let actors = &ctx.sim.world().actors;
    let is_held = !ctx.level.gates.is_empty() && actors.body.velocity[row].length() < 0.01;
    if is_held { f32::MAX } else { actors.motion.distance_left[row] / actors.steering.speed[row].max(0.1) }
}

/// What stands and holds the wave open while the leading runner is only support, of which there may be no end.
fn last_holdout(ctx: BotContext, runner: Option<usize>) -> Option<ActorId> {
    let actors = &ctx.sim.world().actors;
    let is_support = |row: usize| Some(ctx.level[actors.record.wave[row]?.group].support);
    runner.filter(|&row| is_support(row) == Some(true) && is_mopping_up(ctx))?;
    let holdouts = ringleaders(ctx.sim).filter(|&row| is_support(row) == Some(false) && !actors.tags.can_move(row));
    nearest(ctx, holdouts, |&row| actors.body.at[row]).map(|row| actors.tags.id[row])
}

/// Whether the wave now waits only for those who are alive.
fn is_mopping_up(ctx: BotContext) -> bool {
    let waves = &ctx.sim.world().waves;
    waves.ends_at(ctx.level).is_none() && waves.main_batches(ctx.level).all(|batch| batch.all_spawned())
}

/// The range of the gun that it can always fall back on.
pub(super) fn gun_range(ctx: BotContext) -> Option<f32> {
    let loaded = ctx.player.guns.iter().filter(|gun| gun.ammo != Some(0));
    loaded.min_by_key(|gun| gun.ammo.is_some()).map(|gun| ctx.level[gun.weapon].range)
}

fn attack(ctx: BotContext, navigator: &Navigator, id: ActorId) -> Option<Goal> {
    let (world, range) = (ctx.sim.world(), gun_range(ctx)?);
    let at = world.actors.body.at[world.actors.row(id)?];
    if navigator.can_reach(ctx, at) {
        Some(Goal::Attack(id))
    } else {
        firing_spot(ctx, navigator, at, range).map(|spot| Goal::Snipe(id, spot))
    }
}

fn close_in(ctx: BotContext, navigator: &Navigator, aiming: &Aiming, row: usize) -> Option<Vec2> {
    let (actors, map) = (&ctx.sim.world().actors, ctx.sim.map());
    let (at, stand_off) = (actors.body.at[row], (gun_range(ctx)? * STAND_OFF).min(ctx.limits.sight[1] - 2.0));
    let (distance, has_shot) = (at.distance(ctx.at), aiming.engaged_at == ctx.now);
    if let Some(route) = actors.steering.route[row].map(|route| &ctx.level[route].route) {
        // Ahead of a runner, a bullet that misses it meets the column behind.
        let forward = if actors.tags.status[row].contains(Status::BACKWARD) { -1.0 } else { 1.0 };
        let ahead = |tiles: f32| route.centre(actors.motion.along[row] + forward * tiles);
        let head_start = if distance > 2.0 * stand_off {
            distance * actors.steering.speed[row] / actors.steering.speed[ctx.row].max(1.0)
        } else {
            0.0
        };
        let in_sight = [0.8, 0.5]
            .map(|share| ahead(stand_off * share + head_start))
            .into_iter()
            .find(|&spot| head_start > 0.0 || !map.wall_near(spot, at));
        let spot = in_sight.filter(|&spot| navigator.can_reach(ctx, spot)).unwrap_or(at);
        let is_well_placed = has_shot && distance < stand_off && (ctx.at - at).dot(actors.body.velocity[row]) > 0.0;
        return (!is_well_placed).then_some(spot);
    }
    if let Some(flank) = objectives::flank(ctx, at).filter(|_| distance < 2.0 * stand_off) {
        return Some(navigator.ground(ctx).slide(at, flank, 0.4));
    }
    if distance > stand_off || map.wall_near(ctx.at, at) {
        return Some(at);
    }
    if has_shot {
        return None;
    }
    // Something is in the line of fire, so it circles for another, and turns back every few seconds.
    let side = if ((ctx.now - aiming.engaged_at) / ticks(3.0)).is_multiple_of(2) { 1.0 } else { -1.0 };
    let round = Vec2::new(0.8, 0.6 * side).rotate((ctx.at - at).clamp_length(1.5, 3.5));
    Some(navigator.ground(ctx).slide(at, round, 0.4))
}

/// The middle of the route that the wave in hand sends most health down.
fn post(ctx: BotContext, navigator: &Navigator) -> Option<Vec2> {
    let (level, waves) = (ctx.level, &ctx.sim.world().waves);
    let batches = ctx.sim.batches(waves.number).filter(|_| waves.phase != WavePhase::Done);
    let routed = batches.filter_map(|batch| {
        let group = &level[batch.group];
        Some((ctx.sim.destination(group)?.0, batch.count as f32 * level[group.kind].health.as_ref()?.max))
    });
    let route = &level[routed.max_by(|a, b| a.1.total_cmp(&b.1))?.0].route;
    Some(centre_of(tile_of(route.centre(route.length / 2.0)))).filter(|&post| navigator.can_reach(ctx, post))
}
