//! Graveyard Shift: a top-down shooter on a data-oriented core.

// They panic on a closed pipe and print names raw: use `platform::warn`, or `cli::output`.
#![cfg_attr(not(test), deny(clippy::print_stdout, clippy::print_stderr))]

mod app;
mod audio;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
#[cfg_attr(not(test), deny(clippy::disallowed_methods))]
mod content;
#[cfg_attr(not(test), deny(clippy::disallowed_methods))]
mod cpu;
#[cfg(fuzzing)]
pub mod fuzzing;
#[cfg_attr(not(test), deny(clippy::disallowed_methods))]
mod map;
#[cfg_attr(not(test), deny(clippy::disallowed_methods))]
mod net;
mod platform;
#[cfg_attr(not(test), deny(clippy::disallowed_methods))]
mod play;
mod profile;
#[cfg_attr(not(test), deny(clippy::disallowed_methods))]
mod sim;
mod view;
#[cfg(target_arch = "wasm32")]
mod wasm_exports;

#[cfg(not(target_arch = "wasm32"))]
pub use cli::run;

/// Starts the game on the page's canvas.
#[cfg(target_arch = "wasm32")]
pub fn run() -> std::process::ExitCode {
    app::run(app::Launch::default()).map_or(std::process::ExitCode::FAILURE, |()| std::process::ExitCode::SUCCESS)
}
