//! The tile map and paths across it: collision with walls, routes, flow fields and searches. It knows nothing of actors.
//! Distances are in tiles, the origin is top left, and everything outside the map is wall.

mod chain;
mod collision;
mod cut_off;
mod flood_fill;
mod flow_field;
mod join;
mod lane;
mod lines;
mod neighbourhood;
mod path_finder;
mod route;
mod shortest_path;
#[cfg(test)]
mod tests;
mod tiles;

pub use cut_off::would_cut_off;
pub use flood_fill::FloodFill;
pub use flow_field::FlowField;
pub use lane::CrossSection;
pub use path_finder::{Obstacles, PathFinder, Search};
pub use route::{PointOrder, Route, RouteError};
pub use tiles::{Map, Tile, centre_of, tile_of, tiles_between};
