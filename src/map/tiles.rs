//! The grid of tiles, and what is worked out from it once so that a tick need not.

use glam::{IVec2, Vec2, ivec2};
use wide::f32x4;

use super::neighbourhood::Neighbourhood;

/// What comes this close to a tile touches it. It is more than `f32` rounding on the largest map.
pub(super) const TOUCH: f32 = 0.002;
/// Off any map, and well within an `i32`.
pub(super) const FAR: f32 = 1e6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Floor,
    Wall,
    /// Stops feet, but not sight or bullets.
    Water,
}

pub(super) const SIDES: [IVec2; 4] = [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y];

/// The eight steps to a neighbour, each beside its opposite: the sides, then the diagonals.
pub(super) const STEPS: [IVec2; 8] =
    [SIDES[0], SIDES[1], SIDES[2], SIDES[3], ivec2(1, 1), ivec2(-1, -1), ivec2(1, -1), ivec2(-1, 1)];

/// The tile that holds a point.
#[inline]
pub fn tile_of(at: Vec2) -> IVec2 {
    // On baseline x86-64 `f32::floor` is a library call and `as i32` has checks, and this runs for every actor.
    let at = f32x4::from_array([at.x, at.y, 0.0, 0.0]).fast_max(f32x4::splat(-FAR)).fast_min(f32x4::splat(FAR));
    let whole = at.fast_trunc_int();
    let [x, y, ..] = (whole + at.simd_lt(whole.round_float()).to_bits().cast_signed()).to_array();
    ivec2(x, y)
}

/// Row by row, both corners included.
pub fn tiles_between(low: IVec2, high: IVec2) -> impl Iterator<Item = IVec2> {
    (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| ivec2(x, y)))
}

#[inline]
pub fn centre_of(tile: IVec2) -> Vec2 {
    tile.as_vec2() + 0.5
}

#[derive(Clone, Debug)]
pub struct Map {
    size: IVec2,
    tiles: Vec<Tile>,
    pub(super) walls_around: Vec<Neighbourhood>,
    pub(super) unwalkable_around: Vec<Neighbourhood>,
    /// Floor tiles share a number if one can walk between them. Other tiles have 0.
    regions: Vec<u32>,
}

impl Map {
    /// `tiles` holds `width × height` tiles, row by row.
    pub fn new(width: u32, height: u32, tiles: Vec<Tile>) -> Map {
        assert_eq!(tiles.len(), width as usize * height as usize, "a map is a full rectangle of tiles");
        let size = ivec2(width as i32, height as i32);
        let mut map = Map { size, tiles, walls_around: Vec::new(), unwalkable_around: Vec::new(), regions: Vec::new() };
        map.walls_around = map.neighbourhoods_of(|tile| tile == Tile::Wall);
        map.unwalkable_around = map.neighbourhoods_of(|tile| tile != Tile::Floor);
        map.regions = map.number_regions();
        map
    }

    pub fn all_floor(size: IVec2) -> Map {
        Map::new(size.x as u32, size.y as u32, vec![Tile::Floor; size.element_product() as usize])
    }

    #[inline]
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// A tile's place in a row-major table the size of the map, if it is on the map.
    #[inline]
    pub fn index(&self, tile: IVec2) -> Option<usize> {
        index_in(self.size, tile)
    }

    #[inline]
    pub fn tile(&self, tile: IVec2) -> Tile {
        self.index(tile).map_or(Tile::Wall, |index| self.tiles[index])
    }

    #[inline]
    pub fn tile_at(&self, at: Vec2) -> Tile {
        self.tile(tile_of(at))
    }

    #[inline]
    pub fn is_floor(&self, tile: IVec2) -> bool {
        self.tile(tile) == Tile::Floor
    }

    /// Whether both points are on floor and one can walk from one to the other.
    #[inline]
    pub fn connected(&self, a: Vec2, b: Vec2) -> bool {
        let region = |at| self.index(tile_of(at)).map_or(0, |index| self.regions[index]);
        region(a) != 0 && region(a) == region(b)
    }

    /// The walls as few rectangles, each a `(min, max)`, with a frame round the map.
    pub fn wall_rects(&self) -> Vec<(Vec2, Vec2)> {
        const FRAME: f32 = 8.0;
        let (size, low, high) = (self.size.as_vec2(), Vec2::splat(-FRAME), self.size.as_vec2() + FRAME);
        let mut rects = vec![
            (low, high.with_y(0.0)),
            (low.with_y(size.y), high),
            (low, high.with_x(0.0)),
            (low.with_x(size.x), high),
        ];
        let mut left: Vec<bool> = self.tiles.iter().map(|&tile| tile == Tile::Wall).collect();
        for first in self.all_tiles() {
            let is_left = |x, y| self.index(ivec2(x, y)).is_some_and(|index| left[index]);
            let width = (first.x..).take_while(|&x| is_left(x, first.y)).count();
            if width == 0 {
                continue;
            }
            let columns = first.x..first.x + width as i32;
            let height = (first.y..).take_while(|&y| columns.clone().all(|x| is_left(x, y))).count() as i32;
            for y in first.y..first.y + height {
                left[(y * self.size.x + first.x) as usize..][..width].fill(false);
            }
            rects.push((first.as_vec2(), ivec2(columns.end, first.y + height).as_vec2()));
        }
        rects
    }

    /// A copy with `paint` over all but the walls of some rectangles, each its lowest and highest tile.
    pub fn painted(&self, paint: Tile, rects: impl Iterator<Item = (IVec2, IVec2)>) -> Map {
        let mut tiles = self.tiles.clone();
        for (low, high) in rects.map(|(low, high)| (low.max(IVec2::ZERO), high.min(self.size - 1))) {
            for y in (low.y..=high.y).filter(|_| low.x <= high.x) {
                let row = &mut tiles[(y * self.size.x + low.x) as usize..][..=(high.x - low.x) as usize];
                row.iter_mut().for_each(|tile| *tile = if *tile == Tile::Wall { Tile::Wall } else { paint });
            }
        }
        Map::new(self.size.x as u32, self.size.y as u32, tiles)
    }

    /// Every tile of the map, row by row.
    pub fn all_tiles(&self) -> impl Iterator<Item = IVec2> + use<> {
        let size = self.size;
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| ivec2(x, y)))
    }

    fn number_regions(&self) -> Vec<u32> {
        let mut regions = vec![0; self.tiles.len()];
        let mut open = Vec::new();
        for (region, first) in (1..).zip(self.all_tiles()) {
            let mut enter = |tile: IVec2, open: &mut Vec<IVec2>| {
                if let Some(index) = self.index(tile).filter(|&i| self.tiles[i] == Tile::Floor && regions[i] == 0) {
                    regions[index] = region;
                    open.push(tile);
                }
            };
            enter(first, &mut open);
            while let Some(tile) = open.pop() {
                SIDES.into_iter().for_each(|side| enter(tile + side, &mut open));
            }
        }
        regions
    }
}

#[inline]
pub(super) fn index_in(size: IVec2, tile: IVec2) -> Option<usize> {
    // A negative coordinate wraps to a huge one, so one comparison covers both edges.
    ((tile.x as u32) < size.x as u32 && (tile.y as u32) < size.y as u32).then(|| (tile.y * size.x + tile.x) as usize)
}
