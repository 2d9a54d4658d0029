//! The last thing that each actor did, kept so that its figure can act it out.

use crate::sim::{ActorId, DT, Event, Tick, Trigger, World};
use glam::Vec2;
use std::collections::VecDeque;

/// No gesture or flinch lasts longer, in ticks.
pub const LONGEST_GESTURE: Tick = 20;
/// Radians a second.
const SWING: f32 = 13.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Gesture {
    #[default]
    Rest,
    Rise,
    Recoil,
    Lunge,
}

/// By actor slot. A revived actor rises, which wipes what the slot's last life did.
#[derive(Default)]
pub struct Gestures {
    last: Vec<(Gesture, Tick)>,
    /// Whose gestures may still be showing, oldest first.
    recent: VecDeque<(ActorId, Tick)>,
    /// The way each gun is drawn. In the simulation most turn at once, which would hide their swing to a new target.
    barrels: Vec<Vec2>,
}

impl Gestures {
    pub fn clear(&mut self) {
        self.last.clear();
        self.recent.clear();
        self.barrels.clear();
    }

    pub fn observe(&mut self, world: &World, events: &[Event]) {
        let clock = world.clock;
        let over = self.recent.partition_point(|&(_, began)| began + LONGEST_GESTURE <= clock);
        self.recent.drain(..over);
        for ((&owner, &aim), &trigger) in world.guns.owner.iter().zip(&world.guns.aim).zip(&world.guns.trigger) {
            let place = |id| world.directory.row(id).map(|row| world.actors.at[row]);
            // A gun that holds fire looks down its amber line.
            let aim = match trigger {
                Trigger::Held(friend) => {
                    place(friend).zip(place(owner)).map_or(aim, |(to, from)| (to - from).normalize_or(aim))
                }
                _ => aim,
            };
            let barrel = slot_of(&mut self.barrels, owner);
            *barrel = barrel.normalize_or(aim).rotate_towards(aim, SWING * DT);
        }
        for event in events {
            match *event {
                Event::Spawn { who, .. } | Event::Convert { who } => self.note(who.id, Gesture::Rise, clock),
                Event::Fire { who, heading, .. } => {
                    self.note(who.id, Gesture::Recoil, clock);
                    *slot_of(&mut self.barrels, who.id) = heading;
                }
                Event::Strike { who, .. } => self.note(who.id, Gesture::Lunge, clock),
                Event::WaveRestart(_) => self.clear(),
                _ => {}
            }
        }
    }

    /// The gesture, and when it began.
    #[inline]
    pub fn of(&self, id: ActorId) -> (Gesture, Tick) {
        self.last.get(id.slot as usize).copied().unwrap_or_default()
    }

    pub fn recent(&self) -> impl Iterator<Item = ActorId> {
        self.recent.iter().map(|&(id, _)| id)
    }

    pub fn barrel_of(&self, id: ActorId) -> Option<Vec2> {
        self.barrels.get(id.slot as usize)?.try_normalize()
    }

    fn note(&mut self, id: ActorId, gesture: Gesture, clock: Tick) {
        *slot_of(&mut self.last, id) = (gesture, clock);
        self.recent.push_back((id, clock));
    }
}

fn slot_of<T: Clone + Default>(column: &mut Vec<T>, id: ActorId) -> &mut T {
    let slot = id.slot as usize;
    if slot >= column.len() {
        column.resize(slot + 1, T::default());
    }
    &mut column[slot]
}
