//! Hands clips to Web Audio, which mixes them. It is silent until the player's first key, click or touch.

use crate::platform::{Clip, SAMPLE_RATE, Voice};

// SAFETY: the page only reads the numbers that it is pointed at, and only during the call.
unsafe extern "C" {
    safe fn speaker_load(samples: *const f32, length: usize, sample_rate: u32) -> u32;
    safe fn speaker_unload(clip: u32);
    safe fn speaker_play(clip: u32, gain: f32, pitch: f32, pan: f32);
    safe fn speaker_start_loops(clips: *const u32, length: usize);
    safe fn speaker_set_loop_gain(clip: u32, gain: f32);
}

pub struct Speaker;

impl Speaker {
    pub fn open() -> Self {
        Self
    }

    pub fn load(&mut self, samples: Vec<f32>) -> Clip {
        Clip(speaker_load(samples.as_ptr(), samples.len(), SAMPLE_RATE))
    }

    pub fn unload(&mut self, clip: Clip) {
        speaker_unload(clip.0);
    }

    pub fn play(&mut self, voice: Voice) {
        speaker_play(voice.clip.0, voice.gain, voice.pitch, voice.pan);
    }

    pub fn start_loops(&mut self, clips: &[Clip]) {
        let numbers: Vec<u32> = clips.iter().map(|clip| clip.0).collect();
        speaker_start_loops(numbers.as_ptr(), numbers.len());
    }

    pub fn set_loop_gain(&mut self, clip: Clip, gain: f32) {
        speaker_set_loop_gain(clip.0, gain);
    }
}
