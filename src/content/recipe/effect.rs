//! An effect and its tones. Times are in seconds, and a pair of numbers glides from the first to the second.
//! Packs depend on every key and default here.

use schemars::JsonSchema;
use serde::Deserialize;

use super::notation::Track;

/// How far a held note rings on into the next, in seconds.
pub const LEGATO: f32 = 0.25;

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Effect {
    /// Its peak amplitude.
    #[schemars(range(min = 0, max = 10))]
    pub gain: f32,
    /// How many semitones its pitch may stray either way, each time that it is played.
    #[schemars(range(min = 0, max = 24))]
    pub vary: f32,
    /// The least time between two plays.
    #[schemars(range(min = 0, max = 60))]
    pub gap: f32,
    /// Played even when every voice is taken.
    pub vital: bool,
    /// How much reverb, from 0 to 1.
    #[schemars(range(min = 0, max = 1))]
    pub room: f32,
    /// With pitches in hertz.
    pub tones: Vec<Tone>,
    /// A tune, and the length of its bars.
    pub tracks: Vec<Track>,
    #[schemars(range(min = 0.01, max = 30))]
    pub bar: f32,
}

impl Default for Effect {
    fn default() -> Self {
        Self { gain: 0.5, vary: 1.0, gap: 0.05, vital: false, room: 0.0, tones: vec![], tracks: vec![], bar: 1.0 }
    }
}

/// One oscillator, through a filter, under an envelope.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Tone {
    pub wave: Wave,
    pub pitch: Glide,
    #[schemars(range(min = 0, max = 10))]
    pub gain: f32,
    /// When it starts.
    #[schemars(range(min = 0, max = 30))]
    pub at: f32,
    /// Without it, a tone lasts as long as its note, and a little into the next.
    #[schemars(range(min = 0.001, max = 30))]
    pub length: Option<f32>,
    #[schemars(range(min = 0, max = 30))]
    pub attack: f32,
    /// How it dies away after the attack: below 1 it holds, 1 is a straight line, and above 1 it is plucked.
    #[schemars(range(min = 0, max = 100))]
    pub decay: f32,
    /// Its rate in hertz and its depth in semitones.
    #[schemars(inner(range(min = 0, max = 1000)))]
    pub vibrato: [f32; 2],
    /// Frequency modulation, for metal and glass: the ratio of the second oscillator, and its depth at the start.
    #[schemars(inner(range(min = 0, max = 1000)))]
    pub clang: [f32; 2],
    pub filter: Option<Filter>,
    #[schemars(range(min = 0.1, max = 100))]
    pub resonance: f32,
    /// Above 0, how hard it is overdriven.
    #[schemars(range(min = 0, max = 100))]
    pub drive: f32,
}

impl Default for Tone {
    fn default() -> Self {
        Self {
            wave: Wave::Sine,
            pitch: Glide::Steady(1.0),
            gain: 1.0,
            at: 0.0,
            length: None,
            attack: 0.002,
            decay: 3.0,
            vibrato: [0.0; 2],
            clang: [0.0; 2],
            filter: None,
            resonance: 0.7,
            drive: 0.0,
        }
    }
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Wave {
    Sine,
    Triangle,
    Saw,
    Square,
    Noise,
}

/// Which frequencies pass, and from or round what frequency in hertz.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Filter {
    Low(Glide),
    Band(Glide),
    High(Glide),
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Glide {
    Steady(#[schemars(range(min = 0.001, max = 100_000))] f32),
    Between(#[schemars(inner(range(min = 0.001, max = 100_000)))] [f32; 2]),
}

impl Glide {
    /// By equal ratios, as the ear hears it. `progress` runs from 0 to 1.
    pub fn at(self, progress: f32) -> f32 {
        match self {
            Self::Steady(value) => value,
            Self::Between([from, to]) => from * libm::powf(to / from, progress),
        }
    }
}
