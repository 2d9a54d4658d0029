//! The rules, as plain functions over the state. Each folder's `mod.rs` holds the stages that `tick.rs` calls: they are
//! lent whole tables, and lend each system only the groups of columns that it touches.
//!
//! A system writes only its own rows. What it does to others is queued, and applied later in a fixed order.

pub mod actions;
pub mod ai;
pub mod combat;
pub mod gates;
pub mod geometry;
pub mod index;
pub mod lifecycle;
pub mod movement;
pub mod opening;
pub mod outcome;
pub mod parallel;
pub mod players;
pub mod triggers;
pub mod waves;
