//! Schroeder's reverberator: four comb filters and two all-pass filters.

/// By when the echo has died away.
pub const TAIL_SECONDS: f32 = 1.6;

/// In samples, and all prime, so that their echoes never pile up.
const COMB_DELAYS: [usize; 4] = [1427, 1637, 1811, 1999];
const ALL_PASS_DELAYS: [usize; 2] = [223, 557];
const FEEDBACK: f32 = 0.84;
/// How much treble each bounce keeps.
const BRIGHTNESS: f32 = 0.45;

pub struct Reverb {
    amount: f32,
    /// Each with the state of its low-pass filter.
    combs: [(Delay, f32); 4],
    all_passes: [Delay; 2],
}

impl Reverb {
    pub fn new(amount: f32) -> Self {
        let combs = COMB_DELAYS.map(|length| (Delay::new(length), 0.0));
        Self { amount, combs, all_passes: ALL_PASS_DELAYS.map(Delay::new) }
    }

    /// Successive calls carry on from each other.
    pub fn process(&mut self, samples: &mut [f32]) {
        for sample in samples {
            // The offset keeps a dying echo clear of subnormal numbers, which are a hundred times slower.
            let input = *sample + 1e-12;
            let mut wet = 0.0;
            for (delay, low_pass) in &mut self.combs {
                wet += delay.oldest();
                *low_pass += (delay.oldest() - *low_pass) * BRIGHTNESS;
                delay.push(input + *low_pass * FEEDBACK);
            }
            for delay in &mut self.all_passes {
                let fed = wet + 0.5 * delay.oldest();
                wet = delay.oldest() - 0.5 * fed;
                delay.push(fed);
            }
            *sample += 0.25 * wet * self.amount;
        }
    }
}

struct Delay {
    samples: Vec<f32>,
    next: usize,
}

impl Delay {
    fn new(length: usize) -> Self {
        Self { samples: vec![0.0; length], next: 0 }
    }

    fn oldest(&self) -> f32 {
        self.samples[self.next]
    }

    fn push(&mut self, sample: f32) {
        self.samples[self.next] = sample;
        self.next = if self.next + 1 == self.samples.len() { 0 } else { self.next + 1 };
    }
}
