//! Sums voices and loops into stereo samples that never clip, at the sound card's own rate.

use std::f32::consts::FRAC_PI_4;
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex};

use crate::platform::{Clip, SAMPLE_RATE, Voice};

const CEILING: f32 = 0.9;
/// The seconds that a loop's gain glides for, and that the limiter takes to let go.
const GLIDE: f32 = 0.02;
const RELEASE: f32 = 0.2;

/// A message from the game's thread to the mixer's.
pub enum MixerMessage {
    Load(Vec<f32>),
    Unload(Clip),
    Play(Voice),
    StartLoops(Vec<Clip>),
    SetLoopGain(Clip, f32),
}

/// It outlives each sound card's stream, which locks it to fill a block.
pub type SharedMixer = Arc<Mutex<Mixer>>;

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
    position: f64,
    gain: f32,
    target_gain: f32,
}

impl Mixer {
    pub fn new(messages: Receiver<MixerMessage>) -> Self {
        Self { messages, clips: Vec::new(), voices: Vec::new(), loops: Vec::new(), peak: CEILING }
    }

    /// `rate` is in frames a second.
    pub fn fill(&mut self, frames: &mut [[f32; 2]], rate: u32) {
        self.take_messages();
        frames.fill([0.0; 2]);
        let samples = |clip: Clip| self.clips[clip.0 as usize].as_slice();
        self.voices.retain_mut(|(voice, position)| add_voice(voice, position, samples(voice.clip), frames, rate));
        for playing in &mut self.loops {
            add_loop(playing, samples(playing.clip), frames, rate);
        }
        limit(&mut self.peak, frames, rate);
    }

    /// For while there is no sound card: the voices would pile up, and all burst out when one came.
    pub fn skip(&mut self) {
        self.take_messages();
        self.voices.clear();
    }

    fn take_messages(&mut self) {
        while let Ok(message) = self.messages.try_recv() {
            self.apply(message);
        }
    }

    fn apply(&mut self, message: MixerMessage) {
        match message {
            MixerMessage::Load(samples) => self.clips.push(samples),
            MixerMessage::Unload(clip) => {
                self.voices.retain(|(voice, _)| voice.clip != clip);
                self.loops.retain(|playing| playing.clip != clip);
                self.clips[clip.0 as usize] = Vec::new();
            }
            MixerMessage::Play(voice) => self.voices.push((voice, 0.0)),
            MixerMessage::StartLoops(clips) => self.loops.extend(clips.into_iter().map(|clip| Loop {
                clip,
                position: 0.0,
                gain: 0.0,
                target_gain: 0.0,
            })),
            MixerMessage::SetLoopGain(clip, gain) => {
                self.loops.iter_mut().filter(|playing| playing.clip == clip).for_each(|it| it.target_gain = gain)
            }
        }
    }
}

/// How many of a clip's samples pass in one frame.
fn step(rate: u32) -> f64 {
    f64::from(SAMPLE_RATE) / f64::from(rate)
}

fn between(before: f32, after: f32, position: f64) -> f32 {
    before + (after - before) * position.fract() as f32
}

/// Returns whether any of the clip is left.
fn add_voice(voice: &Voice, position: &mut f64, samples: &[f32], frames: &mut [[f32; 2]], rate: u32) -> bool {
    // Equal power, as the web's panner does it.
    let (right_gain, left_gain) = libm::sincosf((voice.pan + 1.0) * FRAC_PI_4);
    for [left, right] in frames {
        let index = *position as usize;
        let Some(&[before, after]) = samples.get(index..index + 2) else { return false };
        let sample = between(before, after, *position) * voice.gain;
        *left += sample * left_gain;
        *right += sample * right_gain;
        *position += f64::from(voice.pitch) * step(rate);
    }
    true
}

fn add_loop(playing: &mut Loop, samples: &[f32], frames: &mut [[f32; 2]], rate: u32) {
    for [left, right] in frames {
        let index = playing.position as usize;
        let Some(&before) = samples.get(index) else { return };
        playing.gain += (playing.target_gain - playing.gain) / (GLIDE * rate as f32);
        let sample = between(before, samples[(index + 1) % samples.len()], playing.position) * playing.gain;
        *left += sample;
        *right += sample;
        playing.position = (playing.position + step(rate)) % samples.len() as f64;
    }
}

fn limit(peak: &mut f32, frames: &mut [[f32; 2]], rate: u32) {
    let decay = 1.0 - 1.0 / (RELEASE * rate as f32);
    for [left, right] in frames {
        *peak = (*peak * decay).max(CEILING).max(left.abs()).max(right.abs());
        *left *= CEILING / *peak;
        *right *= CEILING / *peak;
    }
}

#[cfg(test)]
mod tests {
    use super::{Mixer, MixerMessage};
    use crate::platform::{Clip, SAMPLE_RATE, Voice};

    const PLAIN: Voice = Voice { clip: Clip(0), gain: 1.0, pitch: 1.0, pan: 0.0 };

    fn mixer(messages: impl IntoIterator<Item = MixerMessage>) -> Mixer {
        let (sender, receiver) = std::sync::mpsc::channel();
        messages.into_iter().for_each(|message| sender.send(message).unwrap());
        Mixer::new(receiver)
    }

    fn filled(mixer: &mut Mixer, length: usize, rate: u32) -> Vec<[f32; 2]> {
        let mut frames = vec![[9.0; 2]; length];
        mixer.fill(&mut frames, rate);
        frames
    }

    fn mixed(messages: impl IntoIterator<Item = MixerMessage>, length: usize) -> Vec<[f32; 2]> {
        filled(&mut mixer(messages), length, SAMPLE_RATE)
    }

    #[test]
    fn a_note_keeps_its_pitch_at_any_rate_as_a_voice_and_as_a_loop() {
        let note = || MixerMessage::Load([[0.5; 50], [-0.5; 50]].concat().repeat(441));
        for rate in [16_000, 44_100, 48_000, 192_000] {
            let as_voice = vec![note(), MixerMessage::Play(PLAIN)];
            let as_loop =
                vec![note(), MixerMessage::StartLoops(vec![Clip(0)]), MixerMessage::SetLoopGain(Clip(0), 1.0)];
            for messages in [as_voice, as_loop] {
                let second = filled(&mut mixer(messages), rate as usize, rate);
                let falls = second.windows(2).filter(|pair| pair[0][0] > 0.0 && pair[1][0] <= 0.0).count();
                assert_eq!(falls, 441, "at {rate} Hz");
            }
        }
    }

    #[test]
    fn with_no_sound_card_voices_are_dropped_and_the_music_waits() {
        let mut mixer = mixer([
            MixerMessage::Load(vec![-0.5; 100]),
            MixerMessage::Play(PLAIN),
            MixerMessage::Load(vec![0.5; 100]),
            MixerMessage::StartLoops(vec![Clip(1)]),
            MixerMessage::SetLoopGain(Clip(1), 1.0),
        ]);
        mixer.skip();
        assert!(filled(&mut mixer, 50, SAMPLE_RATE).as_flattened().iter().all(|&sample| sample > 0.0));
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
        let voices = (0..50).map(|_| MixerMessage::Play(PLAIN));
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
