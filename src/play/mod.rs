//! A `Sim` with a source of commands (a person, a bot or a replay), and the reports on what came of it.

mod bot;
mod replay;
mod reports;
mod session;
mod terms;
mod vigil;

pub use bot::{Bot, Skill};
pub use replay::{CatchUp, Cursor, Playback, Reader, Replay, Series, Tape, carried, crash_replay};
#[cfg(not(target_arch = "wasm32"))]
pub use reports::{Balance, Dump, Fates, Picks, VigilBalance, balance_page, log_events, vigil_page};
pub use reports::{Report, Trial};
pub use session::Session;
pub use terms::Terms;
pub use vigil::{Standing, Vigil};
