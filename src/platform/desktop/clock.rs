//! A clock that never goes back.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// The time since some moment early in this run.
pub fn now() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}
