//! A gun's choice of target: the best by its strategy that it can see, reach and shoot without harm to a friend.

use super::aiming::{self, Flight};
use super::ally_check::{self, LineOfFire};
use super::rounds::Rounds;
use super::shots::{self, Target};
use crate::content::{Bans, Boost, Factions, Gun, Strategy};
use crate::sim::context::TickContext;
use crate::sim::physics::SpatialQuery;
use crate::sim::rng::scramble;
use crate::sim::state::{GunStatus, Health, Kinematics};
use crate::sim::systems::ai::targeting::{self, Search};
use std::cell::Cell;

/// From this range on, asking the heap of leaders first beats searching the circle.
const LONG_RANGE: f32 = 10.0;
/// In a horde, the nearest is within this many tiles.
const CLOSE_BY: f32 = 2.0;
/// A gun gives up until its next look once it has held fire on this many targets.
const HOLDS_TRIED: u32 = 24;

pub struct Shooter<'a> {
    pub row: usize,
    pub gun: &'a Gun,
    pub boost: Boost,
    rounds: Rounds,
    strategy: Strategy,
    saves: bool,
    search: Search,
}

enum Verdict {
    Clear(Target),
    /// Hidden, or gone before the bullet would arrive.
    Pass,
    Held {
        friend: usize,
    },
}

impl<'a> Shooter<'a> {
    pub fn new(
        ctx: TickContext,
        actors: Kinematics,
        row: usize,
        gun: &'a Gun,
        strategy: Strategy,
        boost: Boost,
        rounds: Rounds,
    ) -> Self {
        let range = shots::gun_range(&ctx.level[gun.weapon], &boost);
        let search = Search {
            among: ctx.level[actors.tags.faction[row]].attacks,
            from: actors.body.at[row],
            range,
            likely_within: (strategy == Strategy::Nearest && range > CLOSE_BY).then_some(CLOSE_BY),
            shortlists: 4,
            sample: scramble(ctx.clock.into()) as u32,
        };
        let saves = gun.save_shots && ctx.level.rules.save_shots && !boost.forbids.contains(Bans::CLAIMS);
        Self { row, gun, boost, rounds, strategy, saves, search }
    }

    /// The target to fire at now, or why there is none. Asking changes nothing.
    pub fn choose(
        &self,
        ctx: TickContext,
        query: &SpatialQuery,
        actors: Kinematics,
        health: &Health,
        leader: Option<usize>,
    ) -> Result<Target, GunStatus> {
        let search = self.search;
        // The heap holds the hostile runners, so it speaks only for a gun that shoots nobody else.
        let heap_serves = self.strategy == Strategy::First
            && search.range >= LONG_RANGE
            && search.among.0 & !ctx.level.hostile_factions().0 == 0;
        if let Some(leader) = leader.filter(|&row| heap_serves && self.wants(actors, health, row))
            && let Verdict::Clear(target @ Target { lead: Some(_), .. }) =
                self.judge(ctx, query, actors, health, leader)
        {
            return Ok(target);
        }

        let (saw_doomed, holds) = (Cell::new(false), Cell::new(0));
        let (mut held_by, mut long_shot) = (None, None);
        let is_eligible = |row: usize| {
            saw_doomed.set(saw_doomed.get() || health.is_doomed(row));
            holds.get() < HOLDS_TRIED && self.wants(actors, health, row)
        };
        let target = targeting::pick(query, search, self.ranking(actors, health), is_eligible, |row| {
            match self.judge(ctx, query, actors, health, row) {
                // A saving gun would rather shoot someone it can catch.
                Verdict::Clear(target) if self.saves && target.lead.is_none() => long_shot = long_shot.or(Some(target)),
                Verdict::Clear(target) => return Some(target),
                Verdict::Held { friend } => {
                    held_by = held_by.or(Some(friend));
                    holds.set(holds.get() + 1);
                }
                Verdict::Pass => {}
            }
            None
        });
        target.or(long_shot).ok_or(match held_by {
            Some(friend) => GunStatus::Held(actors.tags.id[friend]),
            None if self.saves && saw_doomed.get() => GunStatus::Saving,
            None => GunStatus::Idle,
        })
    }

    /// Whom to point at while it reloads.
    pub fn next_in_line(&self, query: &SpatialQuery, actors: Kinematics, health: &Health) -> Option<usize> {
        let search = Search { shortlists: 0, ..self.search };
        let sees = |row: usize| self.sees(query, actors, row).then_some(row);
        targeting::pick(query, search, self.ranking(actors, health), |row| self.wants(actors, health, row), sees)
    }

    pub fn wants(&self, actors: Kinematics, health: &Health, row: usize) -> bool {
        let Search { among, from, range, .. } = self.search;
        row != self.row
            && actors.tags.is_prey(row, among)
            && !(self.saves && health.is_doomed(row))
            && actors.body.at[row].distance_squared(from) <= range * range
    }

    fn ranking(&self, actors: Kinematics, health: &Health) -> impl Fn(usize, f32) -> f32 {
        let strategy = self.strategy;
        move |row, distance_squared| strategy.rank(distance_squared, || actors.route_left(row), || health.left(row))
    }

    fn sees(&self, query: &SpatialQuery, actors: Kinematics, row: usize) -> bool {
        query.sees(actors.body.at[self.row], actors.body.at[row], [Some(self.row), Some(row)])
    }

    fn judge(
        &self,
        ctx: TickContext,
        query: &SpatialQuery,
        actors: Kinematics,
        health: &Health,
        target: usize,
    ) -> Verdict {
        if !self.sees(query, actors, target) {
            return Verdict::Pass;
        }
        let (from, weapon, muzzle) = (actors.body.at[self.row], &ctx.level[self.gun.weapon], self.gun.muzzle);
        let seconds = shots::flight_seconds(weapon, ctx.level[self.rounds.guide].homing, &self.boost);
        let lead = aiming::lead(ctx, actors, target, Flight { from, muzzle, speed: weapon.speed, seconds });
        let aim = lead.map_or(actors.body.at[target], |lead| lead.at);
        let tip = from + (aim - from).normalize_or(actors.body.facing[self.row]) * muzzle;
        let runs_behind_a_wall = || aim != actors.body.at[target] && query.wall_between(from, aim);
        // Whoever walks freely may well turn before the wall, but a runner keeps to its route.
        let is_hopeless = || {
            actors.steering.route[target].is_some() && (lead.is_some_and(|lead| lead.too_late) || runs_behind_a_wall())
        };
        if query.wall_between(from, tip) || (self.saves && is_hopeless()) {
            return Verdict::Pass;
        }
        let faction = actors.tags.faction[self.row];
        let forsaken =
            if self.boost.forbids.contains(Bans::HOLDING_FIRE) { Factions::only(faction) } else { Factions(0) };
        let line = LineOfFire {
            shooter: self.row,
            target,
            aim,
            rounds: self.rounds,
            speed: weapon.speed,
            reach: muzzle + weapon.flight_distance(&self.boost),
            saves: self.saves && lead.is_some() && self.rounds.spread == 0.0,
            protects: Factions(ctx.level[faction].protects.0 & !forsaken.0),
        };
        match self
            .gun
            .ally_check
            .then(|| ally_check::friend_in_the_way(query, actors.tags, actors.body, health, &line))
            .flatten()
        {
            Some(friend) => Verdict::Held { friend },
            None => Verdict::Clear(Target { row: target, lead, saves: self.saves }),
        }
    }
}
