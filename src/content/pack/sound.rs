//! Decodes a WAV file of uncompressed samples.
//!
//! `hound` reads the samples, but under a header that is made plain first. It refuses or misreads much that editors
//! write: a chunk of odd length, a length left open by a pipe, a longer `fmt`, or fewer bits than a sample has room for.

use super::limits::{ALL_SOUND_SECONDS, SAMPLE_RATES, SOUND_SECONDS};
use hound::{SampleFormat, WavReader};
use std::io::Read;

const INTEGERS: u16 = 1;
const FLOATS: u16 = 3;
const EXTENSIBLE: u16 = 0xfffe;
const CUT_SHORT: &str = "the WAV file is cut short";

pub struct Sound {
    /// Samples a second.
    pub rate: u32,
    /// Mono, from -1 to 1, and at least one.
    pub samples: Vec<f32>,
}

struct Format {
    tag: u16,
    channels: u16,
    rate: u32,
    /// Of one sample of every channel.
    frame_bytes: u16,
}

impl Sound {
    /// `seconds` counts those of all the pack's sounds so far.
    pub(super) fn decode(bytes: &[u8], seconds: &mut f32) -> Result<Self, String> {
        if !bytes.starts_with(b"RIFF") || bytes.get(8..12) != Some(b"WAVE") {
            return Err("this is not a WAV file; export the sound as 16-bit PCM WAV".into());
        }
        let format = Format::read(chunk(bytes, b"fmt ")?)?;
        let data = chunk(bytes, b"data")?;
        let frames = data.len() / usize::from(format.frame_bytes);
        let length = frames as f32 / format.rate as f32;
        *seconds += length;
        if frames == 0 {
            return Err("the sound has no samples".into());
        } else if length > SOUND_SECONDS as f32 {
            return Err(format!("the sound lasts {length:.1} seconds, and the limit is {SOUND_SECONDS}"));
        } else if *seconds > ALL_SOUND_SECONDS as f32 {
            return Err(format!(
                "with this, the pack's sounds last more than the limit of {ALL_SOUND_SECONDS} seconds"
            ));
        }
        let samples = format.samples(&data[..frames * usize::from(format.frame_bytes)]);
        let samples = samples.map_err(|cause| format!("the WAV file is damaged: {cause}"))?;
        if !samples.iter().all(|sample| sample.is_finite()) {
            return Err("the WAV file is damaged: a sample is not a number".into());
        }
        let mix = |frame: &[f32]| frame.iter().map(|sample| sample.clamp(-1.0, 1.0)).sum::<f32>() / frame.len() as f32;
        Ok(Self { rate: format.rate, samples: samples.chunks(format.channels.into()).map(mix).collect() })
    }
}

/// The content of the first chunk with this name.
fn chunk<'a>(file: &'a [u8], name: &[u8; 4]) -> Result<&'a [u8], String> {
    let mut rest = &file[12..];
    while let Some((&[a, b, c, d, length @ ..], content)) = rest.split_first_chunk::<8>() {
        let length = u32::from_le_bytes(length) as usize;
        if [a, b, c, d] == *name {
            // A program that writes to a pipe cannot come back, and leaves about the largest length that it can.
            let is_open = length >= 0x7fff_0000;
            return content.get(..length).or(is_open.then_some(content)).ok_or(CUT_SHORT.into());
        }
        rest = content.get(length.saturating_add(length % 2)..).unwrap_or_default();
    }
    Err(format!("the WAV file is damaged or cut short: it has no `{}` chunk", name.trim_ascii().escape_ascii()))
}

impl Format {
    fn read(chunk: &[u8]) -> Result<Self, String> {
        let word = |at: usize| chunk.as_chunks().0.get(at / 2).copied().map(u16::from_le_bytes).ok_or(CUT_SHORT);
        let tag = if word(0)? == EXTENSIBLE { word(24)? } else { word(0)? };
        let (channels, frame_bytes) = (word(2)?, word(12)?);
        let rate = u32::from(word(4)?) | u32::from(word(6)?) << 16;
        let sample_bytes = frame_bytes.checked_div(channels).filter(|bytes| bytes * channels == frame_bytes);
        match (tag, sample_bytes) {
            (INTEGERS, Some(1..=4)) | (FLOATS, Some(4 | 8)) if SAMPLE_RATES.contains(&rate) => {
                Ok(Self { tag, channels, rate, frame_bytes })
            }
            (INTEGERS | FLOATS, _) if !SAMPLE_RATES.contains(&rate) => {
                let (least, most) = SAMPLE_RATES.into_inner();
                Err(format!("the sound has {rate} samples a second, and the limits are {least} and {most}"))
            }
            (INTEGERS | FLOATS, _) => Err("the WAV file is damaged: its samples have no usable size".into()),
            _ => Err("the WAV file is compressed; export the sound as 16-bit PCM WAV".into()),
        }
    }

    /// Those of every channel, as they lie.
    fn samples(&self, data: &[u8]) -> hound::Result<Vec<f32>> {
        let bytes = self.frame_bytes / self.channels;
        if bytes == 8 {
            return Ok(data.as_chunks().0.iter().map(|&sample| f64::from_le_bytes(sample) as f32).collect());
        }
        // One channel, one sample a second.
        let fields = [self.tag, 1, 1, 0, bytes, 0, bytes, 8 * bytes].map(u16::to_le_bytes);
        let length = (data.len() as u32).to_le_bytes();
        let header = [b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0", fields.as_flattened(), b"data", &length].concat();
        let reader = WavReader::new(header.chain(data))?;
        let full = (1_u32 << (8 * bytes - 1)) as f32;
        match reader.spec().sample_format {
            SampleFormat::Float => reader.into_samples().collect(),
            SampleFormat::Int => reader.into_samples::<i32>().map(|sample| Ok(sample? as f32 / full)).collect(),
        }
    }
}
