//! When each of the threads that share a tick was at work. For the rest of the tick it was waiting.

use crate::sim::Watcher;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

/// A shorter gap is only the taking of the next job.
const SHORTEST_WAIT: Duration = Duration::from_micros(5);
/// Far more than a tick has. It bounds the log while ticks run that nobody times.
const MOST_STINTS: usize = 4096;

/// A stretch of one thread's work. Thread 0 is the one that calls the tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stint {
    pub thread: usize,
    pub start: Duration,
    pub end: Duration,
}

impl Stint {
    pub fn ms(&self) -> f64 {
        self.end.saturating_sub(self.start).as_secs_f64() * 1e3
    }
}

pub struct ThreadLog {
    clock: fn() -> Duration,
    /// Each is locked by its own thread, and by the first between ticks.
    threads: Vec<Mutex<Lane>>,
}

#[derive(Default)]
struct Lane {
    stints: Vec<Stint>,
    is_working: bool,
}

impl ThreadLog {
    pub fn new(clock: fn() -> Duration, threads: usize) -> Self {
        Self { clock, threads: (0..threads).map(|_| Mutex::default()).collect() }
    }

    pub fn drain_into(&self, stints: &mut Vec<Stint>) {
        for lane in &self.threads {
            stints.append(&mut lane.lock().unwrap_or_else(PoisonError::into_inner).stints);
        }
    }
}

impl Watcher for ThreadLog {
    fn note(&self, thread: usize, is_working: bool) {
        let mut lane = self.threads[thread].lock().unwrap_or_else(PoisonError::into_inner);
        if std::mem::replace(&mut lane.is_working, is_working) == is_working {
            return;
        }
        let (now, is_full) = ((self.clock)(), lane.stints.len() >= MOST_STINTS);
        match lane.stints.last_mut() {
            Some(last) if !is_working || now < last.end + SHORTEST_WAIT => last.end = now,
            _ if !is_working || is_full => {}
            _ => lane.stints.push(Stint { thread, start: now, end: now }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Duration, ThreadLog, Watcher};
    use std::cell::Cell;

    thread_local!(static MICROS: Cell<u64> = const { Cell::new(0) });

    #[test]
    fn work_is_split_by_a_wait_and_not_by_the_taking_of_the_next_job() {
        let (log, mut stints) = (ThreadLog::new(|| Duration::from_micros(MICROS.get()), 2), Vec::new());
        let notes = [(0, 0, true), (10, 1, true), (20, 0, true), (40, 1, false), (42, 1, true), (50, 0, false)];
        for (time, thread, is_working) in notes.into_iter().chain([(90, 1, false), (91, 0, true), (99, 0, false)]) {
            MICROS.set(time);
            log.note(thread, is_working);
        }
        log.drain_into(&mut stints);
        let stints = Vec::from_iter(stints.iter().map(|it| (it.thread, it.start.as_micros(), it.end.as_micros())));
        assert_eq!(stints, [(0, 0, 50), (0, 91, 99), (1, 10, 90)]);
    }
}
