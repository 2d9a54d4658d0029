//! From JSON to a checked [`Level`]. `load.rs` lists the steps.

mod assets;
mod built_in;
mod cast;
mod conform;
mod definitions;
mod diagnostics;
mod disk;
mod drawing;
mod encoding;
mod file;
mod ground;
mod level;
pub mod limits;
mod link;
mod load;
mod names;
mod offers;
mod parts;
mod report;
mod schedule;
pub mod schema;
mod shape;
mod source;
mod spelling;
mod stalls;
mod syntax;
#[cfg(test)]
mod tests;
#[cfg(not(target_arch = "wasm32"))]
pub mod tiled;
mod tree;
#[cfg(not(target_arch = "wasm32"))]
mod written_schema;

pub use built_in::{STARTER, campaign};
#[cfg(not(target_arch = "wasm32"))]
pub use diagnostics::printable;
pub use diagnostics::{Diagnostic, Diagnostics};
pub use encoding::decode;
pub use level::*;
pub use load::load;
pub use report::Severity;
pub use source::{Document, Source};
#[cfg(not(target_arch = "wasm32"))]
pub use written_schema::level_schema;

/// Loads a level that a test has written out, and panics with the diagnostics if it is wrong.
#[cfg(test)]
pub fn test_level(json: serde_json::Value) -> Level {
    load(&Source::from_text("test.json", format!("{json:#}"))).unwrap().level
}
