//! Nested spans of time. Stages follow each other with no gap, so they add up to the span that holds them.

use super::TICK;
use super::threads::{Stint, ThreadLog};
use crate::sim::{Probe, Watcher, Workers};
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub name: &'static str,
    /// How many spans it lies inside.
    pub depth: u8,
    pub start: Duration,
    pub end: Duration,
}

impl Span {
    pub fn ms(&self) -> f64 {
        self.end.saturating_sub(self.start).as_secs_f64() * 1e3
    }
}

pub struct Timeline {
    clock: fn() -> Duration,
    /// In the order that they began.
    spans: Vec<Span>,
    /// The spans that are open, outermost first, and whether each is a stage.
    open: Vec<(usize, bool)>,
    threads: Option<Arc<ThreadLog>>,
    stints: Vec<Stint>,
}

impl Timeline {
    pub fn new(clock: fn() -> Duration) -> Self {
        Self { clock, spans: Vec::with_capacity(256), open: Vec::with_capacity(8), threads: None, stints: Vec::new() }
    }

    /// Gives back workers whose stints it keeps, if there are several.
    pub fn watch(&mut self, workers: Workers) -> Workers {
        self.threads = (workers.threads() > 1).then(|| Arc::new(ThreadLog::new(self.clock, workers.threads())));
        self.threads.iter().fold(workers, |workers, log| workers.watched_by(log.clone()))
    }

    pub fn stints(&self) -> &[Stint] {
        &self.stints
    }

    /// Times one step of the simulation.
    pub fn tick<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let Some(log) = self.threads.clone() else { return self.span(TICK, work) };
        // What the workers have done since the last one, such as a seek in a replay, is no part of any tick.
        let kept = self.stints.len();
        log.note(0, false);
        log.drain_into(&mut self.stints);
        self.stints.truncate(kept);
        let result = self.span(TICK, |tick| {
            log.note(0, true);
            let result = work(tick);
            log.note(0, false);
            result
        });
        log.drain_into(&mut self.stints);
        result
    }

    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    pub fn clear(&mut self) {
        self.spans.clear();
        self.open.clear();
        self.stints.clear();
    }

    /// Times `work` as a span, inside whatever is open.
    pub fn span<T>(&mut self, name: &'static str, work: impl FnOnce(&mut Self) -> T) -> T {
        self.enter(name);
        let result = work(self);
        self.leave();
        result
    }

    /// For work that borrows the timeline's owner, and so cannot be handed to [`Self::span`].
    pub fn enter(&mut self, name: &'static str) {
        self.begin(name, false, (self.clock)());
    }

    /// Ends the span entered last, and its last stage.
    pub fn leave(&mut self) {
        let end = (self.clock)();
        while let Some((span, is_stage)) = self.open.pop() {
            self.spans[span].end = end;
            if !is_stage {
                break;
            }
        }
    }

    fn begin(&mut self, name: &'static str, is_stage: bool, start: Duration) {
        self.spans.push(Span { name, depth: self.open.len() as u8, start, end: start });
        self.open.push((self.spans.len() - 1, is_stage));
    }
}

impl Probe for Timeline {
    fn stage(&mut self, name: &'static str) {
        let now = (self.clock)();
        if let Some((last, _)) = self.open.pop_if(|(_, is_stage)| *is_stage) {
            self.spans[last].end = now;
        }
        self.begin(name, true, now);
    }

    fn end_part(&mut self, name: &'static str) {
        if let Some(&(stage, _)) = self.open.last() {
            self.spans.push(Span { name, depth: self.open.len() as u8, end: (self.clock)(), ..self.spans[stage] });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Duration, Probe, Timeline};
    use std::cell::Cell;

    thread_local!(static MS: Cell<u64> = const { Cell::new(0) });

    #[test]
    fn stages_lie_inside_their_span_and_leave_no_gap() {
        let mut timeline = Timeline::new(|| Duration::from_millis(MS.get()));
        timeline.span("tick", |tick| {
            for (name, ms) in [("guns", 2), ("bullets", 5)] {
                tick.stage(name);
                MS.set(MS.get() + ms);
            }
        });
        let spans: Vec<_> = timeline.spans().iter().map(|span| (span.name, span.depth, span.ms())).collect();
        assert_eq!(spans, [("tick", 0, 7.0), ("guns", 1, 2.0), ("bullets", 1, 5.0)]);
    }
}
