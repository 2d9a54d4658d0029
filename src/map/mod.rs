//! The ground and the ways across it: tiles, walking, routes and flow fields. It knows nothing of actors.
//! Distances are in tiles, the origin is top left, and everything outside the map is wall.

mod chain;
mod cut_off;
mod flow;
mod join;
mod lane;
mod lines;
mod route;
mod shortest;
#[cfg(test)]
mod tests;
mod tiles;
mod walking;

pub use cut_off::would_cut_off;
pub use flow::FlowField;
pub use route::{Order, Route, RouteError};
pub use tiles::{Map, Tile, centre_of, tile_of, tiles_between};
