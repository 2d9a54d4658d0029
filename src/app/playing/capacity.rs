//! How large a horde this machine can hold, judged by timing a small one over a few frames of a menu.

use crate::content::{Source, load};
use crate::platform::now;
use crate::profile::{Spread, scenes};
use crate::sim::{Commands, DT, Setup, Sim, Workers};
use std::time::Duration;

const HORDE: u32 = 10_000;
/// The first ticks spawn it, and on the web run before the browser has optimised them.
const WARM_TICKS: u32 = 20;
const TIMED_TICKS: usize = 21;
const TIME_A_FRAME: Duration = Duration::from_millis(8);
/// A whole frame of a real night over a tick of the trial, for each actor. `docs/performance.md` has the method.
const FRAME_TO_TICK: f64 = 1.5;

pub struct Capacity {
    /// Until enough of it has been timed.
    trial: Option<Box<Sim>>,
    tick_ms: Vec<f64>,
}

impl Capacity {
    pub fn new(workers: Workers) -> Self {
        let level = load(&Source::from_text("trial", scenes::flood(HORDE).to_string())).expect("a test loads it").level;
        let mut sim = Box::new(Sim::new(level.into(), &Setup::with_seed(1)));
        sim.set_workers(workers);
        Self { trial: Some(sim), tick_ms: Vec::new() }
    }

    /// Call it in each frame. In the end it gives the most that can be alive at sixty frames a second.
    pub fn measure(&mut self) -> Option<u32> {
        let until = now() + TIME_A_FRAME;
        while let Some(sim) = &mut self.trial {
            let start = now();
            if start > until {
                return None;
            }
            sim.tick(&[Commands::default()], &mut ());
            self.tick_ms.extend((sim.ticks() > WARM_TICKS).then(|| (now() - start).as_secs_f64() * 1e3));
            self.trial.take_if(|_| self.tick_ms.len() == TIMED_TICKS);
        }
        let frame_ms = Spread::of(&mut self.tick_ms).median * FRAME_TO_TICK;
        Some((f64::from(HORDE) * f64::from(DT) * 1e3 / frame_ms) as u32)
    }
}

/// The place of the largest of these hordes that fits, or else of the smallest.
pub fn suggest(capacity: u32, hordes: impl Iterator<Item = (usize, u32)> + Clone) -> Option<usize> {
    let fitting = hordes.clone().filter(|&(_, horde)| horde <= capacity).max_by_key(|&(_, horde)| horde);
    fitting.or_else(|| hordes.min_by_key(|&(_, horde)| horde)).map(|(place, _)| place)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_largest_horde_that_fits_is_suggested_and_the_smallest_if_none_does() {
        let suggest = |capacity| super::suggest(capacity, [10_000, 30_000, 100_000].into_iter().enumerate());
        assert_eq!([2000, 29_999, 30_000, u32::MAX].map(suggest), [0, 0, 1, 2].map(Some));
    }
}
