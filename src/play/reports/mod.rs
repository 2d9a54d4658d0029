//! What the command line tells of a run, or of many. The JSON keys here are permanent.

mod balance;
#[cfg(not(target_arch = "wasm32"))]
mod balance_page;
#[cfg(not(target_arch = "wasm32"))]
mod dump;
#[cfg(not(target_arch = "wasm32"))]
mod event_log;
mod report;
mod report_text;
mod trial;
#[cfg(not(target_arch = "wasm32"))]
mod vigil_balance;

#[cfg(not(target_arch = "wasm32"))]
pub use balance::{Balance, Fates};
#[cfg(not(target_arch = "wasm32"))]
pub use balance_page::{balance_page, vigil_page};
#[cfg(not(target_arch = "wasm32"))]
pub use dump::Dump;
#[cfg(not(target_arch = "wasm32"))]
pub use event_log::log_events;
pub use report::Report;
pub use trial::Trial;
#[cfg(not(target_arch = "wasm32"))]
pub use vigil_balance::{Picks, VigilBalance};
