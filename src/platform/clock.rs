//! The date, and how fine the clock is.

use std::sync::OnceLock;
use std::time::Duration;

use super::now;

/// Milliseconds since 1970. Unlike [`now`], it can go back.
pub fn date() -> u64 {
    (macroquad::miniquad::date::now() * 1000.0) as u64
}

/// The smallest step seen between two readings of [`now`]. Browsers coarsen theirs, so the first call measures it.
pub fn clock_resolution() -> Duration {
    static RESOLUTION: OnceLock<Duration> = OnceLock::new();
    *RESOLUTION.get_or_init(|| (0..8).filter_map(|_| next_step()).min().unwrap_or(Duration::from_millis(100)))
}

/// Gives up on a clock that stands still within a frame, as the most private browsers' do.
fn next_step() -> Option<Duration> {
    let start = now();
    (0..100_000).map(|_| now() - start).find(|step| !step.is_zero())
}
