//! The sound card on Windows and macOS.

use tinyaudio::{OutputDeviceParameters, run_output_device};

use super::mixer::Mixer;
use crate::platform::SAMPLE_RATE;

/// Returns only when the card cannot be used.
pub fn play(mut mixer: Mixer) -> Result<(), String> {
    let parameters =
        OutputDeviceParameters { sample_rate: SAMPLE_RATE as usize, channels_count: 2, channel_sample_count: 1024 };
    let _playing_until_dropped = run_output_device(parameters, move |samples| mixer.fill(samples.as_chunks_mut().0))
        .map_err(|error| error.to_string())?;
    loop {
        std::thread::park();
    }
}
