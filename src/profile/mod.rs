//! Where the time goes: the timers that `bench` and the overlay share, their statistics and the trace export.

mod history;
mod measure;
mod spread;
mod timeline;
mod trace;

pub mod scenes;

pub use history::{Frame, History, Part, StageFigures, TICK, WAITING};
#[cfg(not(target_arch = "wasm32"))]
pub use measure::Measurement;
pub use measure::measure;
pub use spread::Spread;
pub use timeline::{Span, Timeline};
pub use trace::chrome_trace;
