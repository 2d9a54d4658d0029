//! Whether blocking some tiles would split the floor round them, which is how a tower could trap someone.

use glam::{IVec2, ivec2};

use super::tiles::{Map, SIDES, index_in};

/// The side of the square that is searched for a way round.
const SPAN: i32 = 64;
const AREA: usize = (SPAN * SPAN) as usize;

/// Whether the open tiles beside the rectangle from `low` to `high`, both included, would lose their way to each
/// other. `blocked` names the floor that is already taken. A way round that strays very far counts as none.
pub fn would_cut_off(map: &Map, blocked: impl Fn(IVec2) -> bool, low: IVec2, high: IVec2) -> bool {
    let is_inside = |tile: IVec2| tile.cmpge(low).all() && tile.cmple(high).all();
    let is_open = |tile: IVec2| map.is_floor(tile) && !is_inside(tile) && !blocked(tile);
    let above_and_below = (low.x..=high.x).flat_map(|x| [ivec2(x, low.y - 1), ivec2(x, high.y + 1)]);
    let left_and_right = (low.y..=high.y).flat_map(|y| [ivec2(low.x - 1, y), ivec2(high.x + 1, y)]);
    let mut beside = above_and_below.chain(left_and_right).filter(|&tile| is_open(tile));
    let Some(first) = beside.next() else { return false };
    let mut unreached = beside.count();

    let corner = (low + high) / 2 - SPAN / 2;
    let slot = |tile: IVec2| index_in(IVec2::splat(SPAN), tile - corner);
    let Some(start) = slot(first) else { return true };
    let (mut seen, mut queue) = ([false; AREA], [start as u16; AREA]);
    let (mut read, mut written) = (0, 1);
    seen[start] = true;
    while unreached > 0 && read < written {
        let from = corner + ivec2(i32::from(queue[read]) % SPAN, i32::from(queue[read]) / SPAN);
        read += 1;
        for tile in SIDES.map(|side| from + side) {
            if let Some(index) = slot(tile).filter(|&index| !seen[index] && is_open(tile)) {
                seen[index] = true;
                queue[written] = index as u16;
                written += 1;
                unreached -= usize::from(SIDES.iter().any(|&side| is_inside(tile + side)));
            }
        }
    }
    unreached > 0
}
