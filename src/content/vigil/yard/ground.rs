//! The map while it is being made: each tile, how far it is from a road, and what may still be done to it.

use super::roads::Road;
use crate::map::{Map, Tile, centre_of, tiles_between};
use glam::{IVec2, ivec2};
use std::collections::VecDeque;

pub const SIDES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
/// Distances from a road are measured up to this.
const FAR: i32 = 10;
/// About a sentry's range.
const TOWER_RANGE: i32 = 5;
/// Tiles of road in that range, past which a tile is inside a bend or between two roads.
const GOOD_VIEW: u8 = 13;

/// Each allows less than the one before.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Claim {
    Free,
    /// No wall, so that rounds can cross it and neighbouring walls stay apart. It may be flooded.
    Open,
    /// It stays as it is.
    Kept,
    Road,
}

#[derive(Clone, Copy)]
pub struct Cell {
    pub tile: Tile,
    pub claim: Claim,
    /// The square of the distance to the middle of the nearest road.
    pub from_road: i32,
    /// How many tiles of road a tower here would have in range.
    pub view: u8,
    /// Whether it is on the middle line of a road, and if so whether that has no gate.
    middle_line: Option<bool>,
}

pub struct Ground {
    pub size: IVec2,
    cells: Vec<Cell>,
    /// The middle of the gate, through which no path may lead.
    gate: Option<IVec2>,
}

/// The tiles within `reach` of one, along both axes.
pub fn square(middle: IVec2, reach: i32) -> impl Iterator<Item = IVec2> {
    tiles_between(middle - reach, middle + reach)
}

impl Ground {
    pub fn new(size: IVec2) -> Self {
        let grass = Cell { tile: Tile::Floor, claim: Claim::Free, from_road: FAR * FAR, view: 0, middle_line: None };
        Self { size, cells: vec![grass; size.element_product() as usize], gate: None }
    }

    fn index(&self, at: IVec2) -> Option<usize> {
        (at.cmpge(IVec2::ZERO).all() && at.cmplt(self.size).all()).then(|| (at.y * self.size.x + at.x) as usize)
    }

    pub fn has(&self, at: IVec2) -> bool {
        self.index(at).is_some()
    }

    /// Outside the map is wall.
    pub fn cell(&self, at: IVec2) -> Cell {
        let outside = Cell { tile: Tile::Wall, claim: Claim::Kept, from_road: FAR * FAR, view: 0, middle_line: None };
        self.index(at).map_or(outside, |index| self.cells[index])
    }

    fn change(&mut self, at: IVec2, change: impl FnOnce(&mut Cell)) {
        if let Some(index) = self.index(at) {
            change(&mut self.cells[index]);
        }
    }

    pub fn tiles(&self) -> impl Iterator<Item = IVec2> + use<> {
        tiles_between(IVec2::ZERO, self.size - 1)
    }

    /// Whether every tile within `reach` is floor that nothing has been put on or led over.
    pub fn is_spare(&self, middle: IVec2, reach: i32) -> bool {
        square(middle, reach).map(|at| self.cell(at)).all(|cell| cell.claim < Claim::Kept && cell.tile == Tile::Floor)
    }

    /// The tile of the least cost, of those that have one. The first in reading order wins a tie.
    pub fn best(&self, cost: &mut dyn FnMut(IVec2, Cell) -> Option<i32>) -> Option<IVec2> {
        let costs = self.tiles().zip(&self.cells).filter_map(|(at, &cell)| Some((cost(at, cell)?, at)));
        costs.min_by_key(|&(cost, _)| cost).map(|(_, at)| at)
    }

    /// Claims every tile within `reach`, unless it has a stronger claim.
    pub fn claim(&mut self, middle: IVec2, reach: i32, claim: Claim) {
        for at in square(middle, reach) {
            self.change(at, |cell| cell.claim = if claim > cell.claim { claim } else { cell.claim });
        }
    }

    /// Sets a tile for good, unless it is road. No later wall will touch a wall.
    pub fn build(&mut self, at: IVec2, tile: Tile) {
        if self.cell(at).claim != Claim::Road {
            self.change(at, |cell| (cell.tile, cell.claim) = (tile, Claim::Kept));
            self.claim(at, (tile == Tile::Wall).into(), Claim::Open);
        }
    }

    pub fn add_road(&mut self, road: &Road) {
        self.gate = road.gate.map(|(middle, _)| middle);
        for &middle in &road.tiles {
            self.claim(middle, 1, Claim::Road);
            if self.cell(middle).middle_line.is_some() {
                continue;
            }
            self.change(middle, |cell| (cell.tile, cell.middle_line) = (Tile::Floor, Some(road.gate.is_none())));
            for at in square(middle, FAR) {
                let distance = at.distance_squared(middle);
                self.change(at, |cell| {
                    cell.from_road = cell.from_road.min(distance);
                    cell.view += u8::from(distance <= TOWER_RANGE * TOWER_RANGE);
                });
            }
        }
    }

    /// Keeps walls off the verges and from where towers see most.
    pub fn keep_lines_of_fire(&mut self) {
        for at in self.tiles() {
            let Cell { from_road, view, .. } = self.cell(at);
            if from_road < 9 || view >= GOOD_VIEW {
                self.claim(at, 0, Claim::Open);
            }
        }
    }

    /// Keeps a dry path from a tile to the nearest road that has no gate.
    pub fn lead_to_road(&mut self, start: IVec2) {
        let mut came_from = vec![None; self.cells.len()];
        let mut queue = VecDeque::from([start]);
        while let Some(mut at) = queue.pop_front() {
            if self.cell(at).middle_line == Some(true) {
                while let Some(before) = self.index(at).and_then(|index| came_from[index]).filter(|_| at != start) {
                    self.claim(before, 1, Claim::Kept);
                    at = before;
                }
                return;
            }
            let is_shut = |at: IVec2| self.gate.is_some_and(|gate| gate.distance_squared(at) <= 2);
            let sides = SIDES.map(|side| at + side).into_iter();
            for next in sides.filter(|&next| self.cell(next).tile == Tile::Floor && !is_shut(next)) {
                if let Some(index) = self.index(next).filter(|&index| came_from[index].is_none()) {
                    came_from[index] = Some(at);
                    queue.push_back(next);
                }
            }
        }
    }

    /// Floods the floor that cannot be walked to, where something could be stranded.
    pub fn drown_pockets(&mut self, mainland: IVec2) {
        let map = Map::new(self.size.x as u32, self.size.y as u32, self.cells.iter().map(|cell| cell.tile).collect());
        for at in self.tiles().filter(|&at| map.is_floor(at) && !map.connected(centre_of(at), centre_of(mainland))) {
            self.build(at, Tile::Water);
        }
    }

    pub fn rows(&self) -> Vec<String> {
        let letter = |x, y| match self.cell(ivec2(x, y)).tile {
            Tile::Floor => '.',
            Tile::Wall => '#',
            Tile::Water => '~',
        };
        (0..self.size.y).map(|y| (0..self.size.x).map(|x| letter(x, y)).collect()).collect()
    }
}
