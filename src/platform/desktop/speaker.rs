//! Sends sounds to a mixer on the sound card's thread.

use std::sync::mpsc::{Sender, channel};

use super::mixer::{Mixer, MixerMessage};
use super::sound_card;
use super::terminal::warn;
use crate::platform::{Clip, Voice};

pub struct Speaker {
    messages: Sender<MixerMessage>,
    clips: u32,
}

impl Speaker {
    /// Returns at once. With no sound device it says so in one line, and then ignores what it is told.
    pub fn open() -> Self {
        let (messages, receiver) = channel();
        std::thread::spawn(move || {
            if let Err(cause) = sound_card::play(Mixer::new(receiver)) {
                warn(format_args!("no sound device ({cause}): playing in silence"));
            }
        });
        Self { messages, clips: 0 }
    }

    pub fn load(&mut self, samples: Vec<f32>) -> Clip {
        self.send(MixerMessage::Load(samples));
        self.clips += 1;
        Clip(self.clips - 1)
    }

    pub fn play(&mut self, voice: Voice) {
        self.send(MixerMessage::Play(voice));
    }

    /// Starts clips on the same sample, silent, to go round for ever.
    pub fn start_loops(&mut self, clips: &[Clip]) {
        self.send(MixerMessage::StartLoops(clips.to_vec()));
    }

    pub fn set_loop_gain(&mut self, clip: Clip, gain: f32) {
        self.send(MixerMessage::SetLoopGain(clip, gain));
    }

    fn send(&self, message: MixerMessage) {
        // It fails only when there is no sound device, which has been said.
        let _ = self.messages.send(message);
    }
}
