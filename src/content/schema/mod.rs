//! The JSON Schema of a level, generated from the types of `format`. The loader checks files against the very schema
//! that editors are given, so the two cannot disagree.

mod assets;
mod conform;
mod generate;
mod names;
#[cfg(not(target_arch = "wasm32"))]
mod published;
mod shape;

pub use assets::asset_names;
pub(super) use assets::built_in_instruments;
pub(super) use conform::read;
pub(super) use generate::follow;
pub use generate::{LEVEL, generate};
pub(super) use names::Names;
#[cfg(not(target_arch = "wasm32"))]
pub use published::level_schema;
pub use shape::{Form, Key, Record, Shape};
