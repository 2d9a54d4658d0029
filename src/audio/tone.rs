//! Turns one tone into samples.

use std::f32::consts::PI;

use crate::content::recipe::{Filter, Tone, Wave, interval};
use crate::platform::SAMPLE_RATE;

const RATE: f32 = SAMPLE_RATE as f32;
/// Pitch, filter and envelope cost a `powf` each, so they are worked out once for this many samples.
const BLOCK: usize = 32;
/// Overdrive and frequency modulation add a DC offset, which a 15 Hz high-pass filter removes.
const DC_BLOCK_RATE: f32 = 2.0 * PI * 15.0 / RATE;

/// Adds `tone` to the whole of `samples`, with its pitch multiplied by `hertz`.
pub fn add(tone: &Tone, hertz: f32, gain: f32, random: &mut fastrand::Rng, samples: &mut [f32]) {
    let seconds = samples.len() as f32 / RATE;
    let (mut phase, mut modulator_phase, mut level, mut dc_offset) = (0.0, 0.0, 0.0, 0.0);
    let mut filter = StateVariableFilter::default();
    let mut done = 0;
    for block in samples.chunks_mut(BLOCK) {
        done += block.len();
        let time = done as f32 / RATE;
        let progress = time / seconds;
        let vibrato = interval(tone.vibrato[1] * sine(fraction(time * tone.vibrato[0])));
        let step = (hertz * tone.pitch.at(progress) * vibrato / RATE).min(0.45);
        let clang = tone.clang[1] * level / (2.0 * PI);
        let slope = (envelope(tone, time, seconds) - level) / block.len() as f32;
        if let Some(Filter::Low(cutoff) | Filter::Band(cutoff) | Filter::High(cutoff)) = tone.filter {
            filter.tune(cutoff.at(progress), tone.resonance);
        }
        for sample in block {
            let modulated = fraction(phase + clang * sine(modulator_phase));
            let mut value = oscillate(tone.wave, modulated, step, random);
            if let Some(kind) = tone.filter {
                value = filter.pass(value, kind);
            }
            level += slope;
            value = overdriven(value * level, tone.drive);
            dc_offset += (value - dc_offset) * DC_BLOCK_RATE;
            *sample += (value - dc_offset) * tone.gain * gain;
            phase = fraction(phase + step);
            modulator_phase = fraction(modulator_phase + step * tone.clang[0]);
        }
    }
}

fn envelope(tone: &Tone, time: f32, seconds: f32) -> f32 {
    let attack = tone.attack.min(seconds / 2.0);
    if time < attack {
        return time / attack;
    }
    libm::powf(((seconds - time) / (seconds - attack)).max(0.0), tone.decay)
}

/// `phase` runs from 0 to 1, by `step` each sample.
fn oscillate(wave: Wave, phase: f32, step: f32, random: &mut fastrand::Rng) -> f32 {
    match wave {
        Wave::Sine => sine(phase),
        Wave::Triangle => 1.0 - 4.0 * (fraction(phase + 0.25) - 0.5).abs(),
        Wave::Saw => saw(phase, step),
        Wave::Square => saw(fraction(phase + 0.5), step) - saw(phase, step),
        Wave::Noise => 2.0 * random.f32() - 1.0,
    }
}

/// Two parabolas, within 0.1% of a sine and several times as fast.
fn sine(phase: f32) -> f32 {
    let x = 1.0 - 2.0 * phase;
    let rough = 4.0 * x * (1.0 - x.abs());
    rough * (0.775 + 0.225 * rough.abs())
}

/// The jump is rounded over a sample either side (PolyBLEP), or high notes would whistle out of tune.
fn saw(phase: f32, step: f32) -> f32 {
    let after = (1.0 - phase / step).max(0.0);
    let before = (1.0 - (1.0 - phase) / step).max(0.0);
    2.0 * phase - 1.0 + after * after - before * before
}

fn overdriven(value: f32, drive: f32) -> f32 {
    value * (1.0 + drive) / (1.0 + drive * value.abs())
}

/// Not `floor`, which is a call into a library on the baseline x86-64.
fn fraction(value: f32) -> f32 {
    let part = value - (value as i32) as f32;
    if part < 0.0 { part + 1.0 } else { part }
}

/// The trapezoidal form, which stays stable however fast its cutoff is swept.
#[derive(Default)]
struct StateVariableFilter {
    slope: f32,
    damping: f32,
    scale: f32,
    band: f32,
    low: f32,
}

impl StateVariableFilter {
    fn tune(&mut self, cutoff: f32, resonance: f32) {
        self.slope = libm::tanf(PI * (cutoff / RATE).min(0.45));
        self.damping = 1.0 / resonance;
        self.scale = 1.0 / (1.0 + self.slope * (self.slope + self.damping));
    }

    fn pass(&mut self, input: f32, kind: Filter) -> f32 {
        let band = self.scale * (self.band + self.slope * (input - self.low));
        let low = self.low + self.slope * band;
        self.band = 2.0 * band - self.band;
        self.low = 2.0 * low - self.low;
        match kind {
            Filter::Low(_) => low,
            Filter::Band(_) => band,
            Filter::High(_) => input - self.damping * band - low,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::add;
    use crate::platform::SAMPLE_RATE;
    use serde_json::json;

    fn one_second_of(tone: serde_json::Value) -> Vec<f32> {
        let mut samples = vec![0.0; SAMPLE_RATE as usize];
        add(&serde_json::from_value(tone).unwrap(), 1.0, 1.0, &mut fastrand::Rng::with_seed(1), &mut samples);
        samples
    }

    #[test]
    fn every_wave_has_the_pitch_asked_for() {
        for wave in ["sine", "triangle", "saw", "square"] {
            let samples = one_second_of(json!({ "wave": wave, "pitch": 440, "decay": 0.1 }));
            let cycles = samples.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
            assert!(cycles.abs_diff(440) <= 1, "{wave}: {cycles}");
        }
    }

    #[test]
    fn a_filter_passes_its_own_side_and_stops_the_other() {
        let peak = |filter| one_second_of(json!({ "pitch": 4000, "filter": filter })).into_iter().fold(0.0, f32::max);
        assert!(peak(json!({ "high": 200 })) > 0.9);
        assert!(peak(json!({ "low": 200 })) < 0.02);
    }
}
