//! Time in the simulation is a count of ticks.

pub type Tick = u32;

pub const TICKS_PER_SECOND: u32 = 60;
/// Seconds in a tick.
pub const DT: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// The nearest whole number of ticks, capped so that adding it to a clock cannot overflow.
pub fn ticks(seconds: f32) -> Tick {
    ((seconds * TICKS_PER_SECOND as f32 + 0.5) as Tick).min(Tick::MAX / 4)
}
