//! Keeps the warden alive: tries a ring of directions against what is coming, and takes the one that costs least.

use fastrand::Rng;
use glam::Vec2;

use super::Scene;
use super::watch::{Watch, blast_of};
use super::way::Way;
use crate::content::Components;
use crate::map::{Map, tile_of};
use crate::sim::Status;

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
const MOST_MENACES: usize = 12;

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub walk: Vec2,
    pub dash: bool,
}

/// A foe that does harm by coming close.
#[derive(Clone, Copy, Default)]
struct Menace {
    at: Vec2,
    /// A foe that is after the warden comes straight for it at `pursuit`; any other keeps its `velocity`.
    velocity: Vec2,
    pursuit: f32,
    reach: f32,
    damage: f32,
    is_winding_up: bool,
}

impl Menace {
    fn gap(&self, warden: Vec2, seconds: f32) -> f32 {
        (self.at + self.velocity * seconds).distance(warden) - self.pursuit * seconds - self.reach
    }

    fn cost(&self, warden: Vec2, seconds: f32) -> f32 {
        let closeness = (1.0 - self.gap(warden, seconds) / COMFORT).max(0.0);
        self.damage * closeness * closeness
    }
}

/// `None` while nothing threatens, when the warden should simply go its way.
pub(super) fn evade(scene: Scene, watch: &Watch, way: &Way, rng: &mut Rng) -> Option<Step> {
    let speed = scene.sim.world().actors.speed[scene.row] * scene.sim.boost(scene.row).speed;
    let mut menaces = [Menace::default(); MOST_MENACES];
    let near = watch.foes.iter().filter_map(|foe| menace(scene, foe.row));
    let near = near.filter(|menace| menace.gap(scene.at, LATER) < COMFORT + speed * LATER);
    let count = menaces.iter_mut().zip(near).map(|(slot, menace)| *slot = menace).count();
    if count == 0 && watch.crossfire.is_empty() {
        return None;
    }
    let (menaces, ground, wanted) = (&menaces[..count], way.ground(scene), way.heading(scene));
    let fix = Fix { scene, watch, menaces, ground, wanted, speed };
    let walk = cheapest(fix.ring().chain([Vec2::ZERO]).map(|heading| (heading, fix.cost_of_walking(heading))))?;
    let escape = if fix.is_caught(walk) && rng.f32() < scene.limits.dash { fix.best_dash() } else { None };
    Some(Step { walk: escape.unwrap_or(walk), dash: escape.is_some() })
}

fn cheapest(costs: impl Iterator<Item = (Vec2, f32)>) -> Option<Vec2> {
    costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(heading, _)| heading)
}

/// The fix that the warden is in. Costs are in health.
struct Fix<'a> {
    scene: Scene<'a>,
    watch: &'a Watch,
    menaces: &'a [Menace],
    ground: &'a Map,
    /// Where it would walk if left in peace.
    wanted: Vec2,
    speed: f32,
}

impl Fix<'_> {
    fn ring(&self) -> impl Iterator<Item = Vec2> {
        let turn = Vec2::from_angle(std::f32::consts::TAU / DIRECTIONS as f32);
        let first = self.wanted.normalize_or(Vec2::X);
        std::iter::successors(Some(first), move |&heading| Some(turn.rotate(heading))).take(DIRECTIONS)
    }

    fn cost_of_walking(&self, heading: Vec2) -> f32 {
        let (scene, crossfire) = (self.scene, &self.watch.crossfire);
        let soon = self.walk(scene.at, heading, SOON);
        let later = self.walk(soon, heading, LATER - SOON);
        let blows: f32 =
            self.menaces.iter().map(|menace| menace.cost(soon, SOON) + 0.6 * menace.cost(later, LATER)).sum();
        let shots = crossfire.harm_at_speed(scene, (soon - scene.at) / SOON) + crossfire.harm_at(scene, soon);
        let cornered = if self.menaces.is_empty() { 0.0 } else { walls_round(self.ground, later) };
        let progress = match self.wanted {
            Vec2::ZERO => -0.3 * heading.length(),
            wanted => wanted.dot(later - scene.at) / (self.speed * LATER).max(0.1),
        };
        let going = scene.sim.world().actors.velocity[scene.row].normalize_or_zero();
        blows + shots + cornered - PROGRESS * progress - STEADINESS * heading.dot(going)
    }

    /// Whether even its best walk will get it hurt.
    fn is_caught(&self, heading: Vec2) -> bool {
        let (scene, soon) = (self.scene, self.walk(self.scene.at, heading, SOON));
        let in_reach = self.menaces.iter().filter(|menace| menace.gap(soon, SOON) < 0.3);
        let shots = self.watch.crossfire.harm_at_speed(scene, (soon - scene.at) / SOON);
        in_reach.map(|menace| if menace.is_winding_up { 3 } else { 1 }).sum::<u32>() >= 3
            || shots > 0.08 * scene.sim.world().actors.max_health[scene.row]
    }

    fn best_dash(&self) -> Option<Vec2> {
        let (scene, world) = (self.scene, self.scene.sim.world());
        world.warden.as_ref().filter(|warden| warden.dash_ready_at <= world.clock)?;
        let dash = scene.level[world.actors.kind[scene.row]].control.as_ref()?.dash?;
        let cost = |to: Vec2| {
            let blows: f32 = self.menaces.iter().map(|menace| menace.cost(to, SOON)).sum();
            let foes = self.watch.foes.iter().map(|foe| world.actors.at[foe.row]);
            let crowd: f32 = foes.map(|at| 4.0 / (0.5 + at.distance_squared(to))).sum();
            blows + crowd + walls_round(self.ground, to) + self.watch.crossfire.harm_at(scene, to)
        };
        let landings = self.ring().map(|heading| (heading, scene.at + heading * (dash.speed * dash.seconds + 0.3)));
        let clear = landings.filter(|&(_, to)| self.ground.walkable_line(scene.at, to, 0.3));
        cheapest(clear.map(|(heading, to)| (heading, cost(to) - heading.dot(self.wanted))))
    }

    /// Where a walk ends, with walls and the nearest fixed bodies in the way.
    fn walk(&self, from: Vec2, heading: Vec2, seconds: f32) -> Vec2 {
        let actors = &self.scene.sim.world().actors;
        let radius = actors.radius[self.scene.row];
        let to = self.ground.slide(from, heading * self.speed * seconds, radius);
        let mut near = self.watch.fixtures.iter().take_while(|fixture| fixture.distance < 4.0);
        let hits = |row: usize, at: Vec2| actors.at[row].distance(at) < actors.radius[row] + radius - 0.15;
        if near.any(|fixture| hits(fixture.row, from.midpoint(to)) || hits(fixture.row, to)) { from } else { to }
    }
}

fn menace(scene: Scene, row: usize) -> Option<Menace> {
    let actors = &scene.sim.world().actors;
    let kind = &scene.level[actors.kind[row]];
    let melee = kind.melee.as_ref().map(|melee| (melee.reach + actors.radius[row], melee.damage[1]));
    let (reach, damage) = blast_of(scene.level, kind).or(melee)?;
    let is_rushing = actors.rush_until[row] > scene.sim.world().clock;
    let chases = actors.has[row].contains(Components::MIND) || actors.route[row].is_none();
    let pursues = chases && !is_rushing && actors.target[row] == Some(actors.id[scene.row]);
    let is_fenced_off = scene.level.map.wall_near(scene.at, actors.at[row]) && scene.at.distance(actors.at[row]) > 2.0;
    (!is_fenced_off).then(|| Menace {
        at: actors.at[row],
        velocity: if pursues { Vec2::ZERO } else { actors.velocity[row] },
        pursuit: if pursues { actors.speed[row] } else { 0.0 },
        reach: reach + actors.radius[scene.row],
        damage,
        is_winding_up: is_rushing || actors.status[row].intersects(Status::STRIKE_WINDUP | Status::ABILITY_WINDUP),
    })
}

/// A cost for having few ways left to run.
fn walls_round(ground: &Map, at: Vec2) -> f32 {
    let ways = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y];
    let shut =
        ways.iter().filter(|&&way| [1.0, 2.2].iter().any(|&far| !ground.is_floor(tile_of(at + way * far)))).count();
    0.6 * (shut * shut) as f32
}
