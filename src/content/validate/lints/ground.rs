//! The map as the warden finds it, with what can never be passed drawn in.

use super::arrivals::Arrivals;
use super::bodies::{FixedBodies, FixedBody};
use crate::content::level::ZoneRole;
use crate::map::{Map, Tile, centre_of, tile_of, tiles_between};
use glam::{IVec2, Vec2};

/// A body of at least this half-width leaves no way past it on its own tile.
const FILLS_A_TILE: f32 = 0.4;

/// Bodies that nothing removes stop feet, and bullets too where they fill a tile. So do zones that restart the wave.
/// `None` if the level has neither.
pub fn with_lasting_obstacles(arrivals: &Arrivals, bodies: &FixedBodies) -> Option<Map> {
    let (level, map) = (arrivals.level, &arrivals.level.map);
    let mut bodies = bodies.list.iter().filter(|body| body.lasts).peekable();
    let start = arrivals.warden().map(|warden| warden.at);
    let mut zones =
        level.zone_areas(ZoneRole::RestartWave).filter(|it| start.is_some_and(|at| !it.contains(at))).peekable();
    if bodies.peek().is_none() && zones.peek().is_none() {
        return None;
    }
    let mut tiles = map.flooded(zones.map(|zone| (-tile_of(-zone.min), tile_of(zone.max) - 1)));
    for FixedBody { actor, outline, .. } in bodies {
        let (at, half) = (actor.at, outline.half_size());
        for tile in tiles_between(tile_of(at - half), tile_of(at + half)) {
            let Some(index) = map.index(tile).filter(|&index| tiles[index] != Tile::Wall) else { continue };
            let offset = (centre_of(tile) - at).abs();
            let is_corridor = |side: IVec2| !map.is_floor(tile + side) && !map.is_floor(tile - side);
            let plugs = half.max_element() >= FILLS_A_TILE || is_corridor(IVec2::X) || is_corridor(IVec2::Y);
            if outline.covers(offset + Vec2::splat(0.49), 0.0) {
                tiles[index] = Tile::Wall;
            } else if plugs && outline.covers(offset, 0.0) {
                tiles[index] = Tile::Water;
            }
        }
    }
    start.and_then(|at| map.index(tile_of(at))).into_iter().for_each(|index| tiles[index] = Tile::Floor);
    Some(Map::new(map.size().x as u32, map.size().y as u32, tiles))
}
