//! Counts what happens in a tick, of all that a feat may ask about.

use super::local_player;
use crate::app::feats::Measure;
use crate::content::Components;
use crate::sim::{ActorRef, Event, Sim};

/// In tiles from the warden.
const CLOSE: f32 = 2.0;
const FAR: f32 = 9.0;

/// A count for each measure that has one.
#[derive(Clone, Copy, Default)]
pub struct Tally([f32; Measure::Wave as usize]);

impl Tally {
    pub fn of_tick(sim: &Sim) -> Self {
        let (level, actors, mut tally) = (sim.level(), &sim.world().actors, Self::default());
        let is_warden = |id| Some(id) == local_player::warden_id(sim, local_player::OWNER);
        let is_hostile = |who: ActorRef| level.is_hostile(&level[who.kind], level[who.kind].faction);
        // A tick's hits come before its deaths.
        let mut struck_down = Vec::new();
        for event in sim.events() {
            match *event {
                Event::Hit { who, dealt, .. } if is_warden(who.id) => tally.add(Measure::Harm, dealt),
                Event::Hit { who, dealt, .. } if level[who.kind].components.contains(Components::HOSTAGE) => {
                    tally.add(Measure::MournerHarm, dealt);
                }
                Event::Hit { who, by, .. } if is_warden(by) && actors.row(who.id).is_none() => struck_down.push(who.id),
                Event::Death { who, .. } if is_hostile(who) => {
                    tally.add(Measure::Kills, 1.0);
                    if let Some(from) =
                        local_player::position(sim, local_player::OWNER).filter(|_| struck_down.contains(&who.id))
                    {
                        tally.add(Measure::OwnKills, 1.0);
                        tally.add(Measure::CloseKills, f32::from(from.distance(who.at) <= CLOSE));
                        tally.add(Measure::FarKills, f32::from(from.distance(who.at) >= FAR));
                        tally.add(Measure::BossKills, f32::from(level[who.kind].look.boss));
                    }
                }
                Event::Fire { who, .. } if is_warden(who.id) => tally.add(Measure::Shots, 1.0),
                Event::Escape { who, .. } if is_hostile(who) => tally.add(Measure::Escapes, 1.0),
                Event::Rescue { .. } => tally.add(Measure::Rescues, 1.0),
                Event::Convert { who } if is_hostile(who) => tally.add(Measure::Converts, 1.0),
                Event::Build { .. } => tally.add(Measure::Built, 1.0),
                _ => {}
            }
        }
        tally
    }

    pub fn add(&mut self, measure: Measure, amount: f32) {
        self.0[measure as usize] += amount;
    }

    pub fn get(&self, measure: Measure) -> f32 {
        self.0[measure as usize]
    }

    pub fn and(self, other: &Self) -> Self {
        Self(std::array::from_fn(|place| self.0[place] + other.0[place]))
    }
}
