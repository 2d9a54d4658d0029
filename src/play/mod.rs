//! A `Sim` with a source of commands (a person, a bot or a replay), and the reports on what came of it.

mod bot;
mod replay;
mod reports;
mod session;

pub use bot::Skill;
pub use replay::{CatchUp, Playback, Replay, Series, carried, crash_replay};
#[cfg(not(target_arch = "wasm32"))]
pub use reports::{Balance, Dump, Fates, balance_page, log_events};
pub use reports::{Report, Trial};
pub use session::Session;
