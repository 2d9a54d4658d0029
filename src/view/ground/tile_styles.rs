//! Reads a plain map as a cemetery: which walls are graves, tombs or masonry, where it is paved and where worn.

use crate::map::{Map, Route, Tile, tile_of};
use glam::{IVec2, Vec2};

const SIDES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
/// The most tiles that a walled space can have and count as indoors.
const LARGEST_ROOM: usize = 110;
/// The longest free-standing wall that gets a railing.
const LONGEST_RAILING: usize = 9;
const GRAVEL_SPACING: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plot {
    Grass,
    /// Grass that a route crosses.
    Path,
    Paved,
    Water,
    Masonry,
    /// A short wall that stands alone, with a railing along its top.
    Railed,
    /// Just outside an open edge of the map.
    Fence,
    /// A lone wall tile: a headstone, a tree, a statue or a lamp.
    Monument,
    /// The top left tile of a lone block of two by one.
    Tomb,
    /// The top left tile of a lone block of two by two.
    Crypt,
    /// The rest of a tomb or a crypt.
    Covered,
    /// Outside the map.
    Woods,
}

impl Plot {
    pub fn is_built(self) -> bool {
        matches!(self, Self::Masonry | Self::Railed)
    }
}

pub struct Survey {
    size: IVec2,
    plots: Vec<Plot>,
    /// Points along the routes, from top to bottom, with no two in one half tile.
    gravel: Vec<Vec2>,
}

impl Survey {
    pub fn of<'a>(map: &Map, routes: impl Iterator<Item = &'a Route>) -> Self {
        let plot = |tile| match map.tile(tile) {
            Tile::Floor => Plot::Grass,
            Tile::Wall => Plot::Masonry,
            Tile::Water => Plot::Water,
        };
        let mut survey = Self { size: map.size(), plots: map.all_tiles().map(plot).collect(), gravel: Vec::new() };
        survey.find_monuments(map);
        survey.pave_rooms(map);
        survey.wear_paths(routes);
        survey
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    pub fn plot(&self, tile: IVec2) -> Plot {
        if let Some(index) = self.index(tile) {
            return self.plots[index];
        }
        // Everything outside is wall, so a fence shows where the map does not.
        let nearest = tile.clamp(IVec2::ZERO, (self.size - 1).max(IVec2::ZERO));
        let is_open = self.index(nearest).is_some_and(|index| self.plots[index] != Plot::Masonry);
        if is_open && (tile - nearest).abs().max_element() == 1 { Plot::Fence } else { Plot::Woods }
    }

    pub fn gravel_between(&self, top: f32, bottom: f32) -> &[Vec2] {
        &self.gravel[self.gravel.partition_point(|at| at.y < top)..self.gravel.partition_point(|at| at.y < bottom)]
    }

    fn index(&self, tile: IVec2) -> Option<usize> {
        (tile.cmpge(IVec2::ZERO).all() && tile.cmplt(self.size).all()).then(|| (tile.y * self.size.x + tile.x) as usize)
    }

    fn set(&mut self, tile: IVec2, plot: Plot) {
        if let Some(index) = self.index(tile) {
            self.plots[index] = plot;
        }
    }

    /// Names each island of wall by its shape.
    fn find_monuments(&mut self, map: &Map) {
        each_region(
            map,
            |tile| map.tile(tile) == Tile::Wall,
            |island| {
                let first = island[0];
                let (low, high) =
                    island.iter().fold((first, first), |(low, high), &tile| (low.min(tile), high.max(tile)));
                let (corner, rest) = match ((high - low + 1).to_array(), island.len()) {
                    ([1, 1 | 2], 1 | 2) => (Plot::Monument, Plot::Monument),
                    ([2, 1], 2) => (Plot::Tomb, Plot::Covered),
                    ([2, 2], 4) => (Plot::Crypt, Plot::Covered),
                    ([1, _] | [_, 1], 3..=LONGEST_RAILING) => (Plot::Railed, Plot::Railed),
                    _ => return,
                };
                island.iter().for_each(|&tile| self.set(tile, if tile == first { corner } else { rest }));
            },
        );
    }

    /// Paves each small space that walls and doorways close off, and those doorways.
    fn pave_rooms(&mut self, map: &Map) {
        let is_wall = |tile| self.plot(tile).is_built();
        let is_in_gap = |tile, way: IVec2| is_wall(tile - way) && (is_wall(tile + way) || is_wall(tile + 2 * way));
        let is_doorway = |tile| !is_wall(tile) && SIDES.into_iter().any(|way| is_in_gap(tile, way));
        let mut paved = Vec::new();
        each_region(
            map,
            |tile| !is_wall(tile) && !is_doorway(tile),
            |room| {
                let round = || room.iter().flat_map(|&tile| SIDES.map(|side| tile + side));
                if room.len() <= LARGEST_ROOM && round().all(|tile| map.index(tile).is_some()) {
                    paved.extend(round().chain(room.iter().copied()).filter(|&tile| self.plot(tile) == Plot::Grass));
                }
            },
        );
        let mut passages = Vec::new();
        each_region(map, is_doorway, |passage| {
            if passage.len() <= LARGEST_ROOM / 4 {
                passages.push(passage.to_vec());
            }
        });
        paved.into_iter().for_each(|tile| self.set(tile, Plot::Paved));
        passages.retain(|passage| passage.iter().any(|&tile| self.plot(tile) == Plot::Paved));
        for tile in passages.into_iter().flatten() {
            if self.plot(tile) == Plot::Grass {
                self.set(tile, Plot::Paved);
            }
        }
    }

    fn wear_paths<'a>(&mut self, routes: impl Iterator<Item = &'a Route>) {
        // For each tile, a bit for each quarter that has its gravel.
        let mut quarters = vec![0u8; self.plots.len()];
        for route in routes {
            for step in 0..=(route.length / GRAVEL_SPACING) as u32 {
                let at = route.centre(step as f32 * GRAVEL_SPACING);
                let Some(index) = self.index(tile_of(at)) else { continue };
                let quarter = 1 << at.fract().cmpge(Vec2::splat(0.5)).bitmask();
                if matches!(self.plots[index], Plot::Grass | Plot::Path) && quarters[index] & quarter == 0 {
                    quarters[index] |= quarter;
                    self.plots[index] = Plot::Path;
                    self.gravel.push(at);
                }
            }
        }
        self.gravel.sort_by(|a, b| a.y.total_cmp(&b.y));
    }
}

/// Visits each group of tiles that belong and touch at their sides. The first of a group is its first in reading order.
fn each_region(map: &Map, belongs: impl Fn(IVec2) -> bool, mut visit: impl FnMut(&[IVec2])) {
    let mut seen = vec![false; map.size().element_product() as usize];
    let mut enter = |tile, region: &mut Vec<IVec2>| {
        if map.index(tile).is_some_and(|index| !std::mem::replace(&mut seen[index], true)) && belongs(tile) {
            region.push(tile);
        }
    };
    let mut region = Vec::new();
    for first in map.all_tiles() {
        enter(first, &mut region);
        let mut next = 0;
        while let Some(&tile) = region.get(next) {
            SIDES.into_iter().for_each(|side| enter(tile + side, &mut region));
            next += 1;
        }
        if !region.is_empty() {
            visit(&region);
            region.clear();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::ivec2;

    /// The survey of a map, drawn with a letter for each plot.
    fn surveyed(rows: &[&str]) -> Vec<String> {
        let tiles = rows.concat().chars().map(|c| if c == '#' { Tile::Wall } else { Tile::Floor }).collect();
        let survey = Survey::of(&Map::new(rows[0].len() as u32, rows.len() as u32, tiles), [].into_iter());
        let letter = |x, y| match survey.plot(ivec2(x, y)) {
            Plot::Grass => '.',
            Plot::Masonry => '#',
            Plot::Covered => '+',
            other => format!("{other:?}").remove(0),
        };
        (0..survey.size.y).map(|y| (0..survey.size.x).map(|x| letter(x, y)).collect()).collect()
    }

    #[test]
    fn islands_of_wall_are_named_by_their_shape() {
        let map = ["#.##.##.###.##", ".....##......#"];
        assert_eq!(surveyed(&map), ["M.T+.C+.RRR.##", ".....++......#"]);
    }

    #[test]
    fn a_small_room_is_paved_up_to_its_doorway() {
        let map = ["#####...", "#...#...", "#.......", "#...#...", "#####..."];
        assert_eq!(surveyed(&map), ["#####...", "#PPP#...", "#PPPP...", "#PPP#...", "#####..."]);
    }

    #[test]
    fn an_open_edge_of_the_map_is_fenced() {
        let survey = Survey::of(&Map::new(2, 2, vec![Tile::Floor; 4]), [].into_iter());
        assert_eq!([-2, -1, 0].map(|x| survey.plot(ivec2(x, 0))), [Plot::Woods, Plot::Fence, Plot::Grass]);
    }
}
