//! The sound card on Windows and macOS.

use std::sync::Arc;
use std::sync::mpsc::channel;

use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::mixer::SharedMixer;

/// Plays until the card goes away, or another becomes the default. The error says why none could be opened.
pub fn play(mixer: &SharedMixer) -> Result<(), String> {
    let card = cpal::default_host().default_output_device().ok_or("the system has none")?;
    // Its own rate and channels: it may have no others, and on macOS asking changes them for every program.
    let config = card.default_output_config().map_err(|error| error.to_string())?.config();
    let (rate, channels) = (config.sample_rate, usize::from(config.channels));
    let (mixer, mut stereo) = (Arc::clone(mixer), Vec::new());
    let fill = move |samples: &mut [f32], _: &_| {
        stereo.resize(samples.len() / channels, [0.0; 2]);
        mixer.lock().expect("the mixer does not panic").fill(&mut stereo, rate);
        samples.chunks_exact_mut(channels).zip(&stereo).for_each(|(frame, &stereo)| spread(stereo, frame));
    };
    let (report, errors) = channel();
    let on_error = move |error: cpal::Error| _ = report.send(error.kind());
    let stream = card.build_output_stream(config, fill, on_error, None).map_err(|error| error.to_string())?;
    stream.play().map_err(|error| error.to_string())?;
    // The stream plays on after these three.
    while let Ok(ErrorKind::Xrun | ErrorKind::RealtimeDenied | ErrorKind::DeviceChanged) = errors.recv() {}
    Ok(())
}

fn spread([left, right]: [f32; 2], frame: &mut [f32]) {
    if let [only] = frame {
        *only = (left + right) / 2.0;
    } else {
        frame.fill(0.0);
        frame[..2].copy_from_slice(&[left, right]);
    }
}
