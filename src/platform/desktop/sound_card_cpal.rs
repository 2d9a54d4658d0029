//! The sound card on Windows and macOS.

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, StreamConfig};

use super::mixer::Mixer;
use crate::platform::SAMPLE_RATE;

/// Returns only when the card cannot be used.
pub fn play(mut mixer: Mixer) -> Result<(), String> {
    let card = cpal::default_host().default_output_device().ok_or("the system has none")?;
    let config = StreamConfig { channels: 2, sample_rate: SAMPLE_RATE, buffer_size: BufferSize::Default };
    let fill = move |samples: &mut [f32], _: &_| mixer.fill(samples.as_chunks_mut().0);
    let stream = card.build_output_stream(config, fill, drop, None).map_err(|error| error.to_string())?;
    stream.play().map_err(|error| error.to_string())?;
    // It plays for as long as `stream` lives.
    loop {
        std::thread::park();
    }
}
