//! Gates, and where routes pass through them.

use super::{Area, GateId, Level};
use crate::map::{Map, Tile, tile_of};

#[derive(Clone, Debug)]
pub struct Gate {
    pub name: String,
    /// Whole tiles, all on the map.
    pub area: Area,
    pub starts_open: bool,
}

/// A stretch of a route that lies in a gate, in tiles from the route's start.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    pub gate: GateId,
    pub from: f32,
    pub to: f32,
}

impl Level {
    /// The map with wall in place of each gate that `is_shut`, which is given its index.
    pub fn map_with_gates(&self, is_shut: impl Fn(usize) -> bool) -> Map {
        let shut = self.gates.iter().enumerate().filter(|&(index, _)| is_shut(index));
        self.map.painted(Tile::Wall, shut.map(|(_, gate)| (tile_of(gate.area.min), tile_of(gate.area.max) - 1)))
    }
}
