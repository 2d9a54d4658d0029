//! Finds the area that holds a point without a scan of them all.

use super::Area;
use crate::map::tile_of;
use glam::{IVec2, Vec2};

/// Tiles along the side of a cell.
const CELL: i32 = 4;

pub struct ZoneGrid {
    size: IVec2,
    /// By cell, the areas that touch it, in the order listed. Empty if there are none at all.
    cells: Vec<Vec<Area>>,
}

impl ZoneGrid {
    pub fn new(map_size: IVec2, areas: impl Iterator<Item = Area>) -> Self {
        let mut grid = Self { size: map_size / CELL + 1, cells: Vec::new() };
        for area in areas {
            grid.cells.resize(grid.size.element_product() as usize, Vec::new());
            let (low, high) = (grid.cell_of(area.min), grid.cell_of(area.max));
            for y in low.y..=high.y {
                let row = &mut grid.cells[(y * grid.size.x) as usize..];
                row[low.x as usize..=high.x as usize].iter_mut().for_each(|cell| cell.push(area));
            }
        }
        grid
    }

    /// The first listed of those that hold it.
    pub fn area_at(&self, at: Vec2) -> Option<Area> {
        let cell = self.cell_of(at);
        self.cells.get((cell.y * self.size.x + cell.x) as usize)?.iter().copied().find(|area| area.contains(at))
    }

    fn cell_of(&self, at: Vec2) -> IVec2 {
        (tile_of(at) / CELL).clamp(IVec2::ZERO, self.size - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::{Area, IVec2, Vec2, ZoneGrid};

    #[test]
    fn it_agrees_with_a_scan_and_holds_few_areas_in_a_cell() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut point = || Vec2::new(rng.f32(), rng.f32());
        let corners: Vec<_> = (0..1000).map(|_| (point() * 210.0 - 5.0, point() * 6.0)).collect();
        let areas = corners.iter().map(|&(min, size)| Area { min, max: min + size });
        let grid = ZoneGrid::new(IVec2::splat(200), areas.clone());
        for at in (0..5000).map(|_| point() * 200.0) {
            assert_eq!(grid.area_at(at), areas.clone().find(|area| area.contains(at)));
        }
        assert!(grid.cells.iter().all(|cell| cell.len() < 12));
    }
}
