//! What the command line tells of a run, or of many. The JSON keys here are permanent.

mod balance;
mod balance_page;
mod dump;
mod event_log;
mod report;

pub use balance::{Balance, Fates};
pub use balance_page::balance_page;
pub use dump::Dump;
pub use event_log::log_events;
pub use report::Report;
