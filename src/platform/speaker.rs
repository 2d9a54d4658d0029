//! The types that both hosts' speakers take. Each mixes off the game's thread, so a slow frame never crackles.

/// Of every clip, which is mono, with samples from -1 to 1.
pub const SAMPLE_RATE: u32 = 44_100;

/// Samples that a speaker has been given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clip(pub(super) u32);

/// One playing of a clip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Voice {
    pub clip: Clip,
    pub gain: f32,
    /// 2 is an octave up, and twice as fast.
    pub pitch: f32,
    /// From -1, left, to 1, right.
    pub pan: f32,
}
