//! A token bucket: a steady rate, with room for a burst.

use crate::sim::TICKS_PER_SECOND;

#[derive(Clone, Copy, Default)]
pub struct Allowance {
    /// When all that has been spent will have been earned back, in sixtieths of a token since the relay began.
    repaid_at: u64,
}

impl Allowance {
    pub fn is_spent(self, now: u64, a_second: u32, burst: u32) -> bool {
        self.repaid_at >= now * u64::from(a_second) + u64::from(burst * TICKS_PER_SECOND)
    }

    pub fn is_full(self, now: u64, a_second: u32) -> bool {
        self.repaid_at <= now * u64::from(a_second)
    }

    pub fn spend(&mut self, now: u64, a_second: u32) {
        self.repaid_at = self.repaid_at.max(now * u64::from(a_second)) + u64::from(TICKS_PER_SECOND);
    }
}
