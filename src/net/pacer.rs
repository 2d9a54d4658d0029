//! Plays steps that arrive in fits and starts at an even pace. It keeps just enough in hand to ride out the jitter
//! that it has lately seen, by running a little slow or fast.

use crate::sim::DT;

/// Steps in hand at the leanest moment.
const MARGIN: f32 = 1.0;
/// The leanest moment is that of the last one or two spans of this many seconds.
const MEMORY: f32 = 0.75;
/// The change of pace for each step too many or too few, and its limits.
const GAIN: f32 = 0.02;
const PACE: (f32, f32) = (0.9, 1.25);
/// More than this many in hand are played at once: it was a stall, and not jitter.
const MOST_IN_HAND: f32 = 24.0;

#[derive(Default)]
pub struct Pacer {
    /// How far the picture has got from the step before to the last one played.
    blend: f32,
    /// The fewest steps that have been in hand, in this span and the one before.
    leanest: [f32; 2],
    span_age: f32,
}

impl Pacer {
    /// How many of the steps in hand to play in a frame this long.
    pub fn due(&mut self, dt: f32, backlog: u32) -> u32 {
        let spare = self.leanest[0].min(self.leanest[1]) - MARGIN;
        let wanted = self.blend + dt / DT * (1.0 + GAIN * spare).clamp(PACE.0, PACE.1);
        let is_overfull = backlog as f32 - wanted > MOST_IN_HAND;
        let due = if is_overfull { backlog - MOST_IN_HAND as u32 / 4 } else { (wanted as u32).min(backlog) };
        self.blend = (wanted - due as f32).clamp(0.0, 1.0);

        let in_hand = (backlog - due) as f32 - self.blend;
        self.leanest[0] = self.leanest[0].min(in_hand);
        self.span_age += dt;
        if self.span_age > MEMORY {
            (self.leanest, self.span_age) = ([in_hand, self.leanest[0]], 0.0);
        }
        due
    }

    pub fn blend(&self) -> f32 {
        self.blend
    }
}
