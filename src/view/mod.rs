//! Draws a `Sim` and its events, and makes their sounds.

pub mod sound;
