//! Draws the map in its theme: tiles, scenery, lamps, shadows, landmarks, gates and weather. None of it affects play.

mod gates;
mod lamp;
mod landmarks;
mod lanterns;
mod plates;
mod scenery;
mod tile_sprites;
mod tile_styles;
mod weather;

pub use lanterns::draw_lanterns;
pub use plates::Plate;
pub use scenery::Scenery;
