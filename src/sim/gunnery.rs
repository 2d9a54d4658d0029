//! A gun's choice of target: the best by its strategy that it can see, reach and shoot without harm to a friend.

use super::aiming::{self, Flight};
use super::ally_check::{self, Line};
use super::physics::Caster;
use super::shots::{self, Mark};
use super::targeting::{self, Search};
use super::world::Now;
use super::{Actors, Trigger};
use crate::content::{Boost, FactionId, Gun, Strategy};
use std::cell::Cell;

/// From this range on, asking the heap of leaders first beats searching the circle.
const LONG_RANGE: f32 = 10.0;
/// A gun gives up until its next look once it has held fire on this many targets.
const HOLDS_TRIED: u32 = 24;

pub(super) struct Shooter<'a> {
    pub row: usize,
    pub gun: &'a Gun,
    pub boost: Boost,
    strategy: Strategy,
    saves: bool,
    search: Search,
}

enum Verdict {
    Clear(Mark),
    /// Hidden, or gone before the round would arrive.
    Pass,
    Held {
        friend: usize,
    },
}

impl<'a> Shooter<'a> {
    pub fn new(now: Now, actors: &Actors, row: usize, gun: &'a Gun, strategy: Strategy, boost: Boost) -> Self {
        let search = Search {
            among: now.level[actors.faction[row]].attacks,
            from: actors.at[row],
            range: now.level[gun.weapon].range * boost.range,
            patience: 4,
            sample: super::dice::scramble(now.clock.into()) as u32,
        };
        Self { row, gun, boost, strategy, saves: gun.save_shots && now.level.rules.save_shots, search }
    }

    /// The target to fire at now, or why there is none. Asking changes nothing.
    pub fn choose(&self, now: Now, caster: &Caster, actors: &Actors, leader: Option<usize>) -> Result<Mark, Trigger> {
        let search = self.search;
        // The heap holds the hostile runners, so it speaks only for a gun that shoots nobody else.
        let heap_serves = self.strategy == Strategy::First
            && search.range >= LONG_RANGE
            && search.among.0 & !now.level[FactionId::PLAYER].attacks.0 == 0;
        if let Some(leader) = leader.filter(|&row| heap_serves && self.wants(actors, row))
            && let Verdict::Clear(mark @ Mark { lead: Some(_), .. }) = self.judge(now, caster, actors, leader)
        {
            return Ok(mark);
        }

        let (saw_doomed, holds) = (Cell::new(false), Cell::new(0));
        let (mut held_by, mut long_shot) = (None, None);
        let is_eligible = |row: usize| {
            saw_doomed.set(saw_doomed.get() || actors.is_doomed(row));
            holds.get() < HOLDS_TRIED && self.wants(actors, row)
        };
        let mark = targeting::pick(caster, search, self.ranking(actors), is_eligible, |row| {
            match self.judge(now, caster, actors, row) {
                // A saving gun would rather shoot someone it can catch.
                Verdict::Clear(mark) if self.saves && mark.lead.is_none() => long_shot = long_shot.or(Some(mark)),
                Verdict::Clear(mark) => return Some(mark),
                Verdict::Held { friend } => {
                    held_by = held_by.or(Some(friend));
                    holds.set(holds.get() + 1);
                }
                Verdict::Pass => {}
            }
            None
        });
        mark.or(long_shot).ok_or(match held_by {
            Some(friend) => Trigger::Held(actors.id[friend]),
            None if self.saves && saw_doomed.get() => Trigger::Saving,
            None => Trigger::Idle,
        })
    }

    /// Whom to point at while it reloads.
    pub fn next_in_line(&self, caster: &Caster, actors: &Actors) -> Option<usize> {
        let search = Search { patience: 0, ..self.search };
        let sees = |row: usize| self.sees(caster, actors, row).then_some(row);
        targeting::pick(caster, search, self.ranking(actors), |row| self.wants(actors, row), sees)
    }

    pub fn wants(&self, actors: &Actors, row: usize) -> bool {
        let Search { among, from, range, .. } = self.search;
        row != self.row
            && actors.is_prey(row, among)
            && !(self.saves && actors.is_doomed(row))
            && actors.at[row].distance_squared(from) <= range * range
    }

    fn ranking(&self, actors: &Actors) -> impl Fn(usize, f32) -> f32 {
        let strategy = self.strategy;
        move |row, distance_squared| strategy.rank(distance_squared, || actors.way_left(row), || actors.health[row])
    }

    fn sees(&self, caster: &Caster, actors: &Actors, row: usize) -> bool {
        caster.sees(actors.at[self.row], actors.at[row], [Some(self.row), Some(row)])
    }

    fn judge(&self, now: Now, caster: &Caster, actors: &Actors, target: usize) -> Verdict {
        if !self.sees(caster, actors, target) {
            return Verdict::Pass;
        }
        let (from, weapon, muzzle) = (actors.at[self.row], &now.level[self.gun.weapon], self.gun.muzzle);
        let seconds = shots::flight_seconds(weapon, &self.boost);
        let lead = aiming::lead(now, actors, target, Flight { from, muzzle, speed: weapon.speed, seconds });
        let aim = lead.map_or(actors.at[target], |lead| lead.at);
        let tip = from + (aim - from).normalize_or(actors.facing[self.row]) * muzzle;
        let runs_behind_a_wall = || aim != actors.at[target] && caster.wall_between(from, aim);
        // Whoever walks freely may well turn before the wall, but a runner keeps to its route.
        let is_hopeless =
            || actors.route[target].is_some() && (lead.is_some_and(|lead| lead.too_late) || runs_behind_a_wall());
        if caster.wall_between(from, tip) || (self.saves && is_hopeless()) {
            return Verdict::Pass;
        }
        let line = Line {
            shooter: self.row,
            target,
            aim,
            weapon,
            pierce: weapon.pierce.saturating_add(self.boost.pierce),
            flight: muzzle + shots::flight(weapon, &self.boost),
            saves: self.saves && lead.is_some() && weapon.spread == 0.0,
            protects: now.level[actors.faction[self.row]].protects,
        };
        match self.gun.ally_check.then(|| ally_check::friend_in_the_way(caster, actors, &line)).flatten() {
            Some(friend) => Verdict::Held { friend },
            None => Verdict::Clear(Mark { row: target, lead, saves: self.saves }),
        }
    }
}
