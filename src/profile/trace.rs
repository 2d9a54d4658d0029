//! Spans as Chrome trace-event JSON, which Perfetto and `chrome://tracing` open.

use super::{Span, Stint};
use serde::Serialize;
use std::time::Duration;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Trace {
    trace_events: Vec<TraceEvent>,
}

/// A complete event, in microseconds.
#[derive(Serialize)]
struct TraceEvent {
    name: &'static str,
    ph: &'static str,
    pid: u8,
    tid: usize,
    ts: f64,
    dur: f64,
}

/// Each worker has a lane of its own under the spans, in which a gap is a wait.
pub fn chrome_trace<'a>(
    spans: impl IntoIterator<Item = &'a Span>,
    stints: impl IntoIterator<Item = &'a Stint>,
) -> Vec<u8> {
    let micros = |time: Duration| time.as_nanos() as f64 / 1e3;
    let event = |name, tid, start: Duration, end: Duration| TraceEvent {
        name,
        ph: "X",
        pid: 1,
        tid,
        ts: micros(start),
        dur: micros(end.saturating_sub(start)),
    };
    let spans = spans.into_iter().map(|span| event(span.name, 1, span.start, span.end));
    let stints = stints.into_iter().map(|stint| event("working", stint.thread + 2, stint.start, stint.end));
    serde_json::to_vec(&Trace { trace_events: spans.chain(stints).collect() }).expect("names and numbers")
}
