//! What the command line tells of a run, or of many. The JSON keys here are permanent.

#[cfg(not(target_arch = "wasm32"))]
mod balance;
#[cfg(not(target_arch = "wasm32"))]
mod balance_page;
#[cfg(not(target_arch = "wasm32"))]
mod dump;
#[cfg(not(target_arch = "wasm32"))]
mod event_log;
mod report;
#[cfg(not(target_arch = "wasm32"))]
mod report_text;

#[cfg(not(target_arch = "wasm32"))]
pub use balance::{Balance, Fates};
#[cfg(not(target_arch = "wasm32"))]
pub use balance_page::balance_page;
#[cfg(not(target_arch = "wasm32"))]
pub use dump::Dump;
#[cfg(not(target_arch = "wasm32"))]
pub use event_log::log_events;
pub use report::Report;
