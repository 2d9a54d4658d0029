//! Keeps the warden alive: tries a ring of directions against what is coming, and takes the one that costs least.

use fastrand::Rng;
use glam::Vec2;

use super::context::BotContext;
use super::dashing::DashStyle;
use super::goals::gun_range;
use super::navigation::Navigator;
use super::objectives::is_ward;
use super::perception::{Perception, blast_of};
use crate::content::Components;
use crate::map::{Map, tile_of};
use crate::sim::{ActorId, Status};

const DIRECTIONS: usize = 12;
/// The two moments ahead, in seconds, at which a direction is judged.
const SOON: f32 = 0.2;
const LATER: f32 = 0.55;
/// The room that it likes to keep beyond a foe's reach.
const COMFORT: f32 = 2.2;
/// What walking the right way is worth, in health.
const PROGRESS: f32 = 3.0;
/// And keeping on as it was going, so that it does not dither.
const STEADINESS: f32 = 0.4;
/// The most that it will risk, in health, on the end of a dash that it need not make.
const BOLDNESS: f32 = 7.0;
const MAX_THREATS: usize = 12;

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub walk: Vec2,
    pub dash: bool,
}

/// A foe that does harm by coming close.
#[derive(Clone, Copy, Default)]
struct MeleeThreat {
    at: Vec2,
    /// A foe that is after the warden comes straight for it at `pursuit`; any other keeps its `velocity`.
    velocity: Vec2,
    pursuit: f32,
    reach: f32,
    damage: f32,
    /// The room that the warden likes to keep beyond its reach.
    comfort: f32,
    is_winding_up: bool,
}

impl MeleeThreat {
    fn gap(&self, warden: Vec2, seconds: f32) -> f32 {
        (self.at + self.velocity * seconds).distance(warden) - self.pursuit * seconds - self.reach
    }

    fn cost(&self, warden: Vec2, seconds: f32) -> f32 {
        let closeness = (1.0 - self.gap(warden, seconds) / self.comfort).max(0.0);
        self.damage * closeness * closeness
    }
}

/// `None` while nothing threatens and there is nothing to dash for, when the warden should simply go its way.
pub(super) fn evade(
    ctx: BotContext,
    perception: &Perception,
    navigator: &Navigator,
    target: Option<ActorId>,
    rng: &mut Rng,
) -> Option<Step> {
    let actors = &ctx.sim.world().actors;
    let speed = actors.steering.speed[ctx.row] * ctx.sim.boost(ctx.row).speed;
    // With a short gun it must stand closer than it would like, for as long as it has the health to.
    let (range, vigour) =
        (gun_range(ctx).unwrap_or(f32::MAX), actors.health.left(ctx.row) / actors.health.max[ctx.row]);
    let comfort = if vigour < 0.4 { COMFORT } else { (0.6 * range - 0.7).clamp(0.45, COMFORT) };
    let mut threats = [MeleeThreat::default(); MAX_THREATS];
    let near = perception.foes.iter().filter_map(|foe| threat(ctx, foe.row, comfort));
    let near = near.filter(|threat| threat.gap(ctx.at, LATER) < threat.comfort + speed * LATER);
    let count = threats.iter_mut().zip(near).map(|(slot, threat)| *slot = threat).count();
    let is_threatened = count > 0 || !perception.bullet_threats.is_empty();

    let (threats, ground, wanted) = (&threats[..count], navigator.ground(ctx), navigator.heading(ctx));
    let target = target.and_then(|id| actors.row(id)).map(|row| (actors.body.at[row], range));
    let situation = Situation { ctx, perception, threats, ground, wanted, speed, target };
    let walks = situation.ring().chain([Vec2::ZERO]).map(|heading| (heading, situation.cost_of_walking(heading)));
    let walk = if is_threatened { cheapest(walks) } else { None };
    let dash = DashStyle::when_ready(ctx).filter(|style| !style.is_reckless(ctx, perception)).and_then(|style| {
        if walk.is_some_and(|walk| situation.is_caught(walk)) {
            return situation.best_dash(style).filter(|_| rng.f32() < ctx.limits.dash).map(|(heading, _)| heading);
        }
        // A dash that nothing forces takes more presence of mind.
        if rng.f32() > ctx.limits.dash * ctx.limits.dash {
            None
        } else if style.would_tell(perception) {
            situation.best_dash(style).filter(|&(_, cost)| cost < BOLDNESS).map(|(heading, _)| heading)
        } else if style.would_hurry(ctx, perception, navigator.goal) {
            let gains = |to: Vec2| navigator.gains(ctx, to, 0.8 * style.length());
            situation.landings(style).find(|&(_, to)| gains(to)).map(|(heading, _)| heading)
        } else {
            None
        }
    });
    dash.or(walk).map(|walk| Step { walk, dash: dash.is_some() })
}

fn cheapest(costs: impl Iterator<Item = (Vec2, f32)>) -> Option<Vec2> {
    costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(heading, _)| heading)
}

/// The trouble that the warden is in. Costs are in health.
struct Situation<'a> {
    ctx: BotContext<'a>,
    perception: &'a Perception,
    threats: &'a [MeleeThreat],
    ground: &'a Map,
    /// Where it would walk if left in peace.
    wanted: Vec2,
    speed: f32,
    /// Where its target stands, and the range of its gun.
    target: Option<(Vec2, f32)>,
}

impl Situation<'_> {
    fn ring(&self) -> impl Iterator<Item = Vec2> {
        let turn = Vec2::from_angle(std::f32::consts::TAU / DIRECTIONS as f32);
        let first = self.wanted.normalize_or(Vec2::X);
        std::iter::successors(Some(first), move |&heading| Some(turn.rotate(heading))).take(DIRECTIONS)
    }

    fn cost_of_walking(&self, heading: Vec2) -> f32 {
        let (ctx, bullet_threats) = (self.ctx, &self.perception.bullet_threats);
        let soon = self.walk(ctx.at, heading, SOON);
        let later = self.walk(soon, heading, LATER - SOON);
        let melee: f32 =
            self.threats.iter().map(|threat| threat.cost(soon, SOON) + 0.6 * threat.cost(later, LATER)).sum();
        let shots = bullet_threats.harm_at_speed(ctx, (soon - ctx.at) / SOON) + bullet_threats.harm_at(ctx, soon);
        let cornered = if self.threats.is_empty() { 0.0 } else { walls_round(self.ground, later) };
        let progress = match self.wanted {
            Vec2::ZERO => -0.3 * heading.length(),
            wanted => wanted.dot(later - ctx.at) / (self.speed * LATER).max(0.1),
        };
        let going = ctx.sim.world().actors.body.velocity[ctx.row].normalize_or_zero();
        melee + shots + cornered - PROGRESS * progress - STEADINESS * heading.dot(going)
    }

    /// Whether even its best walk will get it hurt.
    fn is_caught(&self, heading: Vec2) -> bool {
        let (ctx, soon) = (self.ctx, self.walk(self.ctx.at, heading, SOON));
        let in_reach = self.threats.iter().filter(|threat| threat.gap(soon, SOON) < 0.3);
        let shots = self.perception.bullet_threats.harm_at_speed(ctx, (soon - ctx.at) / SOON);
        in_reach.map(|threat| if threat.is_winding_up { 3 } else { 1 }).sum::<u32>() >= 3
            || shots > 0.08 * ctx.sim.world().actors.health.max[ctx.row]
    }

    /// The heading of the dash that ends best, and what it costs to be there.
    fn best_dash(&self, style: DashStyle) -> Option<(Vec2, f32)> {
        let (ctx, world) = (self.ctx, self.ctx.sim.world());
        let cost = |to: Vec2| {
            let melee: f32 = self.threats.iter().map(|threat| threat.cost(to, SOON)).sum();
            let foes = self.perception.foes.iter().map(|foe| world.actors.body.at[foe.row]);
            let crowd: f32 = foes.map(|at| 4.0 / (0.5 + at.distance_squared(to))).sum();
            let no_shot = self.target.map_or(0.0, |(at, range)| {
                (at.distance(to) - 0.8 * range).max(0.0) + 3.0 * f32::from(ctx.sim.map().wall_near(to, at))
            });
            melee + crowd + no_shot + walls_round(self.ground, to) + self.perception.bullet_threats.harm_at(ctx, to)
        };
        let costs = self.landings(style).map(|(heading, to)| (heading, cost(to) - heading.dot(self.wanted)));
        costs.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Each way that is clear for a dash, the wanted one first, and where it ends.
    fn landings(&self, style: DashStyle) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.ring().filter_map(move |heading| {
            let [from, to] = [style.blink, style.length() + 0.3].map(|tiles| self.ctx.at + heading * tiles);
            let lands = style.blink == 0.0 || self.ground.connected(self.ctx.at, from);
            (lands && self.ground.walkable_line(from, to, 0.3)).then_some((heading, to))
        })
    }

    /// Where a walk ends, with walls and the nearest fixed bodies in the way.
    fn walk(&self, from: Vec2, heading: Vec2, seconds: f32) -> Vec2 {
        let actors = &self.ctx.sim.world().actors;
        let radius = actors.body.radius[self.ctx.row];
        let to = self.ground.slide(from, heading * self.speed * seconds, radius);
        let mut near = self.perception.fixtures.iter().take_while(|fixture| fixture.distance < 4.0);
        let hits = |row: usize, at: Vec2| actors.body.at[row].distance(at) < actors.body.radius[row] + radius - 0.15;
        if near.any(|fixture| hits(fixture.row, from.midpoint(to)) || hits(fixture.row, to)) { from } else { to }
    }
}

fn threat(ctx: BotContext, row: usize, comfort: f32) -> Option<MeleeThreat> {
    let actors = &ctx.sim.world().actors;
    let kind = &ctx.level[actors.tags.kind[row]];
    // One that is hacking at a ward has its back turned, and must be got round.
    let prey = actors.mind.target[row].and_then(|id| actors.row(id)).filter(|&prey| prey != ctx.row);
    let is_busy = actors.tags.status[row].contains(Status::IN_MELEE) && prey.is_some_and(|prey| is_ward(ctx, prey));
    let melee =
        kind.melee.as_ref().filter(|_| !is_busy).map(|melee| (melee.reach + actors.body.radius[row], melee.damage[1]));
    let (reach, damage) = blast_of(ctx.level, kind).or(melee)?;
    let is_rushing = actors.steering.rush_until[row] > ctx.sim.world().clock;
    let chases = actors.tags.components[row].contains(Components::MIND) || actors.steering.route[row].is_none();
    let pursues = chases && !is_rushing && actors.mind.target[row] == Some(actors.tags.id[ctx.row]);
    let is_fenced_off =
        ctx.sim.map().wall_near(ctx.at, actors.body.at[row]) && ctx.at.distance(actors.body.at[row]) > 2.0;
    (!is_fenced_off).then(|| MeleeThreat {
        at: actors.body.at[row],
        velocity: if pursues { Vec2::ZERO } else { actors.body.velocity[row] },
        pursuit: if pursues { actors.steering.speed[row] } else { 0.0 },
        reach: reach + actors.body.radius[ctx.row],
        damage,
        comfort,
        is_winding_up: is_rushing || actors.tags.status[row].intersects(Status::STRIKE_WINDUP | Status::ABILITY_WINDUP),
    })
}

/// A cost for having few ways left to run.
fn walls_round(ground: &Map, at: Vec2) -> f32 {
    let ways = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y];
    let shut =
        ways.iter().filter(|&&way| [1.0, 2.2].iter().any(|&far| !ground.is_floor(tile_of(at + way * far)))).count();
    0.6 * (shut * shut) as f32
}
