//! Draws the level's map from the layers that the user names as walls.

use super::cells;
use super::error::ImportError;
use super::model::{Cells, Layer, Leaf, TiledMap};
use crate::content::diagnostics::{quote, suggestion};
use crate::content::limits::{MAP_SIDE, TILED_CELLS};
use crate::map::{Map, Tile};
use glam::{DVec2, IVec2, dvec2, ivec2};

pub struct WallMap {
    pub map: Map,
    /// The Tiled cell that becomes the top left tile. Only in an infinite map is it not zero.
    pub origin: DVec2,
}

/// A rectangle of cells: a finite map's whole layer, or a chunk of an infinite one's.
struct Patch<'a> {
    corner: DVec2,
    size: DVec2,
    cells: &'a Cells,
}

fn patches<'a>(tiled: &TiledMap, layer: &'a Layer) -> Vec<Patch<'a>> {
    if tiled.infinite || !layer.chunks.is_empty() {
        let chunks = layer.chunks.iter();
        return chunks
            .map(|chunk| Patch {
                corner: dvec2(chunk.x, chunk.y),
                size: dvec2(chunk.width, chunk.height),
                cells: &chunk.data,
            })
            .collect();
    }
    let has_size = layer.width != 0.0 || layer.height != 0.0;
    let size = if has_size { dvec2(layer.width, layer.height) } else { dvec2(tiled.width, tiled.height) };
    vec![Patch { corner: DVec2::ZERO, size, cells: &layer.data }]
}

pub fn draw(tiled: &TiledMap, wall_layers: &[String], warnings: &mut Vec<String>) -> Result<WallMap, ImportError> {
    let layers = tile_layers(tiled, wall_layers);
    for name in wall_layers {
        if !tile_layers(tiled, std::slice::from_ref(name)).iter().any(|leaf| leaf.is_chosen) {
            let help = suggestion(name, layers.iter().map(|leaf| leaf.layer.name.as_str()));
            return Err(ImportError { cause: format!("the map has no tile layer called {}", quote(name)), help });
        }
    }
    let (origin, size) = bounds(tiled, &layers);
    let size = whole_size(size).map_err(|cause| format!("the map {cause}"))?;
    if origin != DVec2::ZERO {
        warnings.push(format!("the map is infinite; its cell {origin} became the level's top left tile"));
    }
    let mut canvas =
        Canvas { tiles: vec![Tile::Floor; size.element_product() as usize], size, origin, budget: TILED_CELLS };
    for Leaf { layer, offset, .. } in layers.iter().filter(|leaf| leaf.is_chosen) {
        let name = quote(&layer.name);
        for patch in patches(tiled, layer) {
            canvas.paint(&patch, layer).map_err(|cause| format!("the layer {name} cannot be read: {cause}"))?;
        }
        if *offset != DVec2::ZERO {
            warnings.push(format!("dropped the offset of the layer {name}: walls keep to the grid"));
        }
    }
    for Leaf { layer, .. } in layers.iter().filter(|leaf| !leaf.is_chosen) {
        warnings
            .push(format!("dropped the tile layer {}; name it with --walls to make walls of it", quote(&layer.name)));
    }
    Ok(WallMap { map: Map::new(size.x as u32, size.y as u32, canvas.tiles), origin })
}

fn tile_layers<'a>(tiled: &'a TiledMap, chosen: &[String]) -> Vec<Leaf<'a>> {
    tiled.leaves(chosen).into_iter().filter(|leaf| leaf.layer.kind == "tilelayer").collect()
}

/// The top left cell and the size. An infinite map is as large as the chunks of all its layers.
fn bounds(tiled: &TiledMap, layers: &[Leaf]) -> (DVec2, DVec2) {
    let chunks = layers.iter().filter(|_| tiled.infinite).flat_map(|leaf| patches(tiled, leaf.layer));
    let corners = chunks.map(|patch| (patch.corner, patch.corner + patch.size));
    let around = corners.reduce(|(low, high), (from, to)| (low.min(from), high.max(to)));
    around.map_or((DVec2::ZERO, dvec2(tiled.width, tiled.height)), |(low, high)| (low, high - low))
}

fn whole_size(size: DVec2) -> Result<IVec2, String> {
    let whole = size.as_ivec2();
    if whole.as_dvec2() == size && whole.min_element() >= 1 && whole.max_element() <= MAP_SIDE as i32 {
        return Ok(whole);
    }
    Err(format!(
        "is {:.20} by {:.20} cells, where each side must be from 1 to {MAP_SIDE}",
        size.x.to_string(),
        size.y.to_string()
    ))
}

struct Canvas {
    tiles: Vec<Tile>,
    size: IVec2,
    origin: DVec2,
    /// Cells that may still be unpacked.
    budget: usize,
}

impl Canvas {
    fn paint(&mut self, patch: &Patch, layer: &Layer) -> Result<(), String> {
        let size = whole_size(patch.size).map_err(|cause| format!("it {cause}"))?;
        let corner = patch.corner - self.origin;
        if !(corner.cmpge(DVec2::ZERO).all() && (corner + patch.size).cmple(self.size.as_dvec2()).all()) {
            return Err("it reaches outside the map".into());
        }
        let count = size.element_product() as usize;
        let left = self.budget.checked_sub(count);
        self.budget = left.ok_or_else(|| format!("the walls unpack to more than the limit of {TILED_CELLS} cells"))?;
        for (index, _) in (0..).zip(cells::unpack(patch.cells, layer, count)?.iter()).filter(|&(_, &is_wall)| is_wall) {
            let tile = corner.as_ivec2() + ivec2(index % size.x, index / size.x);
            self.tiles[(tile.y * self.size.x + tile.x) as usize] = Tile::Wall;
        }
        Ok(())
    }
}
