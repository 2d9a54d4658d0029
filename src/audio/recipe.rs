//! The format of `assets/sounds.json`. Times are in seconds, and a pair of numbers glides from the first to the second.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::notation::Track;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipes {
    /// The tones of one note, whose pitches are multiples of the note's.
    pub instruments: BTreeMap<String, Vec<Tone>>,
    pub effects: BTreeMap<String, Effect>,
    pub music: MusicRecipe,
}

impl Recipes {
    pub fn built_in() -> &'static Self {
        static RECIPES: LazyLock<Recipes> = LazyLock::new(|| {
            serde_json::from_str(include_str!("../../assets/sounds.json")).expect("assets/sounds.json is tested")
        });
        &RECIPES
    }
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Effect {
    /// Its peak amplitude.
    pub gain: f32,
    /// How many semitones its pitch may stray either way, each time that it is played.
    pub vary: f32,
    /// The least time between two plays.
    pub gap: f32,
    /// Played even when every voice is taken.
    pub vital: bool,
    /// How much reverb, from 0 to 1.
    pub room: f32,
    /// With pitches in hertz.
    pub tones: Vec<Tone>,
    /// A tune, and the length of its bars.
    pub tracks: Vec<Track>,
    pub bar: f32,
}

impl Default for Effect {
    fn default() -> Self {
        Self { gain: 0.5, vary: 1.0, gap: 0.05, vital: false, room: 0.0, tones: vec![], tracks: vec![], bar: 1.0 }
    }
}

/// Layers of one length, which loop together and are faded in and out.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MusicRecipe {
    pub bar: f32,
    pub bars: usize,
    /// The time that intensity takes to rise from 0 to 1, and to fall back.
    pub rise: f32,
    pub fall: f32,
    pub layers: Vec<Layer>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    pub gain: f32,
    /// The intensities between which it fades in, and out again.
    pub enters: Option<[f32; 2]>,
    pub leaves: Option<[f32; 2]>,
    pub room: f32,
    /// A track with fewer bars than the piece repeats.
    pub tracks: Vec<Track>,
}

/// One oscillator, through a filter, under an envelope.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tone {
    pub wave: Wave,
    pub pitch: Glide,
    pub gain: f32,
    /// When it starts.
    pub at: f32,
    /// Without it, a tone lasts as long as its note, and a little into the next.
    pub length: Option<f32>,
    pub attack: f32,
    /// How it dies away after the attack: below 1 it holds, 1 is a straight line, and above 1 it is plucked.
    pub decay: f32,
    /// Its rate in hertz and its depth in semitones.
    pub vibrato: [f32; 2],
    /// Frequency modulation, for metal and glass: the ratio of the second oscillator, and its depth at the start.
    pub clang: [f32; 2],
    pub filter: Option<Filter>,
    pub resonance: f32,
    /// Above 0, how hard it is overdriven.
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

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Wave {
    Sine,
    Triangle,
    Saw,
    Square,
    Noise,
}

/// Which frequencies pass, and from or round what frequency in hertz.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Filter {
    Low(Glide),
    Band(Glide),
    High(Glide),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged)]
pub enum Glide {
    Steady(f32),
    Between([f32; 2]),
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
