//! How fine the clock is. Browsers coarsen theirs on purpose, so it is measured and not assumed.

use std::sync::OnceLock;
use std::time::Duration;

use super::now;

/// The smallest step seen between two readings of [`now`]. Measured on the first call.
pub fn clock_resolution() -> Duration {
    static RESOLUTION: OnceLock<Duration> = OnceLock::new();
    *RESOLUTION.get_or_init(|| (0..8).filter_map(|_| next_step()).min().unwrap_or(Duration::from_millis(100)))
}

/// Gives up on a clock that stands still within a frame, as the most private browsers' do.
fn next_step() -> Option<Duration> {
    let start = now();
    (0..100_000).map(|_| now() - start).find(|step| !step.is_zero())
}
