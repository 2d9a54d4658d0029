//! The nights of one replay file, in order, and what ties each to the one before.

use super::playback::Playback;
use super::recording::Replay;
use crate::content::{Carry, Source};
use crate::sim::{Carried, Outcome, Setup, Sim};

/// At least one night.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub carry: Carry,
    pub nights: Vec<Replay>,
}

/// What the next night of a pack begins with.
pub fn carried(carry: Carry, last_night: &Sim) -> Carried {
    let Carried { money, mut players } = last_night.leftovers();
    for belongings in &mut players {
        belongings.boons.retain(|_| carry.boons);
        belongings.weapons.retain(|_| carry.weapons);
    }
    players.retain(|_| carry.boons || carry.weapons);
    Carried { money: if carry.money { money } else { 0 }, players }
}

impl Series {
    /// Plays every night to its end, and gives what `summary` makes of each. It fails where the game leaves the
    /// recording, and where a night did not begin with what the one before left.
    pub fn verify<T>(self, summary: impl Fn(&Source, &Sim) -> T) -> Result<Vec<T>, String> {
        let (count, mut summaries) = (self.nights.len(), Vec::new());
        let mut due: Option<Setup> = None;
        for (number, night) in (1..).zip(self.nights) {
            let fault = |fault: String| if count > 1 { format!("night {number} of {count}: {fault}") } else { fault };
            let (source, setup) = (night.source.clone(), night.setup.clone());
            // Each night may roll its own dice.
            if due.is_some_and(|due| setup != Setup { seed: setup.seed, ..due }) {
                return Err(fault("it does not begin with what the night before left".into()));
            }
            let sim =
                Playback::new(night).map_err(|cause| cause.to_string()).and_then(Playback::verify).map_err(fault)?;
            if number < count && sim.world().outcome != Some(Outcome::Won) {
                return Err(fault("it was not won, and yet another follows it".into()));
            }
            due = Some(Setup { carried: carried(self.carry, &sim), wave: None, towers: Vec::new(), ..setup });
            summaries.push(summary(&source, &sim));
        }
        Ok(summaries)
    }
}
