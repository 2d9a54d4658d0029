//! Where the time goes: the timers that `bench` and the overlay share, their statistics and the trace export.

#[cfg(not(target_arch = "wasm32"))]
mod comparison;
mod costs;
mod history;
mod measure;
mod spread;
mod threads;
mod timeline;
mod trace;

pub mod scenes;

#[cfg(not(target_arch = "wasm32"))]
pub use comparison::{Comparison, Difference, Earlier, Verdict};
pub use costs::{Census, Cost};
pub use history::{Frame, History, Moment, Part, StageFigures, TICK, WAITING};
#[cfg(not(target_arch = "wasm32"))]
pub use measure::Measurement;
pub use measure::measure;
pub use spread::Spread;
pub use threads::Stint;
pub use timeline::{Span, Timeline};
pub use trace::chrome_trace;
