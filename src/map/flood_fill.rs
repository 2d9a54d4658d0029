//! Flood fill, for questions of reach that are asked once.

use glam::{IVec2, Vec2};

use super::tiles::{Map, SIDES, Tile, tile_of};

/// The tiles within some steps of a set of tiles.
pub struct FloodFill<'a> {
    map: &'a Map,
    reached: Vec<bool>,
}

impl<'a> FloodFill<'a> {
    pub fn on_foot(map: &'a Map, starts: impl Iterator<Item = IVec2>) -> Self {
        Self::new(map, starts, |tile| tile == Tile::Floor, u32::MAX)
    }

    pub fn new(map: &'a Map, starts: impl Iterator<Item = IVec2>, passes: impl Fn(Tile) -> bool, steps: u32) -> Self {
        let mut reached = vec![false; map.size().element_product() as usize];
        let mut enter = |&tile: &IVec2| {
            let Some(index) = map.index(tile).filter(|&index| !reached[index]) else { return false };
            reached[index] = passes(map.tile(tile));
            reached[index]
        };
        let mut edge: Vec<_> = starts.filter(&mut enter).collect();
        for _ in 0..steps {
            let sides = |&tile: &IVec2| SIDES.map(|side| tile + side);
            edge = edge.iter().flat_map(sides).filter(&mut enter).collect();
            if edge.is_empty() {
                break;
            }
        }
        Self { map, reached }
    }

    pub fn has(&self, at: Vec2) -> bool {
        self.map.index(tile_of(at)).is_some_and(|index| self.reached[index])
    }

    pub fn tiles(&self) -> impl Iterator<Item = IVec2> {
        self.map.all_tiles().zip(&self.reached).filter_map(|(tile, &reached)| reached.then_some(tile))
    }
}
