//! Synthesises an effect or a layer of music in small steps, so that no frame waits long on it.

use super::reverb::{Reverb, TAIL_SECONDS};
use super::tone;
use super::tune::{Layer, Tune};
use crate::content::recipe::{Effect, LEGATO, Tone, Track};
use crate::platform::SAMPLE_RATE;
use std::collections::BTreeMap;

const REVERB_SAMPLES_PER_STEP: usize = 1 << 15;
/// What trails off below this share of the peak is cut.
const INAUDIBLE: f32 = 0.002;

pub type Instruments = BTreeMap<String, Vec<Tone>>;

pub struct Synthesis {
    scheduled: Vec<ScheduledTone>,
    samples: Vec<f32>,
    /// With the tails of the last notes and of the reverb.
    length: usize,
    loop_length: Option<usize>,
    reverb: Reverb,
    reverb_done: usize,
    random: fastrand::Rng,
}

/// A tone with its start and end, in samples.
struct ScheduledTone {
    tone: Tone,
    hertz: f32,
    gain: f32,
    start: usize,
    end: usize,
}

impl ScheduledTone {
    fn new(tone: &Tone, hertz: f32, gain: f32, at: f32, held: f32) -> Self {
        let start = in_samples(at + tone.at);
        Self { tone: tone.clone(), hertz, gain, start, end: start + in_samples(tone.length.unwrap_or(held)) }
    }
}

impl Synthesis {
    pub fn of_effect(effect: &Effect, instruments: &Instruments) -> Self {
        let mut scheduled: Vec<_> =
            effect.tones.iter().map(|tone| ScheduledTone::new(tone, 1.0, 1.0, 0.0, LEGATO)).collect();
        for track in &effect.tracks {
            add_track(track, track.bars.len(), effect.bar, LEGATO, instruments, &mut scheduled);
        }
        Self::new(scheduled, effect.room, None)
    }

    pub fn of_layer(layer: &Layer, tune: &Tune) -> Self {
        let mut scheduled = Vec::new();
        for track in &layer.tracks {
            add_track(track, tune.bars, tune.bar, layer.legato, &tune.instruments, &mut scheduled);
        }
        Self::new(scheduled, layer.room, Some(in_samples(tune.bars as f32 * tune.bar)))
    }

    fn new(scheduled: Vec<ScheduledTone>, wet: f32, loop_length: Option<usize>) -> Self {
        let played = scheduled.iter().map(|tone| tone.end).chain(loop_length).max().unwrap_or(0);
        let length = played + if wet > 0.0 { in_samples(TAIL_SECONDS) } else { 0 };
        let (reverb, random) = (Reverb::new(wet), fastrand::Rng::with_seed(1));
        Self { scheduled, samples: Vec::new(), length, loop_length, reverb, reverb_done: 0, random }
    }

    /// In samples. Every layer has the same.
    pub fn length(&self) -> usize {
        self.loop_length.unwrap_or(self.length)
    }

    /// Does one step. The last gives the samples, scaled so that the loudest is 1.
    pub fn advance(&mut self) -> Option<Vec<f32>> {
        if self.samples.len() < self.length {
            self.samples = vec![0.0; self.length];
        } else if let Some(ScheduledTone { tone, hertz, gain, start, end }) = self.scheduled.pop() {
            tone::add(&tone, hertz, gain, &mut self.random, &mut self.samples[start..end]);
        } else if self.reverb_done < self.length {
            let end = self.length.min(self.reverb_done + REVERB_SAMPLES_PER_STEP);
            self.reverb.process(&mut self.samples[self.reverb_done..end]);
            self.reverb_done = end;
        } else {
            return Some(finished(std::mem::take(&mut self.samples), self.loop_length));
        }
        None
    }
}

fn add_track(
    track: &Track,
    bars: usize,
    bar_seconds: f32,
    legato: f32,
    instruments: &Instruments,
    scheduled: &mut Vec<ScheduledTone>,
) {
    let instrument = &instruments[&track.instrument];
    for (number, bar) in track.bars.iter().cycle().take(bars).enumerate() {
        for note in &bar.0 {
            let (at, held) = ((number as f32 + note.start) * bar_seconds, note.length * bar_seconds + legato);
            scheduled.extend(instrument.iter().map(|tone| ScheduledTone::new(tone, note.hertz, track.gain, at, held)));
        }
    }
}

fn finished(mut samples: Vec<f32>, loop_length: Option<usize>) -> Vec<f32> {
    if let Some(length) = loop_length {
        // What rings on past the end is heard at the start, so the loop has no seam.
        let (body, tail) = samples.split_at_mut(length);
        body.iter_mut().zip(tail).for_each(|(sample, ringing)| *sample += *ringing);
        samples.truncate(length);
    }
    let peak = samples.iter().fold(f32::EPSILON, |peak, sample| if sample.abs() > peak { sample.abs() } else { peak });
    samples.iter_mut().for_each(|sample| *sample /= peak);
    if loop_length.is_none() {
        samples.truncate(samples.iter().rposition(|sample| sample.abs() > INAUDIBLE).map_or(0, |last| last + 1));
    }
    samples
}

fn in_samples(seconds: f32) -> usize {
    (seconds * SAMPLE_RATE as f32) as usize
}

#[cfg(test)]
mod tests {
    use super::{Synthesis, in_samples};
    use crate::audio::recipe::Recipes;
    use crate::audio::tune::Tune;

    fn synthesised(mut synthesis: Synthesis) -> Vec<f32> {
        std::iter::repeat_with(|| synthesis.advance()).flatten().next().unwrap()
    }

    fn mean(values: impl ExactSizeIterator<Item = f32>) -> f32 {
        let count = values.len() as f32;
        values.sum::<f32>() / count
    }

    #[test]
    fn every_effect_is_heard_and_starts_and_ends_without_a_click() {
        let recipes = Recipes::built_in();
        for (name, effect) in &recipes.effects {
            let samples = synthesised(Synthesis::of_effect(effect, &recipes.instruments));
            assert!(samples.iter().all(|sample| sample.abs() <= 1.0), "{name} clips, or is no number");
            assert!(mean(samples.iter().map(|sample| sample.abs())) > 0.01, "{name} is all but silent");
            assert!(mean(samples.iter().copied()).abs() < 0.03, "{name} is off centre");
            assert!(samples[0].abs() < 0.05 && samples[samples.len() - 1].abs() < 0.05, "{name} clicks");
        }
    }

    #[test]
    fn every_layer_fills_the_same_loop_with_no_gap_and_no_seam() {
        for (number, mut tune) in Tune::all().into_iter().enumerate() {
            let mut tracks = tune.layers.iter().flat_map(|layer| &layer.tracks);
            assert!(tracks.all(|track| tune.bars.is_multiple_of(track.bars.len())), "tune {number}");
            // Every instrument is heard within these, and the whole of five tunes would take too long.
            tune.bars = 4;
            for layer in &tune.layers {
                let samples = synthesised(Synthesis::of_layer(layer, &tune));
                assert_eq!(samples.len(), in_samples(tune.bars as f32 * tune.bar));
                assert!((samples[0] - samples[samples.len() - 1]).abs() < 0.1, "tune {number} has a seam");
                for bar in samples.chunks_exact(in_samples(tune.bar)) {
                    assert!(mean(bar.iter().map(|sample| sample.abs())) > 0.01, "tune {number} has a silent bar");
                }
            }
        }
    }
}
