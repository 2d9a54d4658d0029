//! The map as the warden finds it, with what can never be passed drawn in.

use super::arrivals::Arrivals;
use super::bodies::{FixedBodies, FixedBody};
use crate::content::level::{Area, ZoneRole};
use crate::map::{Map, Tile, centre_of, tile_of, tiles_between};
use glam::Vec2;
use std::borrow::Cow;
use std::cell::Cell;

/// Bodies stand anywhere, so a map that has lasting ones is drawn with this many cells along a tile.
const FINE: f32 = 4.0;
/// On a larger map, or with more bodies, they are left out.
const MOST_FINE_TILES: i32 = 256 * 256;
const MOST_BODY_CELLS: f32 = 4e6;
/// Cells looked at in all, to find where those who appear in a body come out.
const FOOTING_SEARCH: i32 = 4_000_000;
/// A little under the warden's radius, since a cell's middle may miss the middle of a gap.
const CLEARANCE: f32 = 0.24;

pub struct Ground<'a> {
    tiles: &'a Map,
    search_left: Cell<i32>,
    /// Wall stops bullets, and water only feet.
    pub cells: Cow<'a, Map>,
    /// Cells along a tile.
    pub scale: f32,
}

impl<'a> Ground<'a> {
    pub fn of(arrivals: &Arrivals, bodies: &FixedBodies, tiles: &'a Map) -> Self {
        let level = arrivals.level;
        let lasting = || bodies.list.iter().filter(|body| body.lasts);
        let work: f32 = lasting().map(|body| ((2.0 * body.outline.half_size() + 1.0) * FINE).element_product()).sum();
        let is_fine = work > 0.0 && work < MOST_BODY_CELLS && tiles.size().element_product() <= MOST_FINE_TILES;
        let mut ground = Self {
            tiles,
            search_left: Cell::new(FOOTING_SEARCH),
            cells: Cow::Borrowed(tiles),
            scale: if is_fine { FINE } else { 1.0 },
        };
        if is_fine {
            ground.cells = Cow::Owned(draw(tiles, lasting()));
        }
        // Stepping into one of these restarts the wave, so it cannot be crossed.
        let start = arrivals.warden().map(|warden| warden.at);
        let zones = level.zone_areas(ZoneRole::RestartWave).filter(|zone| start.is_some_and(|at| !zone.contains(at)));
        let zones: Vec<_> = zones.map(|zone| ground.scaled(zone)).collect();
        if !zones.is_empty() {
            let inside = zones.iter().map(|zone| (-tile_of(-zone.min), tile_of(zone.max) - 1));
            ground.cells = Cow::Owned(ground.cells.painted(Tile::Water, inside));
        }
        ground
    }

    pub fn scaled(&self, area: Area) -> Area {
        Area { min: area.min * self.scale, max: area.max * self.scale }
    }

    /// Among the cells, where a walker who appears at a place stands once it is pushed clear of walls and bodies.
    /// `None` if that is not known, as in a restart zone.
    pub fn footing(&self, at: Vec2) -> Option<Vec2> {
        let (cells, from) = (&self.cells, self.tiles.push_out(at, CLEARANCE));
        if cells.is_floor(tile_of(at * self.scale)) {
            return Some(at * self.scale);
        } else if self.scale == 1.0 {
            return None;
        }
        [2, 8, 40].into_iter().find_map(|side| {
            self.search_left.set(self.search_left.get().checked_sub(4 * side * side).filter(|&left| left >= 0)?);
            let around = tiles_between(tile_of(at * FINE) - side, tile_of(at * FINE) + side);
            let clear = around.filter(|&cell| cells.is_floor(cell)).map(|cell| centre_of(cell) / FINE);
            let beside = clear.filter(|&to| self.tiles.walkable_line(from, to, 0.0));
            beside.min_by(|a, b| a.distance(at).total_cmp(&b.distance(at))).map(|to| to * FINE)
        })
    }
}

fn draw<'a>(map: &Map, bodies: impl Iterator<Item = &'a FixedBody<'a>>) -> Map {
    let size = map.size() * FINE as i32;
    let cell_of = |cell| {
        let at = centre_of(cell) / FINE;
        if map.push_out(at, CLEARANCE) == at { map.tile_at(at) } else { Tile::Water }
    };
    let mut cells: Vec<_> = tiles_between(Default::default(), size - 1).map(cell_of).collect();
    for FixedBody { actor, outline, .. } in bodies {
        let half = outline.half_size() + CLEARANCE;
        let (low, high) = (tile_of((actor.at - half) * FINE), tile_of((actor.at + half) * FINE));
        for cell in tiles_between(low.max(Default::default()), high.min(size - 1)) {
            let (offset, tile) = (centre_of(cell) / FINE - actor.at, &mut cells[(cell.y * size.x + cell.x) as usize]);
            // A turret's own body does not stop its bullets.
            if outline.covers(offset, 0.03) && actor.kind.gun.is_none() {
                *tile = Tile::Wall;
            } else if outline.covers(offset, CLEARANCE) && *tile == Tile::Floor {
                *tile = Tile::Water;
            }
        }
    }
    Map::new(size.x as u32, size.y as u32, cells)
}
