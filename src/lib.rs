//! Graveyard Shift: a top-down shooter on a data-oriented core.

#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod content;
mod map;
mod platform;
mod play;
mod sim;
mod view;

#[cfg(not(target_arch = "wasm32"))]
pub use cli::run;
