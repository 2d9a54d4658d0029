//! The state of a night, which is all that a wave restart restores, and the queues between its systems.

use super::abilities::Casts;
use super::actions::Deed;
use super::actors::{Actors, Directory};
use super::boosts::Boosts;
use super::bullets::Bullets;
use super::checksum::{Checksum, Digest};
use super::corpses::Corpses;
use super::damage::Blow;
use super::dice::Dice;
use super::effects::Burns;
use super::graveyard::{Departure, Graveyard};
use super::guns::Guns;
use super::leaders::Leaders;
use super::melee::Strikes;
use super::pickups::Pickups;
use super::spawning::Birth;
use super::warden::Warden;
use super::waves::Waves;
use super::{ActorId, Event, Outcome, Tally, Tick, Workers};
use crate::content::{Difficulty, Level};
use std::collections::VecDeque;
use std::hash::{Hash, Hasher};

#[derive(Clone, Default)]
pub struct World {
    /// Every `_at` and `_until` in the tables is on this clock, which a restart winds back.
    pub clock: Tick,
    pub actors: Actors,
    pub directory: Directory,
    pub graveyard: Graveyard,
    pub guns: Guns,
    pub strikes: Strikes,
    pub casts: Casts,
    pub burns: Burns,
    pub bullets: Bullets,
    pub corpses: Corpses,
    pub pickups: Pickups,
    pub leaders: Leaders,
    /// Kept after the controlled actor dies, when its handle finds nobody.
    pub warden: Option<Warden>,
    pub boosts: Boosts,
    pub waves: Waves,
    pub purse: Purse,
    pub census: Census,
    pub tally: Tally,
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Purse {
    pub lives: u32,
    pub money: u32,
    /// Hundredths of a coin, so that a small bounty still feels a multiplier.
    change: u32,
}

impl Purse {
    pub(super) fn earn(&mut self, money: u32) {
        self.money = self.money.saturating_add(money);
    }

    pub(super) fn earn_bounty(&mut self, bounty: f32) {
        let hundredths = (f64::from(bounty) * 100.0 + 0.5) as u64 + u64::from(self.change);
        self.earn(u32::try_from(hundredths / 100).unwrap_or(u32::MAX));
        self.change = (hundredths % 100) as u32;
    }
}

/// Counters, so that nothing scans for them.
#[derive(Clone, Debug, Default, Hash)]
pub struct Census {
    pub hostiles: u32,
    /// Not yet saved.
    pub hostages: Vec<ActorId>,
}

/// What every system of one tick may read.
#[derive(Clone, Copy)]
pub(super) struct Now<'a> {
    pub level: &'a Level,
    pub difficulty: &'a Difficulty,
    pub clock: Tick,
    pub dice: Dice,
    pub workers: &'a Workers,
}

impl Now<'_> {
    /// A bounty or a reward, at this difficulty.
    pub fn pay(&self, money: f64) -> u32 {
        libm::round(money * f64::from(self.difficulty.money)) as u32
    }
}

/// What one system asks of a later one. All but the events are empty again when a tick ends.
#[derive(Default)]
pub(super) struct Queues {
    pub blows: Vec<Blow>,
    pub deeds: VecDeque<Deed>,
    /// Rows that have a target, and a melee that is not yet in use.
    pub brawlers: Vec<usize>,
    pub departures: Vec<Departure>,
    pub births: Vec<Birth>,
    pub events: Vec<Event>,
}

impl World {
    /// The row of the controlled actor, while it lives.
    pub fn warden_row(&self) -> Option<usize> {
        self.directory.row(self.warden.as_ref()?.id)
    }

    /// The row of the hostile runner with the least way left.
    pub fn leader_row(&self) -> Option<usize> {
        self.directory.row(self.leaders.peek()?)
    }

    pub(super) fn checksum(&self, tick: Tick) -> u64 {
        let mut sum = Checksum::default();
        let tables: [&dyn Digest; 8] = [
            &self.actors,
            &self.guns,
            &self.strikes,
            &self.casts,
            &self.burns,
            &self.bullets,
            &self.corpses,
            &self.pickups,
        ];
        tables.iter().for_each(|table| table.digest(&mut sum));
        (tick, self.clock, self.purse, &self.census, self.outcome, self.waves.number, self.waves.phase).hash(&mut sum);
        (self.graveyard.len(), self.boosts.boons.len()).hash(&mut sum);
        self.warden.digest(&mut sum);
        sum.finish()
    }
}
