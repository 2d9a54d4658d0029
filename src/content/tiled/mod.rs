//! Turns a map made in the Tiled editor into a level. It needs no tileset or image: all that it asks of a cell is
//! whether it holds a tile.

mod cells;
mod draft;
mod error;
mod import;
mod json;
mod model;
mod objects;
mod templates;
#[cfg(test)]
mod tests;
mod walls;
mod xml;

#[cfg(fuzzing)]
pub use import::import;
pub use import::{Imported, import_file};
