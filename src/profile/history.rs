//! The last few seconds of frames and the slowest so far, and what they say about each stage.

use super::{Span, Spread, Stint, Timeline};
use std::collections::VecDeque;
use std::time::Duration;

/// The span of one step of the simulation.
pub const TICK: &str = "tick";
/// The span from the end of one frame's work to the start of the next: the driver, the swap and the display.
pub const WAITING: &str = "waiting";

const FRAMES_KEPT: usize = 600;
const SLOWEST_KEPT: usize = 5;

/// What a frame's time is spent on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Simulation,
    Drawing,
    Overlay,
    Other,
    Unaccounted,
    Waiting,
}

impl Part {
    pub const ALL: [Self; 6] =
        [Self::Simulation, Self::Drawing, Self::Overlay, Self::Other, Self::Unaccounted, Self::Waiting];

    /// The part that an outermost span belongs to.
    pub fn of(span: &str) -> Self {
        match span {
            TICK | "bot" => Self::Simulation,
            "particles" | "world" | "interface" => Self::Drawing,
            "overlay" => Self::Overlay,
            WAITING => Self::Waiting,
            _ => Self::Other,
        }
    }
}

/// A place in a recording.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    /// Tells one recording from the next.
    pub recording: u32,
    pub step: u32,
}

#[derive(Clone, Default)]
pub struct Frame {
    pub number: u64,
    pub spans: Vec<Span>,
    pub stints: Vec<Stint>,
    /// Where the night or the replay stood as it began.
    pub moment: Option<Moment>,
    pub start: Duration,
    pub ms: f64,
    /// In the order of [`Part::ALL`].
    pub parts_ms: [f64; 6],
}

impl Frame {
    /// A hidden tab or a slow display makes a frame long, but not slow.
    pub fn work_ms(&self) -> f64 {
        self.ms - self.parts_ms[Part::Waiting as usize]
    }

    /// Up to the last thread that worked in it. None is counted where there is only one.
    pub fn threads(&self) -> usize {
        self.stints.iter().map(|stint| stint.thread + 1).max().unwrap_or(0)
    }

    /// For how much of its ticks a thread had nothing to do.
    pub fn wait_ms(&self, thread: usize) -> f64 {
        let ticks: f64 = self.spans.iter().filter(|span| span.name == TICK).map(Span::ms).sum();
        (ticks - self.stints.iter().filter(|stint| stint.thread == thread).map(Stint::ms).sum::<f64>()).max(0.0)
    }
}

/// One stage's milliseconds in a frame.
pub struct StageFigures {
    pub name: &'static str,
    pub depth: u8,
    pub part: Part,
    pub ms: Spread,
}

#[derive(Default)]
pub struct History {
    /// Oldest first.
    pub frames: VecDeque<Frame>,
    /// Slowest first.
    pub slowest: Vec<Frame>,
}

impl History {
    /// Files a frame, which lasts from the start of its first span to the end of its last.
    pub fn record(&mut self, timeline: &Timeline, moment: Option<Moment>) {
        let spans = timeline.spans();
        let Some((first, end)) = spans.first().zip(spans.iter().map(|span| span.end).max()) else { return };
        let number = self.frames.back().map_or(1, |last| last.number + 1);
        let is_full = self.frames.len() == FRAMES_KEPT;
        let mut frame = self.frames.pop_front_if(|_| is_full).unwrap_or_default();
        spans.clone_into(&mut frame.spans);
        timeline.stints().clone_into(&mut frame.stints);
        frame.moment = moment;
        (frame.number, frame.start, frame.ms, frame.parts_ms) =
            (number, first.start, Span { end, ..*first }.ms(), [0.0; 6]);
        for span in spans.iter().filter(|span| span.depth == 0) {
            frame.parts_ms[Part::of(span.name) as usize] += span.ms();
        }
        frame.parts_ms[Part::Unaccounted as usize] = (frame.ms - frame.parts_ms.iter().sum::<f64>()).max(0.0);

        let rank = self.slowest.partition_point(|slower| slower.work_ms() >= frame.work_ms());
        if rank < SLOWEST_KEPT {
            self.slowest.insert(rank, frame.clone());
            self.slowest.truncate(SLOWEST_KEPT);
        }
        self.frames.push_back(frame);
    }

    /// The latest frames, oldest first.
    pub fn latest(&self, count: usize) -> impl ExactSizeIterator<Item = &Frame> + Clone {
        self.frames.range(self.frames.len().saturating_sub(count)..)
    }
}

impl StageFigures {
    /// Every stage of these frames, by part and then in the order that they run.
    pub fn of<'a>(frames: impl ExactSizeIterator<Item = &'a Frame>) -> Vec<Self> {
        let count = frames.len();
        let mut stages: Vec<(Self, Vec<f64>)> = Vec::new();
        for (index, frame) in frames.enumerate() {
            let (mut part, mut last) = (Part::Other, 0);
            for span in &frame.spans {
                part = if span.depth == 0 { Part::of(span.name) } else { part };
                // Frames are much alike, so the search starts from the stage before.
                let is_it = |&place: &usize| (stages[place].0.name, stages[place].0.depth) == (span.name, span.depth);
                last = (last..stages.len()).chain(0..last).find(is_it).unwrap_or_else(|| {
                    stages.push((
                        Self { name: span.name, depth: span.depth, part, ms: Spread::default() },
                        vec![0.0; count],
                    ));
                    stages.len() - 1
                });
                stages[last].1[index] += span.ms();
            }
        }
        stages.sort_by_key(|(stage, _)| stage.part as u8);
        stages.into_iter().map(|(stage, mut ms)| Self { ms: Spread::of(&mut ms), ..stage }).collect()
    }

    /// The one that takes the most work. A tick is only the sum of its stages, and waiting is no work.
    pub fn costliest(stages: &[Self]) -> Option<&Self> {
        stages
            .iter()
            .filter(|stage| ![TICK, WAITING].contains(&stage.name))
            .max_by(|a, b| a.ms.mean.total_cmp(&b.ms.mean))
    }
}

#[cfg(test)]
mod tests {
    use super::{Duration, History, Part, StageFigures, TICK, WAITING};
    use crate::content::test_level;
    use crate::profile::Timeline;
    use crate::sim::{Commands, Probe, Setup, Sim};
    use std::cell::Cell;

    thread_local!(static MICROS: Cell<u64> = const { Cell::new(0) });

    /// Each reading takes ten microseconds.
    fn clock() -> Duration {
        Duration::from_micros(MICROS.replace(MICROS.get() + 10))
    }

    fn spend_ms(ms: u64) {
        MICROS.set(MICROS.get() + ms * 1000);
    }

    struct Slowed<'a>(&'a mut Timeline, &'static str, u64);

    impl Probe for Slowed<'_> {
        fn stage(&mut self, name: &'static str) {
            self.0.stage(name);
            spend_ms(if name == self.1 { self.2 } else { 0 });
        }
    }

    /// Frames of a real simulation, in which `stage` takes `delay(frame)` milliseconds longer.
    fn history(frames: u64, stage: &'static str, delay: impl Fn(u64) -> u64) -> History {
        let level = test_level(serde_json::json!({ "map": ["..."], "waves": [{ "delay": 999, "groups": [] }] }));
        let (mut sim, mut timeline, mut history) =
            (Sim::new(level.into(), &Setup::with_seed(1)), Timeline::new(clock), History::default());
        for frame in 1..=frames {
            timeline.clear();
            timeline.span(TICK, |tick| sim.tick(&[Commands::default()], &mut Slowed(tick, stage, delay(frame))));
            spend_ms(2);
            timeline.span("world", |_| spend_ms(1));
            timeline.span(WAITING, |_| spend_ms(12));
            history.record(&timeline, None);
        }
        history
    }

    #[test]
    fn a_stage_that_is_slowed_on_purpose_gets_the_blame() {
        for slowed in ["minds", "bullets", "outcome"] {
            let stages = StageFigures::of(history(20, slowed, |_| 5).latest(20));
            let blamed = StageFigures::costliest(&stages).unwrap();
            assert_eq!((blamed.name, blamed.part, blamed.ms.mean.round()), (slowed, Part::Simulation, 5.0));
        }
    }

    #[test]
    fn time_outside_every_span_is_unaccounted_for() {
        assert_eq!(history(1, "guns", |_| 4).frames[0].parts_ms.map(f64::round), [4.0, 1.0, 0.0, 0.0, 2.0, 12.0]);
    }

    #[test]
    fn the_slowest_frame_is_kept_after_it_has_left_the_graph() {
        let history = history(700, "damage", |frame| if frame == 30 { 80 } else { 0 });
        assert_eq!((history.frames[0].number, history.slowest[0].number), (101, 30));
        assert_eq!(StageFigures::costliest(&StageFigures::of(history.slowest[..1].iter())).unwrap().name, "damage");
    }
}
