//! The relay: it lets connections into rooms, and keeps each within its limits. It runs no simulation.

mod allowance;
mod inbox;
mod member;
mod night;
mod room;
mod switchboard;

pub use switchboard::Relay;

/// Names a connection. Whoever holds the sockets gives each a new one.
pub type PeerId = u64;
