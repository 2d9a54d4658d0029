//! The Vigil's own screens: where one is begun, the choice between its nights, and how it ended.

mod crossroads;
mod offer_card;
mod start;
mod summary;
mod words;

pub use crossroads::Crossroads;
pub use start::VigilStart;
pub use summary::VigilSummary;
pub use words::{describe, name_of, standing};
