//! Writes a replay as its run is played, where a crash handler can reach it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::digest::{digest, fingerprint};
use super::recording::{DIGEST_PERIOD, GAME_VERSION, Replay};
use super::tape::Tape;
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
            tapes: vec![Tape::default(); setup.players.into()],
            digests: vec![digest(sim)],
            fingerprints: Vec::new(),
            final_digest: None,
        }));
        *LATEST.lock().unwrap_or_else(PoisonError::into_inner) = Arc::downgrade(&replay);
        Recorder(replay)
    }

    /// Says whether there was room for the step.
    pub fn before_step(&self, commands: &[Commands]) -> bool {
        let mut replay = self.lock();
        let has_room = replay.steps() < Replay::MOST_STEPS;
        if has_room {
            replay.final_digest = None;
            replay.tapes.iter_mut().zip(commands).for_each(|(tape, commands)| tape.push(commands));
        }
        has_room
    }

    pub fn after_step(&self, sim: &Sim) {
        let mut replay = self.lock();
        replay.fingerprints.push(fingerprint(sim.world()));
        if replay.steps().is_multiple_of(DIGEST_PERIOD) {
            replay.digests.push(digest(sim));
        }
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn unfinished(&self) -> Replay {
        self.lock().clone()
    }

    pub fn steps(&self) -> u32 {
        self.lock().steps()
    }

    pub fn replay(&self, sim: &Sim) -> Replay {
        self.ending_at(sim).clone()
    }

    pub fn piece(&self, sim: &Sim, piece: u32) -> Replay {
        self.ending_at(sim).piece(piece)
    }

    /// The recording with the digest of its last step, which the next step takes off again.
    fn ending_at(&self, sim: &Sim) -> MutexGuard<'_, Replay> {
        let mut replay = self.lock();
        // A full tape ends on a periodic digest, and the run has gone on without it.
        let is_full = replay.steps() == Replay::MOST_STEPS;
        replay.final_digest = if is_full { replay.digests.last().copied() } else { Some(digest(sim)) };
        replay
    }

    fn lock(&self) -> MutexGuard<'_, Replay> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
