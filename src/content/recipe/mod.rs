//! How a sound effect is written down, in `assets/sounds.json` and in a pack. `audio` makes the samples.

mod effect;
mod notation;

pub use effect::{Effect, Filter, LEGATO, Tone, Wave};
pub use notation::{Bar, Track, interval};
