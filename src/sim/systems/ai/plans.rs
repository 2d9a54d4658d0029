//! What an actor means to do until it next thinks: chase, search, hunt, follow, patrol, wander or run.

use super::flow_fields::is_straight_walk;
use crate::content::{Alert, Components, Idle, Mind};
use crate::cpu::unit;
use crate::map::{Tile, tile_of};
use crate::sim::context::TickContext;
use crate::sim::rng::{Purpose, between};
use crate::sim::state::{Actors, FieldGoal, FlowFields, Paths, Status, Steer};
use crate::sim::systems::geometry::gap_between;
use crate::sim::time::ticks;
use glam::Vec2;

/// A gunner closes to this share of its range.
const GUNNERS_DISTANCE: f32 = 0.7;
const FOLLOWING_DISTANCE: f32 = 1.3;
/// How near counts as being at a patrol's point, or where a target was last seen.
const ARRIVAL_DISTANCE: f32 = 0.6;
/// How far from its post a patrol with no points paces, and a searcher strays.
const ROAM_DISTANCE: f32 = 3.0;
/// The most radians by which a wanderer veers at a thought.
const VEER: f32 = 0.5;

#[derive(Clone, Copy)]
pub enum Plan {
    Continue,
    Stand,
    Wander { facing: Vec2, throttle: f32 },
    Walk { to: Vec2, stop: f32, throttle: f32, by_field: Option<FieldGoal>, leg: u16 },
    Rejoin,
}

#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub row: usize,
    pub mind: Option<&'a Mind>,
    pub seen: Option<usize>,
    pub hunts: bool,
    /// For a flyer that hunts, the nearest prey: it has no field to lead it.
    pub quarry: Option<usize>,
    /// The rows of those that live.
    pub wardens: &'a [usize],
    /// Of several, the one whom it follows.
    pub leader: Option<usize>,
}

struct Planner<'a> {
    ctx: TickContext<'a>,
    actors: &'a Actors,
    fields: &'a FlowFields,
    paths: &'a Paths,
    row: usize,
}

pub fn plan(ctx: TickContext, actors: &Actors, fields: &FlowFields, paths: &Paths, situation: Situation) -> Plan {
    let Situation { row, mind, seen, hunts, quarry, wardens, leader } = situation;
    let planner = Planner { ctx: ctx.for_mover(actors.tags.flies(row)), actors, fields, paths, row };
    let chaser = mind.filter(|mind| mind.alert == Alert::Chase);
    let plan = if !actors.tags.can_move(row) || actors.tags.has(row, Components::CONTROL) {
        Plan::Continue
    } else if actors.tags.status[row].contains(Status::FOLLOWING) {
        let follow = |row: usize| planner.follow(actors.body.at[row], FieldGoal::Leader(actors.tags.id[row]));
        leader.map_or_else(|| planner.follow_nearest(wardens), follow)
    } else if actors.steering.route[row].is_some() {
        planner.run(chaser, seen)
    } else if let Some(target) = seen {
        if chaser.is_some() || hunts { planner.close_in(target, mind) } else { Plan::Stand }
    } else if let Some(quarry) = quarry {
        planner.walk_to(actors.body.at[quarry], 1.0)
    } else if hunts {
        let prey = FieldGoal::Prey(ctx.level[actors.tags.faction[row]].attacks);
        Plan::Walk { to: actors.body.at[row], stop: 0.0, throttle: 1.0, by_field: Some(prey), leg: 0 }
    } else if let Some(mind) =
        chaser.filter(|_| actors.tags.status[row].contains(Status::ALERT) || ctx.clock < actors.mind.search_until[row])
    {
        planner.search(mind)
    } else {
        mind.map_or(Plan::Stand, |mind| planner.idle(mind, wardens))
    };
    match plan {
        // No round could reach one that hovered over a wall.
        Plan::Stand if actors.tags.flies(row) && ctx.map.tile_at(planner.at()) == Tile::Wall => {
            ctx.map.nearest_floor(planner.at()).map_or(plan, |floor| planner.walk_to(floor, 1.0))
        }
        _ => plan,
    }
}

impl Planner<'_> {
    fn at(&self) -> Vec2 {
        self.actors.body.at[self.row]
    }

    /// Straight there if the way is clear, and down a shared field if not.
    fn walk(&self, to: Vec2, stop: f32, throttle: f32, field: FieldGoal) -> Plan {
        let is_straight =
            || is_straight_walk(self.fields, self.ctx.map, self.at(), to, self.actors.body.radius[self.row], stop);
        let by_field =
            (self.at().distance(to) > stop && !self.actors.tags.flies(self.row) && !is_straight()).then_some(field);
        Plan::Walk { to, stop, throttle, by_field, leg: self.actors.mind.patrol_leg[self.row] }
    }

    fn walk_to(&self, to: Vec2, throttle: f32) -> Plan {
        self.walk(to, 0.0, throttle, FieldGoal::Tile(tile_of(to)))
    }

    fn close_in(&self, target: usize, mind: Option<&Mind>) -> Plan {
        let Self { ctx, actors, row, .. } = *self;
        let (kind, to) = (&ctx.level[actors.tags.kind[row]], actors.body.at[target]);
        let touching = self.at().distance(to) - gap_between(ctx.level, &actors.tags, &actors.body, row, target);
        let stop = match (&kind.gun, &kind.melee) {
            (Some(gun), _) if actors.tags.has(row, Components::GUN) => ctx.level[gun.weapon].range * GUNNERS_DISTANCE,
            (_, Some(melee)) => touching + melee.reach / 4.0,
            _ => touching,
        };
        let prey = mind.and_then(|mind| mind.watches).unwrap_or(ctx.level[actors.tags.faction[row]].attacks);
        self.walk(to, stop, 1.0, FieldGoal::Prey(prey))
    }

    fn follow_nearest(&self, wardens: &[usize]) -> Plan {
        let distance = |to: &Vec2| to.distance_squared(self.at());
        let places = wardens.iter().map(|&row| self.actors.body.at[row]);
        let nearest = places.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.map_or(Plan::Stand, |to| self.follow(to, FieldGoal::Warden))
    }

    fn follow(&self, to: Vec2, field: FieldGoal) -> Plan {
        let is_hostage = self.actors.tags.has(self.row, Components::HOSTAGE);
        // Trailing behind, it might never cross into the zone that the warden stands in.
        match self.ctx.level.rescue_zones.area_at(to).filter(|_| is_hostage) {
            Some(zone) if self.ctx.map.walkable_line(to, zone.centre(), 0.0) => {
                self.walk(zone.centre(), 0.0, 1.0, field)
            }
            Some(_) => self.walk(to, 0.0, 1.0, field),
            None => self.walk(to, FOLLOWING_DISTANCE, 1.0, field),
        }
    }

    /// A chasing runner leaves its route until its leash or its patience runs out, and then runs on for as long.
    fn run(&self, chaser: Option<&Mind>, seen: Option<usize>) -> Plan {
        let Self { ctx, actors, row, .. } = *self;
        let (steer, chase_ends_at) = (actors.motion.steer[row], actors.mind.search_until[row]);
        let chase = chaser.zip(seen).zip(actors.steering.route[row]).filter(|&((mind, _), route)| match steer {
            Steer::Run => chase_ends_at == 0 || ctx.clock >= chase_ends_at + ticks(mind.patience),
            Steer::Rejoin => false,
            _ => {
                ctx.clock < chase_ends_at
                    && self.at().distance(ctx.level[route].route.centre(actors.motion.along[row])) < mind.leash
            }
        });
        match chase {
            Some(((mind, target), _)) => self.close_in(target, Some(mind)),
            None if steer == Steer::Run => Plan::Continue,
            None => Plan::Rejoin,
        }
    }

    /// Goes to where the target was last seen, and casts about there.
    fn search(&self, mind: &Mind) -> Plan {
        let spot = self.actors.mind.last_seen[self.row];
        let arrived = self.actors.motion.steer[self.row] == Steer::Wander && self.at().distance(spot) < ROAM_DISTANCE;
        if arrived || self.at().distance(spot) < ARRIVAL_DISTANCE { self.wander(mind) } else { self.walk_to(spot, 1.0) }
    }

    fn idle(&self, mind: &Mind, wardens: &[usize]) -> Plan {
        let waits_to_be_reached = self.actors.tags.has(self.row, Components::HOSTAGE);
        match mind.idle {
            Idle::Stand => Plan::Stand,
            Idle::Wander => self.wander(mind),
            Idle::Patrol => self.patrol(mind),
            Idle::Follow if waits_to_be_reached => Plan::Stand,
            Idle::Follow => self.follow_nearest(wardens),
        }
    }

    fn wander(&self, mind: &Mind) -> Plan {
        let veer = between(
            &mut self.ctx.rng.stream(Purpose::Wander, self.actors.tags.id[self.row].generation.get()),
            [-VEER, VEER],
        );
        let facing = self.actors.body.facing[self.row];
        Plan::Wander { facing: unit(facing + facing.perp() * veer).unwrap_or(Vec2::X), throttle: mind.stroll }
    }

    fn patrol(&self, mind: &Mind) -> Plan {
        let Self { ctx, actors, row, .. } = *self;
        let points = actors.mind.placement[row].map_or(&[][..], |placed| &ctx.level.place[placed as usize].patrol);
        if points.is_empty() {
            let (home, from_post) = (actors.mind.home[row], self.at().distance(actors.mind.home[row]));
            let facing =
                if from_post > ROAM_DISTANCE { (home - self.at()) / from_post } else { actors.body.facing[row] };
            return if from_post > 1.5 * ROAM_DISTANCE {
                self.walk_to(home, mind.stroll)
            } else {
                Plan::Wander { facing, throttle: mind.stroll }
            };
        }
        let leg = usize::from(actors.mind.patrol_leg[row]) % points.len();
        // With no way to a point, it goes as far as it can and then turns for the next.
        let is_stopped = actors.body.velocity[row].length() < 0.1 * mind.stroll * actors.steering.speed[row]
            && self.paths.of(&actors.steering, row).is_some_and(|path| path.is_blocked && !path.is_waiting);
        let next = (leg + usize::from(is_stopped || self.at().distance(points[leg]) < ARRIVAL_DISTANCE)) % points.len();
        let mut plan = self.walk_to(points[next], mind.stroll);
        if let Plan::Walk { leg, .. } = &mut plan {
            *leg = next as u16;
        }
        plan
    }
}
