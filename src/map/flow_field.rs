//! A flow field: from every tile, the way to the nearest of some sources. Any number of hunters can share one.
//! It is worked out a little each tick, while the last finished field stays readable.

use glam::{IVec2, Vec2, vec2};

use super::tiles::{Map, SIDES, STEPS, centre_of, index_in, tile_of};
use crate::cpu::{length, unit};

const STRAIGHT: u32 = 5;
const DIAGONAL: u32 = 7;
/// A fixed body is walked round if that is no further than this, and otherwise walked into.
const OBSTACLE: u32 = 15 * STRAIGHT;
/// More than the dearest step, so that the costs waiting at any time never share a bucket.
const BUCKETS: usize = 128;
const NONE: u32 = u32::MAX;

/// A tile's cost from the sources, above four bits for the step that leads to them.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
struct Cell(u32);

impl Cell {
    const UNREACHED: Cell = Cell(u32::MAX);
    const SOURCE: Cell = Cell(STEPS.len() as u32);

    #[inline]
    fn cost(self) -> u32 {
        self.0 >> 4
    }

    #[inline]
    fn step(self) -> Option<IVec2> {
        STEPS.get(self.0 as usize & 15).copied()
    }
}

#[derive(Clone, Debug, Default, Hash)]
struct Window {
    low: IVec2,
    size: IVec2,
    cells: Vec<Cell>,
}

impl Window {
    #[inline]
    fn index(&self, tile: IVec2) -> Option<usize> {
        index_in(self.size, tile.wrapping_sub(self.low))
    }

    #[inline]
    fn cell(&self, tile: IVec2) -> Cell {
        self.index(tile).map_or(Cell::UNREACHED, |index| self.cells[index])
    }
}

/// Dial's queue: a ring of linked lists, one for each cost, whose links share one pool.
#[derive(Clone, Debug, Hash)]
struct Frontier {
    heads: [u32; BUCKETS],
    links: Vec<(IVec2, u32)>,
    free: u32,
    waiting: u32,
    cost: u32,
}

impl Default for Frontier {
    fn default() -> Frontier {
        Frontier { heads: [NONE; BUCKETS], links: Vec::new(), free: NONE, waiting: 0, cost: 0 }
    }
}

impl Frontier {
    fn clear(&mut self) {
        self.links.clear();
        *self = Frontier { links: std::mem::take(&mut self.links), ..Frontier::default() };
    }

    #[inline]
    fn push(&mut self, tile: IVec2, cost: u32) {
        let head = &mut self.heads[cost as usize % BUCKETS];
        if let Some(link) = self.links.get_mut(self.free as usize) {
            let taken = std::mem::replace(&mut self.free, link.1);
            *link = (tile, std::mem::replace(head, taken));
        } else {
            self.links.push((tile, std::mem::replace(head, self.links.len() as u32)));
        }
        self.waiting += 1;
    }

    #[inline]
    fn pop(&mut self) -> Option<(IVec2, u32)> {
        self.waiting = self.waiting.checked_sub(1)?;
        while self.heads[self.cost as usize % BUCKETS] == NONE {
            self.cost += 1;
        }
        let head = &mut self.heads[self.cost as usize % BUCKETS];
        let link = &mut self.links[*head as usize];
        let freed = std::mem::replace(head, link.1);
        link.1 = std::mem::replace(&mut self.free, freed);
        Some((link.0, self.cost))
    }
}

#[derive(Clone, Debug, Default, Hash)]
pub struct FlowField {
    finished: Window,
    next: Window,
    frontier: Frontier,
    working: bool,
}

impl FlowField {
    pub fn new() -> FlowField {
        FlowField::default()
    }

    /// Forgets the field and any work in hand, but keeps the memory.
    pub fn clear(&mut self) {
        self.finished.size = IVec2::ZERO;
        self.working = false;
    }

    /// Starts the next field, over the whole map or a window of it: its lowest and highest tile, both included.
    pub fn begin(&mut self, map: &Map, sources: impl Iterator<Item = Vec2>, window: Option<(IVec2, IVec2)>) {
        const USUAL_FRONTIER: usize = 4096;
        let (low, high) = window.unwrap_or((IVec2::ZERO, map.size()));
        let next = &mut self.next;
        next.low = low.max(IVec2::ZERO);
        next.size = (high.min(map.size() - 1).saturating_sub(next.low) + 1).max(IVec2::ZERO);
        next.cells.clear();
        next.cells.resize(next.size.element_product() as usize, Cell::UNREACHED);
        self.frontier.clear();
        self.frontier.links.reserve(next.cells.len().min(USUAL_FRONTIER));
        for tile in sources.map(tile_of).filter(|&tile| map.is_floor(tile)) {
            if let Some(index) = next.index(tile).filter(|&index| next.cells[index] != Cell::SOURCE) {
                next.cells[index] = Cell::SOURCE;
                self.frontier.push(tile, 0);
            }
        }
        self.working = true;
    }

    /// Works on the next field, taking one from `budget` for each tile, and publishes it when it is done.
    /// `obstacles` marks the tiles of the map that hold a fixed body, row by row. It may be empty.
    pub fn advance(&mut self, map: &Map, obstacles: &[bool], budget: &mut u32) {
        let is_obstacle = |tile: IVec2| map.index(tile).and_then(|index| obstacles.get(index)) == Some(&true);
        while self.working && *budget > 0 {
            let Some((tile, cost)) = self.frontier.pop() else {
                std::mem::swap(&mut self.finished, &mut self.next);
                self.working = false;
                return;
            };
            if self.next.cell(tile).cost() < cost {
                continue;
            }
            *budget -= 1;
            let blocked = map.unwalkable_around(tile);
            for (way, &step) in STEPS.iter().enumerate() {
                let is_diagonal = way >= SIDES.len();
                let mut cost = cost + if is_diagonal { DIAGONAL } else { STRAIGHT };
                let Some(index) = self.next.index(tile + step) else { continue };
                if self.next.cells[index].cost() <= cost
                    || blocked.blocks(step)
                    || is_diagonal && (is_obstacle(tile + step.with_x(0)) || is_obstacle(tile + step.with_y(0)))
                {
                    continue;
                }
                cost += if is_obstacle(tile + step) { OBSTACLE } else { 0 };
                if cost < self.next.cells[index].cost() {
                    let way_back = way as u32 ^ 1;
                    self.next.cells[index] = Cell(cost << 4 | way_back);
                    self.frontier.push(tile + step, cost);
                }
            }
        }
    }

    pub fn is_working(&self) -> bool {
        self.working
    }

    /// The unit direction to walk in and the way left in tiles, or `None` where the field does not reach.
    /// On a source's own tile both lead to the middle of that tile.
    #[inline]
    pub fn sample(&self, at: Vec2) -> Option<(Vec2, f32)> {
        let tile = tile_of(at);
        let cell = self.finished.cell(tile);
        if cell == Cell::UNREACHED {
            return None;
        }
        let step = cell.step().unwrap_or(IVec2::ZERO);
        // Making for the middle of the next tile lines a walker up with a gap.
        let to_next = centre_of(tile + step) - at;
        let way_left = self.finished.cell(tile + step).cost() as f32 / STRAIGHT as f32 + length(to_next);
        let heading = self.open_slope(tile, cell).filter(|slope| slope.dot(step.as_vec2()) >= STRAIGHT as f32);
        Some((unit(heading.unwrap_or(to_next)).unwrap_or(Vec2::X), way_left))
    }

    /// The neighbour that is a step nearer to a source.
    pub fn next_tile(&self, tile: IVec2) -> Option<IVec2> {
        self.finished.cell(tile).step().map(|step| tile + step)
    }

    /// Downhill, where nothing stands beside the tile. It keeps a crowd from filing along the rows of tiles.
    #[inline]
    fn open_slope(&self, tile: IVec2, cell: Cell) -> Option<Vec2> {
        let Window { low, size, cells } = &self.finished;
        let corner = tile - *low - 1;
        index_in((*size - 2).max(IVec2::ZERO), corner)?;
        let row = |y: i32| cells[((corner.y + y) * size.x + corner.x) as usize..].first_chunk::<3>();
        let ([_, north, _], [west, _, east], [_, south, _]) = (row(0)?, row(1)?, row(2)?);
        // In wrapping arithmetic, one comparison says whether a cost is within a step of this one.
        let above_least = |other: &Cell| other.cost().wrapping_sub(cell.cost()).wrapping_add(DIAGONAL);
        let is_open = [row(0)?, row(1)?, row(2)?].into_iter().flatten().map(above_least).max()? <= 2 * DIAGONAL;
        let drop = |from: &Cell, to: &Cell| (from.cost() as i32 - to.cost() as i32) as f32;
        is_open.then(|| vec2(drop(west, east), drop(north, south)))
    }
}
