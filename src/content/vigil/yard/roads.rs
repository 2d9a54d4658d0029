//! Turns a road plan, which is sketched on a coarse lattice, into roads of tiles. The sketch gains detours, is
//! mirrored, has its lattice stretched unevenly, and has its corners cut.

use crate::content::vigil::deal::Bill;
use crate::content::vigil::dice::Dice;
use glam::{BVec2, IVec2, ivec2};

const TRIES_FOR_A_DETOUR: i32 = 12;
/// Steps between a detour and any other road, which leaves room for towers.
const APART: i32 = 2;

pub struct Road<'a> {
    pub name: &'a str,
    pub corners: Vec<IVec2>,
    /// Its middle line, from start to end.
    pub tiles: Vec<IVec2>,
    /// The middle of its gate, and the way across the road there.
    pub gate: Option<(IVec2, IVec2)>,
}

impl Road<'_> {
    /// The tile at this share of its length.
    pub fn at(&self, share: f32) -> IVec2 {
        self.tiles[((self.tiles.len() - 1) as f32 * share) as usize]
    }
}

/// The size of the map, and its roads.
pub fn lay<'a>(bill: &Bill<'a>, dice: &mut Dice) -> (IVec2, Vec<Road<'a>>) {
    let (sketches, size) = (&bill.plan.roads, IVec2::from(bill.plan.size));
    let mut walks: Vec<_> = sketches.iter().map(|sketch| walk(sketch.by.iter().map(|&it| it.into()))).collect();
    let gate = sketches.last().and_then(|sketch| sketch.gate).map(IVec2::from);
    for _ in 0..dice.between(bill.tables.detours) {
        (0..TRIES_FOR_A_DETOUR).find_map(|_| add_detour(&mut walks, size, gate, dice));
    }
    let [columns, rows] = bill.plan.size.map(|steps| {
        let mut lines = vec![0];
        (0..steps as usize).for_each(|last| lines.push(lines[last] + dice.between(bill.tables.step)));
        lines
    });
    let is_mirrored = BVec2::new(dice.chance(0.5), dice.chance(0.5));
    let tile = |node: IVec2| {
        let node = IVec2::select(is_mirrored, size - node, node);
        ivec2(columns[node.x as usize], rows[node.y as usize])
    };
    let salt = dice.seed();
    let road = |(name, nodes): (&'a String, &Vec<IVec2>)| {
        let corners = cut_corners(&corners_of(nodes).into_iter().map(tile).collect::<Vec<_>>(), salt);
        let beyond_gate = nodes.windows(2).find(|pair| Some(pair[0]) == gate);
        let gate = beyond_gate.map(|pair| (tile(pair[0]), (pair[1] - pair[0]).perp().abs()));
        Road { name, tiles: trace(&corners), corners, gate }
    };
    let map_size = ivec2(columns[size.x as usize], rows[size.y as usize]) + 1;
    (map_size, sketches.iter().map(|sketch| &sketch.name).zip(&walks).map(road).collect())
}

/// Every node of the lattice on the way through these corners.
pub fn walk(corners: impl Iterator<Item = IVec2>) -> Vec<IVec2> {
    let mut nodes: Vec<IVec2> = Vec::new();
    for corner in corners {
        while nodes.last() != Some(&corner) {
            nodes.push(nodes.last().map_or(corner, |&last| last + (corner - last).signum()));
        }
    }
    nodes
}

/// Pushes a straight stretch to one side, in every road that shares it.
fn add_detour(walks: &mut [Vec<IVec2>], size: IVec2, gate: Option<IVec2>, dice: &mut Dice) -> Option<()> {
    let (road, span) = (dice.pick(walks)?, dice.between([2, 3]) as usize);
    let first = dice.below(road.len());
    // With a node to spare at each end, so that it begins at no corner.
    let stretch = road.get(first..first + span + 3)?.to_vec();
    let (way, moved) = (stretch[1] - stretch[0], &stretch[1..=span + 1]);
    let aside = way.perp() * *dice.pick(&[-2, -1, -1, 1, 1, 2])?;
    let detour = walk([moved[0], moved[0] + aside, moved[span] + aside, moved[span]].into_iter());
    let others = || walks.iter().flatten().filter(|node| !stretch.contains(node));
    let has_room = |&node: &IVec2| {
        node.cmpgt(IVec2::ZERO).all()
            && node.cmplt(size).all()
            && others().all(|&other| (other - node).abs().max_element() >= APART)
    };
    let place_in = |walk: &[IVec2]| walk.windows(stretch.len()).position(|it| it == stretch);
    let is_shared_whole = |walk: &Vec<IVec2>| {
        walk.iter().filter(|node| moved.contains(node)).count() == place_in(walk).map_or(0, |_| moved.len())
    };
    let is_straight = way.length_squared() == 1 && stretch.windows(2).all(|pair| pair[1] - pair[0] == way);
    let fits = is_straight && detour.iter().all(has_room) && walks.iter().all(is_shared_whole);
    (fits && gate.is_none_or(|gate| !stretch.contains(&gate))).then_some(())?;
    for walk in walks {
        if let Some(first) = place_in(walk) {
            *walk = [&walk[..=first], &detour, &walk[first + span + 2..]].concat();
        }
    }
    Some(())
}

fn corners_of(nodes: &[IVec2]) -> Vec<IVec2> {
    let turns = nodes.windows(3).filter(|it| it[1] - it[0] != it[2] - it[1]).map(|it| it[1]);
    [nodes[0]].into_iter().chain(turns).chain([nodes[nodes.len() - 1]]).collect()
}

/// Bevels each right angle. How much follows from where it is, so that roads which share a corner agree.
fn cut_corners(corners: &[IVec2], salt: u64) -> Vec<IVec2> {
    let mut cut = vec![corners[0]];
    for turn in corners.windows(3) {
        let (corner, back, on) = (turn[1], turn[0] - turn[1], turn[2] - turn[1]);
        let shorter_leg = back.abs().max_element().min(on.abs().max_element());
        let wanted = Dice::new(salt ^ (corner.x << 16 | corner.y) as u64).between([2, 3]);
        let is_square = back.dot(on) == 0 && back.x * back.y == 0;
        let bevel = if is_square { wanted.min((shorter_leg - 1) / 2) } else { 0 };
        cut.extend([corner + back.signum() * bevel, corner + on.signum() * bevel]);
    }
    cut.push(corners[corners.len() - 1]);
    cut.dedup();
    cut
}

/// The tiles along straight lines between points.
pub fn trace(points: &[IVec2]) -> Vec<IVec2> {
    let mut tiles = vec![points[0]];
    for leg in points.windows(2) {
        let (way, steps) = ((leg[1] - leg[0]).as_vec2(), (leg[1] - leg[0]).abs().max_element());
        tiles.extend((1..=steps).map(|step| leg[0] + (way * step as f32 / steps as f32).round().as_ivec2()));
    }
    tiles
}
