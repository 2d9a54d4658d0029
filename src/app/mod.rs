//! The game in a window: input, screens, settings and saves round a [`Session`](crate::play::Session).
//! Start reading at `frame.rs`; `apply` is the one place that acts on what the screens ask for.

mod apply;
mod catalogue;
mod exhibits;
mod feats;
mod frame;
mod incoming;
mod input;
mod launch;
mod opening;
mod output;
mod page_report;
mod party;
mod playing;
mod save;
mod screens;
mod state;
#[cfg(test)]
mod tests;
mod tools;
mod ui;

pub use launch::run;
pub use opening::Launch;
#[cfg(fuzzing)]
pub use save::rewrite_save;
#[cfg(not(target_arch = "wasm32"))]
pub use {
    opening::{PackLaunch, Start},
    playing::{RunOptions, RunSettings},
    screens::Reel,
};
