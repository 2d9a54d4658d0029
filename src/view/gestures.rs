//! The last thing that each actor did, kept so that its figure can act it out.

use crate::sim::{ActorId, Event, Tick};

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
pub struct Gestures(Vec<(Gesture, Tick)>);

impl Gestures {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn observe(&mut self, events: &[Event], clock: Tick) {
        for event in events {
            match *event {
                Event::Spawn { who, .. } | Event::Convert { who } => self.note(who.id, Gesture::Rise, clock),
                Event::Fire { who, .. } => self.note(who.id, Gesture::Recoil, clock),
                Event::Strike { who, .. } => self.note(who.id, Gesture::Lunge, clock),
                Event::WaveRestart(_) => self.clear(),
                _ => {}
            }
        }
    }

    /// The gesture, and when it began.
    #[inline]
    pub fn of(&self, id: ActorId) -> (Gesture, Tick) {
        self.0.get(id.slot as usize).copied().unwrap_or_default()
    }

    fn note(&mut self, id: ActorId, gesture: Gesture, clock: Tick) {
        let slot = id.slot as usize;
        if slot >= self.0.len() {
            self.0.resize(slot + 1, Default::default());
        }
        self.0[slot] = (gesture, clock);
    }
}
