//! Plays a replay again, forwards or from any point, and notices where it stops matching what was recorded.

use std::sync::Arc;

use super::digest::{digest, fingerprint};
use super::keyframes::Keyframes;
use super::recording::{DIGEST_PERIOD, GAME_VERSION, Replay, ReplayError};
use super::tape::Cursor;
use crate::content::Source;
use crate::sim::{Probe, Sim, TICKS_PER_SECOND, Tick};

pub struct Playback {
    replay: Replay,
    sim: Sim,
    /// The steps played, and the place on each player's tape.
    position: u32,
    cursors: Vec<Cursor>,
    keyframes: Keyframes,
    /// The first tick that no digest has vouched for.
    unchecked: Tick,
    /// The earliest and the latest tick at which the game may have left the recording, once it has.
    first_differed: Option<[Tick; 2]>,
}

impl Playback {
    pub fn new(replay: Replay) -> Result<Playback, ReplayError> {
        let level = replay.load_level()?;
        let mut playback = Playback {
            sim: Sim::new(Arc::new(level), &replay.setup),
            position: 0,
            cursors: vec![Cursor::default(); replay.tapes.len()],
            keyframes: Keyframes::default(),
            unchecked: 0,
            first_differed: None,
            replay,
        };
        playback.compare();
        Ok(playback)
    }

    pub fn source(&self) -> &Source {
        self.replay.source()
    }

    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    /// For what changes nothing in the game, such as threads and tracing.
    pub fn sim_mut(&mut self) -> &mut Sim {
        &mut self.sim
    }

    /// The steps played, of [`Playback::length`].
    pub fn position(&self) -> u32 {
        self.position
    }

    pub fn length(&self) -> u32 {
        self.replay.steps()
    }

    pub fn is_over(&self) -> bool {
        self.position() == self.length()
    }

    /// Plays one step. Says whether time moved on.
    pub fn tick(&mut self, probe: &mut impl Probe) -> bool {
        self.keyframes.offer(self.position, &self.cursors, self.sim.state());
        self.step(probe)
    }

    /// Plays to the end, or to where the game leaves the recording. It keeps no keyframes, so nothing can seek after.
    pub fn verify(mut self) -> Result<Sim, String> {
        while !self.is_over() && !self.has_diverged() {
            self.step(&mut ());
        }
        self.doubt().map_or(Ok(self.sim), Err)
    }

    fn step(&mut self, probe: &mut impl Probe) -> bool {
        let Some(commands) = self.replay.read(&mut self.cursors) else { return false };
        let before = self.sim.ticks();
        self.sim.tick(&commands, probe);
        self.position += 1;
        self.compare();
        self.sim.ticks() != before
    }

    /// Jumps to the last keyframe before a position if that is nearer, and plays at most `max_steps` on.
    /// Says whether it has arrived.
    pub fn seek_some(&mut self, position: u32, max_steps: u32) -> bool {
        let position = position.min(self.length());
        let keyframe = self.keyframes.at_or_before(position);
        if let Some(keyframe) = keyframe.filter(|keyframe| position < self.position || keyframe.step > self.position) {
            self.sim.restore(keyframe.state.clone());
            self.cursors.clone_from(&keyframe.cursors);
            self.position = keyframe.step;
        }
        for _ in 0..max_steps.min(position - self.position) {
            self.tick(&mut ());
        }
        self.position == position
    }

    pub fn has_diverged(&self) -> bool {
        self.first_differed.is_some()
    }

    /// Once the game has been seen to differ from the recording: where, and the likely reason.
    pub fn doubt(&self) -> Option<String> {
        let [earliest, latest] = self.first_differed?;
        let when =
            if earliest == latest { format!("at tick {latest}") } else { format!("in ticks {earliest} to {latest}") };
        let trusted = match earliest.checked_sub(1) {
            Some(tick) => {
                let seconds = tick / TICKS_PER_SECOND;
                format!("It can be trusted up to tick {tick} ({}:{:02}).", seconds / 60, seconds % 60)
            }
            None => "None of it can be trusted.".into(),
        };
        let reason = match self.replay.game.as_str() {
            GAME_VERSION => "It may come from a build with other rules.".into(),
            other => format!("It was recorded by version {other}, and this is {GAME_VERSION}."),
        };
        Some(format!("The game first differs from the recording {when}. {trusted} {reason}"))
    }

    fn compare(&mut self) {
        if self.has_diverged() {
            return;
        }
        let (step, tick) = (self.position(), self.sim.ticks());
        let seen = step.checked_sub(1).and_then(|index| self.replay.fingerprints.get(index as usize));
        let periodic = self.replay.digests.get((step / DIGEST_PERIOD) as usize);
        let periodic = periodic.copied().filter(|_| step.is_multiple_of(DIGEST_PERIOD));
        let digests = [periodic, self.replay.final_digest.filter(|_| self.is_over())];
        if seen.is_some_and(|&seen| seen != fingerprint(self.sim.world())) {
            self.first_differed = Some([tick; 2]);
        } else if digests.iter().flatten().any(|&recorded| recorded != digest(&self.sim)) {
            // Nothing that can be seen differs yet, so only the digests can say when it began.
            self.first_differed = Some([self.unchecked.min(tick), tick]);
        } else if digests != [None; 2] {
            self.unchecked = self.unchecked.max(tick + 1);
        }
    }
}
