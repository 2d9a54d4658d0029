//! The people who play together, at one screen or in a room. A party lasts from one night to the next.

mod couch;
mod lineup;
mod online;

pub use couch::Couch;
pub use lineup::{Occupant, Party, warden_named};
pub use online::Online;
