//! The game in a window: input, screens, settings and saves round a [`Session`](crate::play::Session).
//! Start reading at `frame.rs`.

mod assignment;
mod backdrop;
mod builder;
mod chronicle;
mod frame;
mod hud;
mod input;
mod launch;
mod night;
mod notices;
mod pace;
mod page_report;
mod save;
mod screens;
mod shell;
mod steering;
mod ui;
mod wording;

pub use assignment::Assignment;
pub use launch::{Launch, run};
