//! Co-op over a network, with no socket and no clock in it: messages go in and come out, and time is a count of ticks.
//!
//! It is lockstep. A [`Relay`] runs no simulation: sixty times a second it logs everyone's commands as one step, and
//! sends that out. Each [`Client`] plays the steps on a simulation of its own. `message.rs` has all that they say.

mod client;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod invitation;
pub mod limits;
mod lockstep;
mod log;
mod message;
mod night;
mod pacer;
#[cfg(not(target_arch = "wasm32"))]
mod relay;
mod roster;
#[cfg(test)]
mod tests;
mod trouble;

pub use client::{Client, Role};
pub use invitation::Invitation;
pub use night::{SharedNight, VigilPlace};
pub use pacer::Pacer;
#[cfg(not(target_arch = "wasm32"))]
pub use relay::{PeerId, Relay};
pub use roster::{Presence, Roster, SEATS};
pub use trouble::Trouble;
