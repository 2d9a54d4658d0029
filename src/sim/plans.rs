//! What an actor means to do until it next thinks: chase, search, hunt, follow, patrol, wander or run.

use super::dice::{Purpose, between};
use super::fields::{Fields, Goal};
use super::time::ticks;
use super::world::Now;
use super::{Actors, Status, Steer, hostages, melee};
use crate::content::{Alert, Components, Idle, Mind};
use crate::map::tile_of;
use glam::Vec2;

/// A gunner closes to this share of its range.
const GUNNERS_DISTANCE: f32 = 0.7;
const FOLLOWING_DISTANCE: f32 = 1.3;
/// How near counts as being at a patrol's point, or where a target was last seen.
const THERE: f32 = 0.6;
/// How far from its post a patrol with no points paces, and a searcher strays.
const BEAT: f32 = 3.0;
/// The most radians by which a wanderer veers at a thought.
const VEER: f32 = 0.5;

#[derive(Clone, Copy)]
pub(super) enum Plan {
    CarryOn,
    Stand,
    Wander { facing: Vec2, throttle: f32 },
    Walk { to: Vec2, stop: f32, throttle: f32, by_field: Option<Goal>, leg: u16 },
    Rejoin,
}

#[derive(Clone, Copy)]
pub(super) struct Situation<'a> {
    pub row: usize,
    pub mind: Option<&'a Mind>,
    pub seen: Option<usize>,
    pub hunts: bool,
    pub warden: Option<usize>,
}

struct Planner<'a> {
    now: Now<'a>,
    actors: &'a Actors,
    fields: &'a Fields,
    row: usize,
}

pub(super) fn plan(now: Now, actors: &Actors, fields: &Fields, situation: Situation) -> Plan {
    let Situation { row, mind, seen, hunts, warden } = situation;
    let planner = Planner { now, actors, fields, row };
    let chaser = mind.filter(|mind| mind.alert == Alert::Chase);
    if !actors.can_move(row) || actors.has[row].contains(Components::CONTROL) {
        Plan::CarryOn
    } else if actors.status[row].contains(Status::FOLLOWING) {
        warden.map_or(Plan::Stand, |warden| planner.follow(warden))
    } else if actors.route[row].is_some() {
        planner.run(chaser, seen)
    } else if let Some(target) = seen {
        if chaser.is_some() || hunts { planner.close_in(target, mind) } else { Plan::Stand }
    } else if hunts {
        let prey = Goal::Prey(now.level[actors.faction[row]].attacks);
        Plan::Walk { to: actors.at[row], stop: 0.0, throttle: 1.0, by_field: Some(prey), leg: 0 }
    } else if let Some(mind) =
        chaser.filter(|_| actors.status[row].contains(Status::ALERT) || now.clock < actors.search_until[row])
    {
        planner.search(mind)
    } else {
        mind.map_or(Plan::Stand, |mind| planner.idle(mind, warden))
    }
}

impl Planner<'_> {
    fn at(&self) -> Vec2 {
        self.actors.at[self.row]
    }

    /// Straight there if the way is clear, and down a shared field if not.
    fn walk(&self, to: Vec2, stop: f32, throttle: f32, field: Goal) -> Plan {
        let is_straight =
            || self.fields.is_straight(&self.now.level.map, self.at(), to, self.actors.radius[self.row], stop);
        let by_field = (self.at().distance(to) > stop && !is_straight()).then_some(field);
        Plan::Walk { to, stop, throttle, by_field, leg: self.actors.leg[self.row] }
    }

    fn errand(&self, to: Vec2, throttle: f32) -> Plan {
        self.walk(to, 0.0, throttle, Goal::Errand(tile_of(to)))
    }

    fn close_in(&self, target: usize, mind: Option<&Mind>) -> Plan {
        let Self { now, actors, row, .. } = *self;
        let (kind, to) = (&now.level[actors.kind[row]], actors.at[target]);
        let touching = self.at().distance(to) - melee::gap(now.level, actors, row, target);
        let stop = match (&kind.gun, &kind.melee) {
            (Some(gun), _) if actors.has[row].contains(Components::GUN) => {
                now.level[gun.weapon].range * GUNNERS_DISTANCE
            }
            (_, Some(melee)) => touching + melee.reach / 4.0,
            _ => touching,
        };
        let prey = mind.and_then(|mind| mind.watches).unwrap_or(now.level[actors.faction[row]].attacks);
        self.walk(to, stop, 1.0, Goal::Prey(prey))
    }

    fn follow(&self, warden: usize) -> Plan {
        let (level, to) = (self.now.level, self.actors.at[warden]);
        let is_hostage = self.actors.has[self.row].contains(Components::HOSTAGE);
        // Trailing behind, it might never cross into the zone that the warden stands in.
        match hostages::rescue_zone_at(level, to).filter(|_| is_hostage) {
            Some(zone) if level.map.walkable_line(to, zone.centre(), 0.0) => {
                self.walk(zone.centre(), 0.0, 1.0, Goal::Warden)
            }
            Some(_) => self.walk(to, 0.0, 1.0, Goal::Warden),
            None => self.walk(to, FOLLOWING_DISTANCE, 1.0, Goal::Warden),
        }
    }

    /// A chasing runner leaves its route until its leash or its patience runs out, and then runs on for as long.
    fn run(&self, chaser: Option<&Mind>, seen: Option<usize>) -> Plan {
        let Self { now, actors, row, .. } = *self;
        let (steer, chase_ends_at) = (actors.steer[row], actors.search_until[row]);
        let chase = chaser.zip(seen).zip(actors.route[row]).filter(|&((mind, _), route)| match steer {
            Steer::Run => chase_ends_at == 0 || now.clock >= chase_ends_at + ticks(mind.patience),
            Steer::Rejoin => false,
            _ => {
                now.clock < chase_ends_at
                    && self.at().distance(now.level[route].route.centre(actors.along[row])) < mind.leash
            }
        });
        match chase {
            Some(((mind, target), _)) => self.close_in(target, Some(mind)),
            None if matches!(steer, Steer::Run | Steer::Rejoin) => Plan::CarryOn,
            None => Plan::Rejoin,
        }
    }

    /// Goes to where the target was last seen, and casts about there.
    fn search(&self, mind: &Mind) -> Plan {
        let spot = self.actors.last_seen[self.row];
        let arrived = self.actors.steer[self.row] == Steer::Wander && self.at().distance(spot) < BEAT;
        if arrived || self.at().distance(spot) < THERE { self.wander(mind) } else { self.errand(spot, 1.0) }
    }

    fn idle(&self, mind: &Mind, warden: Option<usize>) -> Plan {
        let waits_to_be_reached = self.actors.has[self.row].contains(Components::HOSTAGE);
        match mind.idle {
            Idle::Stand => Plan::Stand,
            Idle::Wander => self.wander(mind),
            Idle::Patrol => self.patrol(mind),
            Idle::Follow => warden.filter(|_| !waits_to_be_reached).map_or(Plan::Stand, |warden| self.follow(warden)),
        }
    }

    fn wander(&self, mind: &Mind) -> Plan {
        let veer =
            between(&mut self.now.dice.roll(Purpose::Wander, self.actors.id[self.row].life.get()), [-VEER, VEER]);
        let facing = self.actors.facing[self.row];
        Plan::Wander { facing: (facing + facing.perp() * veer).normalize_or(Vec2::X), throttle: mind.stroll }
    }

    fn patrol(&self, mind: &Mind) -> Plan {
        let Self { now, actors, row, .. } = *self;
        let points = actors.placement[row].map_or(&[][..], |placed| &now.level.place[placed as usize].patrol);
        if points.is_empty() {
            let (home, from_post) = (actors.home[row], self.at().distance(actors.home[row]));
            let facing = if from_post > BEAT { (home - self.at()) / from_post } else { actors.facing[row] };
            return if from_post > 1.5 * BEAT {
                self.errand(home, mind.stroll)
            } else {
                Plan::Wander { facing, throttle: mind.stroll }
            };
        }
        let leg = usize::from(actors.leg[row]) % points.len();
        let next = (leg + usize::from(self.at().distance(points[leg]) < THERE)) % points.len();
        let mut plan = self.errand(points[next], mind.stroll);
        if let Plan::Walk { leg, .. } = &mut plan {
            *leg = next as u16;
        }
        plan
    }
}
