//! One walker's way to one place, round walls and bodies: A* over the tiles, in memory that is kept for the next search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{IVec2, Vec2};

use super::shortest_path::CLEARANCE;
use super::tiles::{Map, STEPS, centre_of, tile_of};

const STRAIGHT: u32 = 5;
const DIAGONAL: u32 = 7;
/// A step through a body is dearer than any way round, so it is taken only where there is none.
const THROUGH_A_BODY: u32 = 1 << 25;
/// The most tiles that string pulling joins into one leg, which bounds its cost.
const LONGEST_LEG: usize = 16;

/// The fixed bodies, as one walker meets them. They stand anywhere, so a tile may be only partly taken.
pub trait Obstacles {
    /// False if no body is on the tile.
    fn may_touch(&self, tile: IVec2) -> bool;
    /// Where on such a tile to pass.
    fn spot_on(&self, tile: IVec2) -> Vec2;
    fn block(&self, from: Vec2, to: Vec2) -> bool;
}

#[derive(Default)]
pub struct PathFinder {
    /// By tile, its place in `nodes`. An entry left by another search points at some other tile's node, or at none.
    places: Vec<u32>,
    nodes: Vec<Node>,
    /// The estimate of the whole way, the estimate of the rest, and the node.
    open: BinaryHeap<Reverse<(u64, u32, u32)>>,
}

#[derive(Clone, Copy)]
struct Node {
    tile: IVec2,
    spot: Vec2,
    cost: u64,
    parent: u32,
    is_closed: bool,
}

pub struct Search {
    /// Whether the path runs through a body.
    pub is_blocked: bool,
    pub tiles_searched: u32,
}

impl PathFinder {
    /// Fills `corners` from `to` back to the first one after `from`. The two must be connected.
    pub fn find(
        &mut self,
        map: &Map,
        bodies: &impl Obstacles,
        from: Vec2,
        to: Vec2,
        corners: &mut Vec<Vec2>,
    ) -> Search {
        let last = self.search(map, bodies, from, to);
        let is_clear = |a: Vec2, b: Vec2| map.walkable_line(a, b, CLEARANCE) && !bodies.block(a, b);
        corners.clear();
        corners.push(to);
        let (mut node, mut skipped) = (self.nodes[self.nodes[last].parent as usize], 0);
        while node.tile != self.nodes[0].tile {
            let before = self.nodes[node.parent as usize];
            skipped += 1;
            if skipped == LONGEST_LEG || !is_clear(before.spot, corners[corners.len() - 1]) {
                corners.push(node.spot);
                skipped = 0;
            }
            node = before;
        }
        let is_blocked =
            if last == 0 { bodies.block(from, to) } else { self.nodes[last].cost >= THROUGH_A_BODY.into() };
        Search { is_blocked, tiles_searched: self.nodes.len() as u32 }
    }

    /// Returns the node of the goal's tile.
    fn search(&mut self, map: &Map, bodies: &impl Obstacles, from: Vec2, to: Vec2) -> usize {
        let (start, goal) = (tile_of(from), tile_of(to));
        self.places.resize(map.size().element_product() as usize, 0);
        self.nodes.clear();
        self.open.clear();
        let first = self.node_of(map, start, || from);
        self.nodes[first].cost = 0;
        self.open.push(Reverse((0, 0, 0)));
        while let Some(Reverse((_, _, place))) = self.open.pop() {
            let Node { tile, spot, cost, .. } = self.nodes[place as usize];
            if tile == goal {
                return place as usize;
            } else if std::mem::replace(&mut self.nodes[place as usize].is_closed, true) {
                continue;
            }
            let walls = map.unwalkable_around(tile);
            for step in STEPS.into_iter().filter(|&step| !walls.blocks(step)) {
                let next = tile + step;
                let index = self.node_of(map, next, || match next {
                    _ if next == goal => to,
                    _ if bodies.may_touch(next) => bodies.spot_on(next),
                    _ => centre_of(next),
                });
                let mut cost = cost + u64::from(distance(step));
                if cost >= self.nodes[index].cost || self.nodes[index].is_closed {
                    continue;
                }
                let crossed = [tile, next, tile + step.with_x(0), tile + step.with_y(0)];
                let may_meet = tile == start || next == goal || crossed.into_iter().any(|tile| bodies.may_touch(tile));
                if may_meet && bodies.block(spot, self.nodes[index].spot) {
                    cost += u64::from(THROUGH_A_BODY);
                }
                if cost < self.nodes[index].cost {
                    (self.nodes[index].cost, self.nodes[index].parent) = (cost, place);
                    // Overrating the rest searches a small part of the tiles, for a way at most a quarter longer.
                    let rest = distance(goal - next) * 5 / 4;
                    self.open.push(Reverse((cost + u64::from(rest), rest, index as u32)));
                }
            }
        }
        first
    }

    /// For a tile of the map.
    fn node_of(&mut self, map: &Map, tile: IVec2, spot: impl FnOnce() -> Vec2) -> usize {
        let place = &mut self.places[(tile.y * map.size().x + tile.x) as usize];
        if self.nodes.get(*place as usize).is_none_or(|node| node.tile != tile) {
            *place = self.nodes.len() as u32;
            self.nodes.push(Node { tile, spot: spot(), cost: u64::MAX, parent: 0, is_closed: false });
        }
        *place as usize
    }
}

/// With nothing in the way.
fn distance(offset: IVec2) -> u32 {
    let gap = offset.abs().as_uvec2();
    STRAIGHT * gap.max_element() + (DIAGONAL - STRAIGHT) * gap.min_element()
}
