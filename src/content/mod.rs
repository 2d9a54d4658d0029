//! From JSON to a checked [`Level`].

mod level;

pub use level::*;
