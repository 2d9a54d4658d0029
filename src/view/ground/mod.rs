//! Draws the map as a cemetery: tiles, scenery, lamps, landmarks and weather. None of it affects play.

mod lamp;
mod landmarks;
mod scenery;
mod tile_sprites;
mod tile_styles;
mod weather;

pub use scenery::Scenery;
