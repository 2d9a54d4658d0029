//! Picks a style for each tile of the plain map: which walls are headstones, tombs or masonry, and which floor is
//! paved or a path.

use crate::map::{Map, Route, Tile, tile_of};
use glam::{IVec2, Vec2};

const SIDES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
/// The most tiles that a walled space can have and count as indoors.
const LARGEST_ROOM: usize = 110;
/// The longest free-standing wall that gets a railing.
const LONGEST_RAILING: usize = 9;
const GRAVEL_SPACING: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TileStyle {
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

impl TileStyle {
    pub fn is_built(self) -> bool {
        matches!(self, Self::Masonry | Self::Railed)
    }
}

pub struct TileStyles {
    size: IVec2,
    styles: Vec<TileStyle>,
    /// Points along the routes, from top to bottom, with no two in one half tile.
    gravel: Vec<Vec2>,
}

impl TileStyles {
    pub fn of<'a>(map: &Map, routes: impl Iterator<Item = &'a Route>) -> Self {
        let style = |tile| match map.tile(tile) {
            Tile::Floor => TileStyle::Grass,
            Tile::Wall => TileStyle::Masonry,
            Tile::Water => TileStyle::Water,
        };
        let mut styles = Self { size: map.size(), styles: map.all_tiles().map(style).collect(), gravel: Vec::new() };
        styles.find_monuments(map);
        styles.pave_rooms(map);
        styles.mark_paths(routes);
        styles
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    pub fn style(&self, tile: IVec2) -> TileStyle {
        if let Some(index) = self.index(tile) {
            return self.styles[index];
        }
        // Everything outside is wall, so a fence shows where the map does not.
        let nearest = tile.clamp(IVec2::ZERO, (self.size - 1).max(IVec2::ZERO));
        let is_open = self.index(nearest).is_some_and(|index| self.styles[index] != TileStyle::Masonry);
        if is_open && (tile - nearest).abs().max_element() == 1 { TileStyle::Fence } else { TileStyle::Woods }
    }

    pub fn gravel_between(&self, top: f32, bottom: f32) -> &[Vec2] {
        &self.gravel[self.gravel.partition_point(|at| at.y < top)..self.gravel.partition_point(|at| at.y < bottom)]
    }

    fn index(&self, tile: IVec2) -> Option<usize> {
        (tile.cmpge(IVec2::ZERO).all() && tile.cmplt(self.size).all()).then(|| (tile.y * self.size.x + tile.x) as usize)
    }

    fn set(&mut self, tile: IVec2, style: TileStyle) {
        if let Some(index) = self.index(tile) {
            self.styles[index] = style;
        }
    }

    /// Styles each island of wall by its shape.
    fn find_monuments(&mut self, map: &Map) {
        each_region(
            map,
            |tile| map.tile(tile) == Tile::Wall,
            |island| {
                let first = island[0];
                let (low, high) =
                    island.iter().fold((first, first), |(low, high), &tile| (low.min(tile), high.max(tile)));
                let (corner, rest) = match ((high - low + 1).to_array(), island.len()) {
                    ([1, 1 | 2], 1 | 2) => (TileStyle::Monument, TileStyle::Monument),
                    ([2, 1], 2) => (TileStyle::Tomb, TileStyle::Covered),
                    ([2, 2], 4) => (TileStyle::Crypt, TileStyle::Covered),
                    ([1, _] | [_, 1], 3..=LONGEST_RAILING) => (TileStyle::Railed, TileStyle::Railed),
                    _ => return,
                };
                island.iter().for_each(|&tile| self.set(tile, if tile == first { corner } else { rest }));
            },
        );
    }

    /// Paves each small space that walls and doorways close off, and those doorways.
    fn pave_rooms(&mut self, map: &Map) {
        let is_wall = |tile| self.style(tile).is_built();
        let is_in_gap = |tile, way: IVec2| is_wall(tile - way) && (is_wall(tile + way) || is_wall(tile + 2 * way));
        let is_doorway = |tile| !is_wall(tile) && SIDES.into_iter().any(|way| is_in_gap(tile, way));
        let mut paved = Vec::new();
        each_region(
            map,
            |tile| !is_wall(tile) && !is_doorway(tile),
            |room| {
                let border = || room.iter().flat_map(|&tile| SIDES.map(|side| tile + side));
                if room.len() <= LARGEST_ROOM && border().all(|tile| map.index(tile).is_some()) {
                    paved.extend(
                        border().chain(room.iter().copied()).filter(|&tile| self.style(tile) == TileStyle::Grass),
                    );
                }
            },
        );
        let mut passages = Vec::new();
        each_region(map, is_doorway, |passage| {
            if passage.len() <= LARGEST_ROOM / 4 {
                passages.push(passage.to_vec());
            }
        });
        paved.into_iter().for_each(|tile| self.set(tile, TileStyle::Paved));
        passages.retain(|passage| passage.iter().any(|&tile| self.style(tile) == TileStyle::Paved));
        for tile in passages.into_iter().flatten() {
            if self.style(tile) == TileStyle::Grass {
                self.set(tile, TileStyle::Paved);
            }
        }
    }

    fn mark_paths<'a>(&mut self, routes: impl Iterator<Item = &'a Route>) {
        // For each tile, a bit for each quarter that has its gravel.
        let mut quarters = vec![0u8; self.styles.len()];
        for route in routes {
            for step in 0..=(route.length / GRAVEL_SPACING) as u32 {
                let at = route.centre(step as f32 * GRAVEL_SPACING);
                let Some(index) = self.index(tile_of(at)) else { continue };
                let quarter = 1 << at.fract().cmpge(Vec2::splat(0.5)).bitmask();
                if matches!(self.styles[index], TileStyle::Grass | TileStyle::Path) && quarters[index] & quarter == 0 {
                    quarters[index] |= quarter;
                    self.styles[index] = TileStyle::Path;
                    self.gravel.push(at);
                }
            }
        }
        self.gravel.sort_by(|a, b| a.y.total_cmp(&b.y));
    }
}

/// Flood-fills each group of tiles that belong and share a side. The first of a group is its first in reading order.
fn each_region(map: &Map, belongs: impl Fn(IVec2) -> bool, mut visit: impl FnMut(&[IVec2])) {
    let mut visited = vec![false; map.size().element_product() as usize];
    let mut enter = |tile, region: &mut Vec<IVec2>| {
        if map.index(tile).is_some_and(|index| !std::mem::replace(&mut visited[index], true)) && belongs(tile) {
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
    use super::{TileStyle, TileStyles};
    use crate::map::{Map, Tile};
    use glam::ivec2;

    /// A map with a letter for each tile's style.
    fn styled(rows: &[&str]) -> Vec<String> {
        let tiles = rows.concat().chars().map(|c| if c == '#' { Tile::Wall } else { Tile::Floor }).collect();
        let styles = TileStyles::of(&Map::new(rows[0].len() as u32, rows.len() as u32, tiles), [].into_iter());
        let letter = |x, y| match styles.style(ivec2(x, y)) {
            TileStyle::Grass => '.',
            TileStyle::Masonry => '#',
            TileStyle::Covered => '+',
            other => format!("{other:?}").remove(0),
        };
        (0..styles.size.y).map(|y| (0..styles.size.x).map(|x| letter(x, y)).collect()).collect()
    }

    #[test]
    fn islands_of_wall_are_named_by_their_shape() {
        let map = ["#.##.##.###.##", ".....##......#"];
        assert_eq!(styled(&map), ["M.T+.C+.RRR.##", ".....++......#"]);
    }

    #[test]
    fn a_small_room_is_paved_up_to_its_doorway() {
        let map = ["#####...", "#...#...", "#.......", "#...#...", "#####..."];
        assert_eq!(styled(&map), ["#####...", "#PPP#...", "#PPPP...", "#PPP#...", "#####..."]);
    }

    #[test]
    fn an_open_edge_of_the_map_is_fenced() {
        let styles = TileStyles::of(&Map::new(2, 2, vec![Tile::Floor; 4]), [].into_iter());
        assert_eq!(
            [-2, -1, 0].map(|x| styles.style(ivec2(x, 0))),
            [TileStyle::Woods, TileStyle::Fence, TileStyle::Grass]
        );
    }
}
