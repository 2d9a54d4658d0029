//! Keeps the warden alive: tries a ring of directions against what is coming, and takes the one that costs least.

use fastrand::Rng;
use glam::Vec2;

use super::Scene;
use super::watch::{Watch, blast_of};
use super::way::Way;
use crate::content::Components;
use crate::map::{Map, tile_of};
use crate::sim::Status;

const DIRECTIONS: u32 = 12;
/// The two moments ahead, in seconds, at which a direction is judged.
const SOON: f32 = 0.2;
const LATER: f32 = 0.55;
/// The room that it likes to keep beyond a foe's reach.
const COMFORT: f32 = 2.2;
/// What walking the right way is worth, in health.
const PROGRESS: f32 = 3.0;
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
    let (world, ground) = (scene.sim.world(), way.ground(scene));
    let boost = scene.sim.boost(scene.row);
    let (speed, radius) = (world.actors.speed[scene.row] * boost.speed, world.actors.radius[scene.row]);
    let mut menaces = [Menace::default(); MOST_MENACES];
    let near = watch.foes.iter().filter_map(|foe| menace(scene, foe.row));
    let near = near.filter(|menace| menace.gap(scene.at, LATER) < COMFORT + speed * LATER);
    let count = menaces.iter_mut().zip(near).map(|(slot, menace)| *slot = menace).count();
    let menaces = &menaces[..count];
    if menaces.is_empty() && watch.incoming.is_empty() {
        return None;
    }

    let (wanted, going) = (way.heading(scene), world.actors.velocity[scene.row].normalize_or_zero());
    let shot_cost = |velocity: Vec2| -> f32 {
        let each = watch.incoming.iter().map(|round| {
            let (offset, closing) = (round.at - scene.at, round.velocity - velocity);
            let when = (-offset.dot(closing) / closing.length_squared().max(1e-3)).max(0.0);
            round.damage * (1.0 - ((offset + closing * when).length() - radius) / 0.35).clamp(0.0, 1.0)
        });
        each.sum()
    };
    let walk_to = |from: Vec2, step: Vec2| walk(scene, watch, ground, from, step, radius);
    let cost = |heading: Vec2| {
        let soon = walk_to(scene.at, heading * speed * SOON);
        let later = walk_to(soon, heading * speed * (LATER - SOON));
        let blows: f32 = menaces.iter().map(|menace| menace.cost(soon, SOON) + 0.6 * menace.cost(later, LATER)).sum();
        let cornered = if menaces.is_empty() { 0.0 } else { walls_round(ground, later) };
        let progress = if wanted == Vec2::ZERO {
            -0.3 * heading.length()
        } else {
            wanted.dot(later - scene.at) / (speed * LATER).max(0.1)
        };
        blows + shot_cost((soon - scene.at) / SOON) + cornered - PROGRESS * progress - 0.4 * heading.dot(going)
    };
    let (turn, first) = (Vec2::from_angle(std::f32::consts::TAU / DIRECTIONS as f32), wanted.normalize_or(Vec2::X));
    let ring =
        || std::iter::successors(Some(first), move |&heading| Some(turn.rotate(heading))).take(DIRECTIONS as usize);
    let cheapest = |a: &(Vec2, f32), b: &(Vec2, f32)| a.1.total_cmp(&b.1);
    let (walk, _) = ring().chain([Vec2::ZERO]).map(|heading| (heading, cost(heading))).min_by(cheapest)?;

    let soon = walk_to(scene.at, walk * speed * SOON);
    let is_caught = menaces.iter().any(|menace| menace.is_winding_up && menace.gap(soon, SOON) < 0.3)
        || menaces.iter().filter(|menace| menace.gap(soon, SOON) < 0.2).count() >= 3
        || shot_cost((soon - scene.at) / SOON) > 0.08 * world.actors.max_health[scene.row];
    let is_ready = world.warden.as_ref().is_some_and(|warden| warden.dash_ready_at <= world.clock);
    let dash = scene.level[world.actors.kind[scene.row]].control.as_ref().and_then(|control| control.dash);
    let escape = dash.filter(|_| is_caught && is_ready && rng.f32() < scene.limits.dash).and_then(|dash| {
        let landings = ring().map(|heading| (heading, scene.at + heading * (dash.speed * dash.seconds + 0.3)));
        let clear = landings.filter(|&(_, to)| ground.walkable_line(scene.at, to, radius.min(0.45)));
        let crowd = |to: Vec2| {
            watch.foes.iter().map(|foe| 4.0 / (0.5 + world.actors.at[foe.row].distance_squared(to))).sum::<f32>()
        };
        let cost = |to: Vec2| {
            menaces.iter().map(|menace| menace.cost(to, SOON)).sum::<f32>() + crowd(to) + walls_round(ground, to)
        };
        clear.map(|(heading, to)| (heading, cost(to) - heading.dot(wanted))).min_by(cheapest)
    });
    Some(escape.map_or(Step { walk, dash: false }, |(walk, _)| Step { walk, dash: true }))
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

/// Where a step ends, with walls and the nearest fixed bodies in the way.
fn walk(scene: Scene, watch: &Watch, ground: &Map, from: Vec2, step: Vec2, radius: f32) -> Vec2 {
    let actors = &scene.sim.world().actors;
    let to = ground.slide(from, step, radius);
    let mut near = watch.fixtures.iter().take_while(|fixture| fixture.distance < 4.0);
    let hits = |row: usize, at: Vec2| actors.at[row].distance(at) < actors.radius[row] + radius - 0.15;
    if near.any(|fixture| hits(fixture.row, from.midpoint(to)) || hits(fixture.row, to)) { from } else { to }
}

/// A cost for having few ways left to run.
fn walls_round(ground: &Map, at: Vec2) -> f32 {
    let ways = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y];
    let shut =
        ways.iter().filter(|&&way| [1.0, 2.2].iter().any(|&far| !ground.is_floor(tile_of(at + way * far)))).count();
    0.6 * (shut * shut) as f32
}
