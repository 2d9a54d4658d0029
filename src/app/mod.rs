//! The game in a window: input, screens, settings and saves round a [`Session`](crate::play::Session).
//! Start reading at `frame.rs`.

mod arrivals;
mod assignment;
mod backdrop;
mod builder;
mod chronicle;
mod editor;
mod frame;
mod hot_reload;
mod hud;
mod input;
mod launch;
mod level_watch;
mod lookout;
mod navigation;
mod night;
mod notices;
mod overlay;
mod pace;
mod page_report;
mod panels;
mod save;
mod screens;
mod shell;
mod steering;
mod ui;
mod wording;
mod workbench;

pub use assignment::Assignment;
pub use launch::{Launch, run};
#[cfg(fuzzing)]
pub use save::rewrite_save;
