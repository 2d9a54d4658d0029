//! Sends sounds to a mixer on the sound card's thread.

use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::mixer::{Mixer, MixerMessage, SharedMixer};
use super::sound_card;
use super::terminal::warn;
use crate::platform::{Clip, Voice};

/// How often a sound card is looked for while there is none.
const RETRY: Duration = Duration::from_secs(1);

pub struct Speaker {
    messages: Sender<MixerMessage>,
    clips: u32,
}

impl Speaker {
    /// Returns at once. With no sound device it says so in one line, and is silent until one is plugged in.
    pub fn open() -> Self {
        let (messages, receiver) = channel();
        std::thread::spawn(move || play_on_each_card(&Arc::new(Mutex::new(Mixer::new(receiver)))));
        Self { messages, clips: 0 }
    }

    pub fn load(&mut self, samples: Vec<f32>) -> Clip {
        self.send(MixerMessage::Load(samples));
        self.clips += 1;
        Clip(self.clips - 1)
    }

    /// Frees a clip that will not be played again, and stops it if it loops.
    pub fn unload(&mut self, clip: Clip) {
        self.send(MixerMessage::Unload(clip));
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
        // It fails only after a panic of the mixer's thread, which the game can play on without.
        let _ = self.messages.send(message);
    }
}

/// Unplugging headphones ends a stream, and the sound goes on with whichever card is the default then.
fn play_on_each_card(mixer: &SharedMixer) -> ! {
    if let Err(cause) = sound_card::play(mixer) {
        warn(format_args!("no sound device ({cause}): playing in silence"));
    }
    loop {
        std::thread::sleep(RETRY);
        mixer.lock().expect("the mixer does not panic").skip();
        let _ = sound_card::play(mixer);
    }
}
