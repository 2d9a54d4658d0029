//! Sums voices and loops into stereo samples that never clip.

use std::f32::consts::FRAC_PI_4;
use std::sync::mpsc::Receiver;

use crate::platform::{Clip, SAMPLE_RATE, Voice};

const CEILING: f32 = 0.9;
/// Each is the share of the way covered in a sample: a loop's gain glides for 20 ms, and the limiter lets go in 200.
const GLIDE: f32 = 50.0 / SAMPLE_RATE as f32;
const RELEASE: f32 = 5.0 / SAMPLE_RATE as f32;

/// A message from the game's thread to the mixer's.
pub enum MixerMessage {
    Load(Vec<f32>),
    Play(Voice),
    StartLoops(Vec<Clip>),
    SetLoopGain(Clip, f32),
}

pub struct Mixer {
    messages: Receiver<MixerMessage>,
    clips: Vec<Vec<f32>>,
    /// Each with how far into its clip it is.
    voices: Vec<(Voice, f64)>,
    loops: Vec<Loop>,
    /// The loudest recent sample, and never less than the ceiling.
    peak: f32,
}

struct Loop {
    clip: Clip,
    position: usize,
    gain: f32,
    target_gain: f32,
}

impl Mixer {
    pub fn new(messages: Receiver<MixerMessage>) -> Self {
        Self { messages, clips: Vec::new(), voices: Vec::new(), loops: Vec::new(), peak: CEILING }
    }

    pub fn fill(&mut self, frames: &mut [[f32; 2]]) {
        while let Ok(message) = self.messages.try_recv() {
            self.apply(message);
        }
        frames.fill([0.0; 2]);
        let samples = |clip: Clip| self.clips[clip.0 as usize].as_slice();
        self.voices.retain_mut(|(voice, position)| add_voice(voice, position, samples(voice.clip), frames));
        for playing in &mut self.loops {
            add_loop(playing, samples(playing.clip), frames);
        }
        limit(&mut self.peak, frames);
    }

    fn apply(&mut self, message: MixerMessage) {
        match message {
            MixerMessage::Load(samples) => self.clips.push(samples),
            MixerMessage::Play(voice) => self.voices.push((voice, 0.0)),
            MixerMessage::StartLoops(clips) => {
                self.loops.extend(clips.into_iter().map(|clip| Loop { clip, position: 0, gain: 0.0, target_gain: 0.0 }))
            }
            MixerMessage::SetLoopGain(clip, gain) => {
                self.loops.iter_mut().filter(|playing| playing.clip == clip).for_each(|it| it.target_gain = gain)
            }
        }
    }
}

/// Returns whether any of the clip is left.
fn add_voice(voice: &Voice, position: &mut f64, samples: &[f32], frames: &mut [[f32; 2]]) -> bool {
    // Equal power, as the web's panner does it.
    let (right_gain, left_gain) = libm::sincosf((voice.pan + 1.0) * FRAC_PI_4);
    for [left, right] in frames {
        let index = *position as usize;
        let Some(&[before, after]) = samples.get(index..index + 2) else { return false };
        let sample = (before + (after - before) * (*position - index as f64) as f32) * voice.gain;
        *left += sample * left_gain;
        *right += sample * right_gain;
        *position += f64::from(voice.pitch);
    }
    true
}

fn add_loop(playing: &mut Loop, samples: &[f32], frames: &mut [[f32; 2]]) {
    for [left, right] in frames {
        let Some(sample) = samples.get(playing.position) else { return };
        playing.gain += (playing.target_gain - playing.gain) * GLIDE;
        *left += sample * playing.gain;
        *right += sample * playing.gain;
        playing.position = (playing.position + 1) % samples.len();
    }
}

fn limit(peak: &mut f32, frames: &mut [[f32; 2]]) {
    for [left, right] in frames {
        *peak = (*peak * (1.0 - RELEASE)).max(CEILING).max(left.abs()).max(right.abs());
        *left *= CEILING / *peak;
        *right *= CEILING / *peak;
    }
}

#[cfg(test)]
mod tests {
    use super::{Mixer, MixerMessage};
    use crate::platform::{Clip, Voice};

    fn mixed(messages: impl IntoIterator<Item = MixerMessage>, length: usize) -> Vec<[f32; 2]> {
        let (sender, receiver) = std::sync::mpsc::channel();
        messages.into_iter().for_each(|message| sender.send(message).unwrap());
        let mut frames = vec![[9.0; 2]; length];
        Mixer::new(receiver).fill(&mut frames);
        frames
    }

    #[test]
    fn an_octave_up_on_the_left_is_half_as_long_and_silent_on_the_right() {
        let voice = Voice { clip: Clip(0), gain: 1.0, pitch: 2.0, pan: -1.0 };
        let frames = mixed([MixerMessage::Load(vec![0.5; 100]), MixerMessage::Play(voice)], 200);
        assert_eq!(frames[..50], [[0.5, 0.0]; 50]);
        assert_eq!(frames[50..], [[0.0; 2]; 150]);
    }

    #[test]
    fn fifty_loud_voices_do_not_clip() {
        let voices = (0..50).map(|_| MixerMessage::Play(Voice { clip: Clip(0), gain: 1.0, pitch: 1.0, pan: 0.0 }));
        let frames = mixed([MixerMessage::Load([1.0, -1.0].repeat(100))].into_iter().chain(voices), 100);
        assert!(frames.as_flattened().iter().all(|sample| (0.8..1.0).contains(&sample.abs())));
    }

    #[test]
    fn a_loop_fades_in_and_goes_round() {
        let messages = [
            MixerMessage::Load(vec![0.5; 10]),
            MixerMessage::StartLoops(vec![Clip(0)]),
            MixerMessage::SetLoopGain(Clip(0), 1.0),
        ];
        let frames = mixed(messages, 10_000);
        assert!(frames[0][0] < 0.01 && frames[9_999][0] > 0.49);
    }
}
