//! Caps how many sounds play at once and how soon one repeats, so that a thousand deaths are not a thousand voices.

use std::collections::BTreeMap;

use crate::content::recipe::Effect;

const MAX_VOICES: usize = 32;
/// The last few are kept for what happens close by, such as the player's own gun.
const MAX_DISTANT_VOICES: usize = 20;
const CLOSE: f32 = 0.75;
/// The rest of a long sound is its reverb tail, which need not hold a voice.
const MAX_HOLD_SECONDS: f32 = 0.5;

#[derive(Default)]
pub struct VoiceLimiter {
    now: f64,
    /// When each voice will be free.
    busy_until: Vec<f64>,
    /// When each effect last began, and how loudly.
    last_played: BTreeMap<String, (f64, f32)>,
}

impl VoiceLimiter {
    pub fn advance(&mut self, dt: f32) {
        self.now += f64::from(dt);
        self.busy_until.retain(|&end| end > self.now);
    }

    pub fn admit(&mut self, name: &str, effect: &Effect, seconds: f32, loudness: f32) -> bool {
        let most = if loudness >= CLOSE { MAX_VOICES } else { MAX_DISTANT_VOICES };
        // A far-off sound must not hide the same one close by.
        let too_soon = |&(when, as_loud): &(f64, f32)| self.now - when < effect.gap.into() && loudness < 2.0 * as_loud;
        if self.last_played.get(name).is_some_and(too_soon) || (self.busy_until.len() >= most && !effect.vital) {
            return false;
        }
        self.last_played.insert(name.into(), (self.now, loudness));
        self.busy_until.push(self.now + f64::from(seconds.min(MAX_HOLD_SECONDS)));
        true
    }
}

#[cfg(test)]
mod tests {
    use super::VoiceLimiter;
    use crate::content::recipe::Effect;

    #[test]
    fn a_thousand_deaths_at_once_are_one_voice_but_a_close_one_is_still_heard() {
        let (mut voices, death) = (VoiceLimiter::default(), Effect::default());
        assert_eq!((0..1000).filter(|_| voices.admit("death", &death, 0.3, 0.2)).count(), 1);
        assert!(voices.admit("death", &death, 0.3, 1.0));
        voices.advance(2.0 * death.gap);
        assert!(voices.admit("death", &death, 0.3, 0.2));
    }

    #[test]
    fn a_din_leaves_room_for_what_is_close_and_what_is_vital() {
        let (mut voices, shot) = (VoiceLimiter::default(), Effect { gap: 0.0, ..Effect::default() });
        let mut admitted = |loudness| (0..100).filter(|_| voices.admit("shot", &shot, 0.3, loudness)).count();
        assert_eq!((admitted(0.3), admitted(1.0)), (20, 12));
        assert!(voices.admit("hurt", &Effect { vital: true, ..Effect::default() }, 0.3, 0.3));
        voices.advance(0.4);
        assert!(voices.admit("shot", &shot, 0.3, 0.3));
    }
}
