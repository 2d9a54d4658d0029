//! Who has which buff: boons for the night, power-ups for a while, and auras while near.

use super::dice::Purpose;
use super::minds::THINK_PERIOD;
use super::time::ticks;
use super::world::{Now, World};
use super::{Actors, Event, Physics, Tick, building, pickups};
use crate::content::{Boost, BuffId, Components, Factions, Holder, Level};

const BOONS_IN_AN_OFFER: usize = 3;

#[derive(Clone)]
pub struct Boosts {
    /// Waiting to be chosen from.
    pub offer: Vec<BuffId>,
    /// Chosen so far.
    pub boons: Vec<BuffId>,
    /// The warden's, each with the clock at which it ends.
    pub power_ups: Vec<(BuffId, Tick)>,
    warden: Boost,
    towers: Boost,
}

impl Default for Boosts {
    fn default() -> Self {
        Self { offer: Vec::new(), boons: Vec::new(), power_ups: Vec::new(), warden: Boost::NONE, towers: Boost::NONE }
    }
}

impl Boosts {
    #[inline]
    pub(super) fn of(&self, level: &Level, actors: &Actors, row: usize) -> Boost {
        let own = if actors.has[row].contains(Components::CONTROL) {
            self.power_ups.iter().fold(self.warden, |boost, &(buff, _)| boost.and(level[buff].boost))
        } else if building::is_tower(level, actors, row) {
            self.towers
        } else {
            Boost::NONE
        };
        actors.buff[row].map_or(own, |buff| own.and(level[buff].boost))
    }

    pub(super) fn bounty(&self, level: &Level) -> f32 {
        let power_ups: f32 = self.power_ups.iter().map(|&(buff, _)| level[buff].boost.bounty).product();
        self.warden.bounty * self.towers.bounty * power_ups
    }

    pub(super) fn power_up(&mut self, clock: Tick, buff: BuffId, seconds: f32) {
        self.power_ups.retain(|&(held, _)| held != buff);
        self.power_ups.push((buff, clock + ticks(seconds)));
    }

    pub(super) fn make_offer(&mut self, now: Now) {
        let mut rng = now.dice.roll(Purpose::Boon, 0);
        let helps = |buff: &BuffId| {
            !now.level.towers.is_empty() || now.level[*buff].boon.is_none_or(|boon| boon.holder == Holder::Warden)
        };
        let mut pool: Vec<BuffId> = now.level.boons.iter().copied().filter(helps).collect();
        let draws = pool.len().min(BOONS_IN_AN_OFFER);
        self.offer = (0..draws).map(|_| pool.swap_remove(rng.u32(..pool.len() as u32) as usize)).collect();
    }

    /// Ends what has run out, and renews each aura's buff when its owner's turn comes.
    pub(super) fn refresh(
        &mut self,
        now: Now,
        physics: &Physics,
        due: &[usize],
        actors: &mut Actors,
        warden: Option<usize>,
    ) {
        self.power_ups.retain(|&(_, until)| now.clock < until);
        let caster = physics.caster(now.level);
        for &row in due {
            let boosted = actors.buff[row].is_some() || self.towers.regen != 0.0;
            if boosted {
                actors.buff[row].take_if(|_| actors.buff_until[row] <= now.clock);
                self.settle_regen(now.level, actors, row);
            }
            if actors.has[row].contains(Components::AURA)
                && let Some(aura) = now.level[actors.kind[row]].aura
            {
                caster.each_in_area(Factions::only(actors.faction[row]), actors.at[row], aura.radius, |other| {
                    // Of two auras the one defined later wins, which for a tower's upgrades is the stronger.
                    if other != row && actors.buff[other].is_none_or(|held| held <= aura.buff) {
                        actors.buff[other] = Some(aura.buff);
                        actors.buff_until[other] = now.clock + THINK_PERIOD + 1;
                    }
                });
            }
        }
        if let Some(row) = warden {
            self.settle_regen(now.level, actors, row);
        }
    }

    fn settle_regen(&self, level: &Level, actors: &mut Actors, row: usize) {
        if let Some(health) = &level[actors.kind[row]].health {
            actors.regen[row] = (health.regen + self.of(level, actors, row).regen).max(0.0);
        }
    }
}

pub(super) fn choose_boon(now: Now, world: &mut World, choice: Option<u8>, events: &mut Vec<Event>) {
    let offer = std::mem::take(&mut world.boosts.offer);
    let Some(&chosen) = choice.and_then(|place| offer.get(usize::from(place))) else { return };
    let buff = &now.level[chosen];
    let held = match buff.boon.map(|boon| boon.holder) {
        Some(Holder::Towers) => &mut world.boosts.towers,
        Some(Holder::Warden) | None => &mut world.boosts.warden,
    };
    *held = held.and(buff.boost);
    world.boosts.boons.push(chosen);
    if let Some(boon) = buff.boon {
        pickups::give(now, world, boon.gives);
    }
    events.push(Event::Boon(chosen));
}
