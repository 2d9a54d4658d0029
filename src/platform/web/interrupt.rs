//! A page gets no signals.

pub fn take_interrupt() -> bool {
    false
}
