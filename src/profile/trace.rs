//! Spans as Chrome trace-event JSON, which Perfetto and `chrome://tracing` open.

use super::Span;
use serde::Serialize;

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
    tid: u8,
    ts: f64,
    dur: f64,
}

pub fn chrome_trace<'a>(spans: impl IntoIterator<Item = &'a Span>) -> Vec<u8> {
    let micros = |time: std::time::Duration| time.as_nanos() as f64 / 1e3;
    let event = |span: &Span| {
        let (ts, dur) = (micros(span.start), micros(span.end.saturating_sub(span.start)));
        TraceEvent { name: span.name, ph: "X", pid: 1, tid: 1, ts, dur }
    };
    serde_json::to_vec(&Trace { trace_events: spans.into_iter().map(event).collect() }).expect("names and numbers")
}
