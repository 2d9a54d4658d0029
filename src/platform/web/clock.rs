//! A clock that never goes back. macroquad's own has steps of a millisecond here, and can.

use std::time::Duration;

unsafe extern "C" {
    safe fn page_milliseconds() -> f64;
}

pub fn now() -> Duration {
    Duration::from_nanos((page_milliseconds() * 1e6) as u64)
}
