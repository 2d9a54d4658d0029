//! Decides where the warden should be: at the head of the horde, on a pickup, with a hostage or after a straggler.

use glam::Vec2;

use super::Scene;
use super::gunplay::Gunplay;
use super::watch::{Watch, is_breakable};
use super::way::{Way, firing_spot};
use crate::content::{Gift, ZoneRole};
use crate::map::{centre_of, tile_of};
use crate::sim::{ActorId, Phase, Status, Tick, ticks};

/// Seconds between changes of plan.
const RETHINK: f32 = 0.5;
/// Seconds that it keeps a wave waiting, at most, while it runs errands.
const PATIENCE: f32 = 90.0;
/// It waits for a hostage that has fallen this far behind.
const LEASH: f32 = 5.0;
/// A runner this many seconds from the gate comes even before a hostage.
const EMERGENCY: f32 = 8.0;
/// The share of its gun's range that it fights at.
const STAND_OFF: f32 = 0.6;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Errand {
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
pub(super) struct Errands {
    errand: Errand,
    next_thought: Tick,
    /// When a wave was last being fought.
    fought_at: Tick,
}

impl Errands {
    pub fn quarry(&self) -> Option<ActorId> {
        match self.errand {
            Errand::Attack(id) | Errand::Snipe(id, _) => Some(id),
            _ => None,
        }
    }

    pub fn is_ready_for_wave(&self, scene: Scene) -> bool {
        match self.errand {
            Errand::Wait => true,
            Errand::Guard(post) => post.distance(scene.at) < 6.0,
            _ => false,
        }
    }

    pub fn has_lost_patience(&self, scene: Scene) -> bool {
        scene.now > self.fought_at + ticks(PATIENCE)
    }

    /// The place to walk toward now, if any. `site` is where the bot wants to build but cannot yet see.
    pub fn pursue(
        &mut self,
        scene: Scene,
        watch: &Watch,
        way: &Way,
        gunplay: &Gunplay,
        site: Option<Vec2>,
    ) -> Option<Vec2> {
        let world = scene.sim.world();
        if world.waves.phase == Phase::Fighting {
            self.fought_at = scene.now;
        }
        if scene.now >= self.next_thought || self.quarry().is_some_and(|id| world.directory.row(id).is_none()) {
            self.next_thought = scene.now + ticks(RETHINK);
            self.errand = self.think(scene, watch, way, site);
        }
        match self.errand {
            Errand::Wait => None,
            Errand::Visit(at) | Errand::Snipe(_, at) | Errand::Guard(at) => Some(at),
            Errand::Fetch(id) => world.directory.row(id).map(|row| world.actors.at[row]),
            Errand::Escort(zone) => {
                let lags = |&row: &usize| world.actors.at[row].distance(scene.at) > LEASH;
                Some(followers(scene).find(lags).map_or(zone, |row| world.actors.at[row]))
            }
            Errand::Attack(id) => close_in(scene, way, gunplay, world.directory.row(id)?),
        }
    }

    fn think(&self, scene: Scene, watch: &Watch, way: &Way, site: Option<Vec2>) -> Errand {
        let world = scene.sim.world();
        let is_fighting = world.waves.phase == Phase::Fighting;
        let has_time = matches!(world.waves.phase, Phase::AwaitingCall | Phase::Done);
        let runner = self.most_urgent_runner(scene);
        let attack = |id: ActorId| attack(scene, way, id);
        // Whom it is already after comes first, since the nearest as the crow flies changes on the way round a wall.
        let hunted = self.quarry().filter(|&id| {
            world.directory.row(id).is_some_and(|row| {
                world.actors.status[row].contains(Status::HOSTILE) && world.actors.route[row].is_none()
            })
        });
        let in_hand = watch.foes.first().filter(|foe| !scene.level.map.wall_near(scene.at, world.actors.at[foe.row]));
        let threat =
            in_hand.filter(|foe| world.actors.target[foe.row] == Some(world.actors.id[scene.row])).map(|foe| foe.id);
        let spare_seconds = runner.map_or(f32::INFINITY, |row| seconds_to_gate(scene, row));

        None.or_else(|| way.barricade.filter(|&id| world.directory.row(id).is_some()).map(Errand::Attack))
            .or_else(|| best_pickup(scene, watch, way, spare_seconds).map(Errand::Visit))
            .or_else(|| self.escort(scene, way, !is_fighting).filter(|_| spare_seconds > EMERGENCY))
            .or_else(|| runner.map(|row| world.actors.id[row]).and_then(attack))
            .or_else(|| threat.and_then(attack))
            .or_else(|| hunted.filter(|_| has_time || is_fighting && watch.nearest_raider.is_some()).and_then(attack))
            .or_else(|| watch.nearest_raider.and_then(|raider| attack(raider.id)))
            .or_else(|| site.filter(|&site| way.can_reach(scene, site)).map(Errand::Visit))
            .or_else(|| watch.nearest_lurker.filter(|_| has_time).and_then(|lurker| attack(lurker.id)))
            .or_else(|| self.waiting_hostage(scene, way).filter(|_| has_time).map(Errand::Fetch))
            .or_else(|| loot(scene, watch).filter(|_| !is_fighting).and_then(attack))
            .or_else(|| post(scene, way).map(Errand::Guard))
            .unwrap_or_default()
    }

    /// The leader, unless the runner that it is already after is nearly as urgent.
    fn most_urgent_runner(&self, scene: Scene) -> Option<usize> {
        const LOYALTY_SECONDS: f32 = 3.0;
        let world = scene.sim.world();
        let leader = world.leader_row()?;
        let is_runner =
            |&row: &usize| world.actors.route[row].is_some() && world.actors.status[row].contains(Status::HOSTILE);
        let current = self.quarry().and_then(|id| world.directory.row(id)).filter(is_runner);
        current
            .filter(|&row| seconds_to_gate(scene, row) < seconds_to_gate(scene, leader) + LOYALTY_SECONDS)
            .or(Some(leader))
    }

    fn escort(&self, scene: Scene, way: &Way, may_gather: bool) -> Option<Errand> {
        const SAME_CRYPT: f32 = 6.0;
        followers(scene).next()?;
        let world = scene.sim.world();
        let is_beside = |id: &ActorId| {
            world.directory.row(*id).is_some_and(|row| world.actors.at[row].distance(scene.at) < SAME_CRYPT)
        };
        let is_fetching = |id: &ActorId| self.errand == Errand::Fetch(*id);
        if let Some(next) =
            self.waiting_hostage(scene, way).filter(|id| may_gather && (is_beside(id) || is_fetching(id)))
        {
            return Some(Errand::Fetch(next));
        }
        if let Errand::Escort(_) = self.errand {
            return Some(self.errand);
        }
        let zones = scene.level.zones.iter().filter(|zone| zone.does == ZoneRole::Rescue);
        let middles = zones.filter_map(|zone| way.ground(scene).nearest_floor(zone.area.centre()));
        nearest(scene, middles.filter(|&at| way.can_reach(scene, at)), |&at| at).map(Errand::Escort)
    }

    fn waiting_hostage(&self, scene: Scene, way: &Way) -> Option<ActorId> {
        let world = scene.sim.world();
        // One on a route finds its own way.
        let waiting = hostages(scene).filter(|&row| world.actors.route[row].is_none()).filter(|&row| {
            !world.actors.status[row].contains(Status::FOLLOWING) && way.can_reach(scene, world.actors.at[row])
        });
        let current = waiting.clone().find(|&row| self.errand == Errand::Fetch(world.actors.id[row]));
        current.or_else(|| nearest(scene, waiting, |&row| world.actors.at[row])).map(|row| world.actors.id[row])
    }
}

fn nearest<T>(scene: Scene, things: impl Iterator<Item = T>, place: impl Fn(&T) -> Vec2) -> Option<T> {
    things.min_by(|a, b| place(a).distance_squared(scene.at).total_cmp(&place(b).distance_squared(scene.at)))
}

fn hostages(scene: Scene) -> impl Iterator<Item = usize> + Clone {
    let world = scene.sim.world();
    world.census.hostages.iter().filter_map(|&id| world.directory.row(id))
}

fn followers(scene: Scene) -> impl Iterator<Item = usize> {
    hostages(scene).filter(move |&row| scene.sim.world().actors.status[row].contains(Status::FOLLOWING))
}

fn seconds_to_gate(scene: Scene, row: usize) -> f32 {
    let actors = &scene.sim.world().actors;
    actors.way[row] / actors.speed[row].max(0.1)
}

/// The range of the gun that it can always fall back on.
fn gun_range(scene: Scene) -> Option<f32> {
    let loaded = scene.sim.world().warden.as_ref()?.guns.iter().filter(|gun| gun.ammo != Some(0));
    loaded.min_by_key(|gun| gun.ammo.is_some()).map(|gun| scene.level[gun.weapon].range)
}

fn attack(scene: Scene, way: &Way, id: ActorId) -> Option<Errand> {
    let (world, range) = (scene.sim.world(), gun_range(scene)?);
    let at = world.actors.at[world.directory.row(id)?];
    if way.can_reach(scene, at) {
        Some(Errand::Attack(id))
    } else {
        firing_spot(scene, way, at, range).map(|spot| Errand::Snipe(id, spot))
    }
}

fn close_in(scene: Scene, way: &Way, gunplay: &Gunplay, row: usize) -> Option<Vec2> {
    let (actors, map) = (&scene.sim.world().actors, &scene.level.map);
    let (at, stand_off) = (actors.at[row], (gun_range(scene)? * STAND_OFF).min(scene.limits.sight[1] - 2.0));
    let (distance, has_shot) = (at.distance(scene.at), gunplay.engaged_at == scene.now);
    if let Some(route) = actors.route[row].map(|route| &scene.level[route].route) {
        // Ahead of a runner, a round that misses it meets the column behind.
        let forward = if actors.status[row].contains(Status::BACKWARD) { -1.0 } else { 1.0 };
        let ahead = |tiles: f32| route.centre(actors.along[row] + forward * tiles);
        let head_start = if distance > 2.0 * stand_off {
            distance * actors.speed[row] / actors.speed[scene.row].max(1.0)
        } else {
            0.0
        };
        let in_sight = [0.8, 0.5]
            .map(|share| ahead(stand_off * share + head_start))
            .into_iter()
            .find(|&spot| head_start > 0.0 || !map.wall_near(spot, at));
        let spot = in_sight.filter(|&spot| way.can_reach(scene, spot)).unwrap_or(at);
        let is_well_placed = has_shot && distance < stand_off && (scene.at - at).dot(actors.velocity[row]) > 0.0;
        return (!is_well_placed).then_some(spot);
    }
    if distance > stand_off || map.wall_near(scene.at, at) {
        return Some(at);
    }
    if has_shot {
        return None;
    }
    // Something is in the line of fire, so it circles for another, and turns back every few seconds.
    let side = if ((scene.now - gunplay.engaged_at) / ticks(3.0)).is_multiple_of(2) { 1.0 } else { -1.0 };
    let round = Vec2::new(0.8, 0.6 * side).rotate((scene.at - at).clamp_length(1.5, 3.5));
    Some(way.ground(scene).slide(at, round, 0.4))
}

fn best_pickup(scene: Scene, watch: &Watch, way: &Way, spare_seconds: f32) -> Option<Vec2> {
    let pickups = &scene.sim.world().pickups;
    // In a lull anything on the screen is worth the walk.
    let leisure =
        if watch.foes_on_screen == 0 && spare_seconds > 20.0 { 6.0 } else { (spare_seconds / 12.0).clamp(0.3, 1.0) };
    let on_screen = pickups.at.iter().zip(&pickups.kind).filter(|&(&at, _)| scene.is_on_screen(at));
    let gains = on_screen.map(|(&at, &kind)| {
        let detour = if scene.level.map.wall_near(scene.at, at) { 2.0 } else { 1.0 };
        (at, tiles_worth(scene, scene.level[kind].gives) * leisure - detour * at.distance(scene.at))
    });
    let worthwhile = gains.filter(|&(at, gain)| gain > 0.0 && way.can_reach(scene, at));
    worthwhile.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(at, _)| at)
}

/// The nearest crate, or the like, that may hold something worth having.
fn loot(scene: Scene, watch: &Watch) -> Option<ActorId> {
    let (level, actors) = (scene.level, &scene.sim.world().actors);
    let is_worth_breaking = |row: usize| {
        let kind = &level[actors.kind[row]];
        let worth: f32 = kind.drops.iter().map(|drop| drop.chance * tiles_worth(scene, level[drop.pickup].gives)).sum();
        worth > 5.0 && kind.on_death.is_empty() && is_breakable(scene, row)
    };
    watch.fixtures.iter().find(|fixture| is_worth_breaking(fixture.row)).map(|fixture| fixture.id)
}

/// How far it would walk for a gift in the middle of a fight.
fn tiles_worth(scene: Scene, gift: Gift) -> f32 {
    let world = scene.sim.world();
    let hurt = 1.0 - world.actors.health[scene.row] / world.actors.max_health[scene.row].max(1.0);
    let guns = world.warden.iter().flat_map(|warden| &warden.guns);
    let spent = guns
        .filter_map(|gun| Some(1.0 - gun.ammo? as f32 / scene.level[gun.weapon].ammo?.max as f32))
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

/// The middle of the route that the wave in hand sends most health down.
fn post(scene: Scene, way: &Way) -> Option<Vec2> {
    let (level, waves) = (scene.level, &scene.sim.world().waves);
    let batches = level.batches(waves.number).filter(|_| waves.phase != Phase::Done);
    let routed = batches.filter_map(|batch| {
        let group = &level[batch.group];
        Some((group.route?, batch.count as f32 * level[group.kind].health.as_ref()?.max))
    });
    let route = &level[routed.max_by(|a, b| a.1.total_cmp(&b.1))?.0].route;
    Some(centre_of(tile_of(route.centre(route.length / 2.0)))).filter(|&post| way.can_reach(scene, post))
}
