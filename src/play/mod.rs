//! A `Sim` with a source of commands (a person, a bot or a replay), and the reports on what came of it.

mod bot;
mod replay;
#[cfg(not(target_arch = "wasm32"))]
mod reports;
mod session;
#[cfg(target_arch = "wasm32")]
mod wasm_checksum;

pub use bot::Skill;
pub use replay::{Playback, Replay, crash_replay};
#[cfg(not(target_arch = "wasm32"))]
pub use reports::{Balance, Dump, Fates, Report, balance_page, log_events};
pub use session::Session;
