//! Writes a replay as its run is played, where a crash handler can reach it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::fingerprint::fingerprint;
use super::tape::Tape;
use super::{CHECK_EVERY, GAME_VERSION, Replay};
use crate::content::Source;
use crate::sim::{Commands, Setup, Sim};

/// A panic hook cannot borrow the session that panicked, so it finds the recording here.
static LATEST: Mutex<Weak<Mutex<Replay>>> = Mutex::new(Weak::new());

/// The file for the run that began recording last, up to and including the step in hand.
pub fn crash_replay() -> Option<Vec<u8>> {
    let latest = LATEST.try_lock().ok()?.upgrade()?;
    let bytes = latest.try_lock().ok()?.to_bytes();
    Some(bytes)
}

pub struct Recorder(Arc<Mutex<Replay>>);

impl Recorder {
    pub fn start(source: &Source, setup: &Setup, sim: &Sim) -> Recorder {
        let replay = Arc::new(Mutex::new(Replay {
            game: GAME_VERSION.into(),
            source: source.clone(),
            setup: setup.clone(),
            tape: Tape::default(),
            checksums: vec![sim.checksum()],
            fingerprints: Vec::new(),
            final_checksum: None,
        }));
        *LATEST.lock().unwrap_or_else(PoisonError::into_inner) = Arc::downgrade(&replay);
        Recorder(replay)
    }

    /// Says whether there was room for the step.
    pub fn before_step(&self, commands: &Commands) -> bool {
        let tape = &mut self.lock().tape;
        let has_room = tape.steps() < Replay::MOST_STEPS;
        if has_room {
            tape.push(commands);
        }
        has_room
    }

    pub fn after_step(&self, sim: &Sim) {
        let mut replay = self.lock();
        replay.fingerprints.push(fingerprint(sim.world()));
        if replay.tape.steps().is_multiple_of(CHECK_EVERY) {
            replay.checksums.push(sim.checksum());
        }
    }

    pub fn unfinished(&self) -> Replay {
        self.lock().clone()
    }

    pub fn replay(&self, sim: &Sim) -> Replay {
        let replay = self.unfinished();
        // A full tape ends on a periodic checksum, and the run has gone on without it.
        let is_full = replay.tape.steps() == Replay::MOST_STEPS;
        let final_checksum = if is_full { replay.checksums.last().copied() } else { Some(sim.checksum()) };
        Replay { final_checksum, ..replay }
    }

    fn lock(&self) -> MutexGuard<'_, Replay> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
