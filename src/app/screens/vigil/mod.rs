//! The Vigil's own screens: where one is begun, the choice between its nights, and how it ended.

mod crossroads;
mod offer_card;
mod start;
mod summary;

pub use crossroads::Crossroads;
pub use start::VigilStart;
pub use summary::VigilSummary;
