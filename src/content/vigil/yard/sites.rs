//! The places that matter to play, each found from the roads: gates, the warden's post, an altar, lairs and supplies.

use super::ground::{Claim, Ground, square};
use super::pieces::Marks;
use super::roads::Road;
use crate::content::vigil::dice::Dice;
use crate::map::Tile;
use glam::{IVec2, ivec2};

/// How far a wall runs from the middle of a gate, or of the way out.
const WALL_REACH: i32 = 7;

/// A wall from each side of a road's gate, which stops short of the roads that are there already.
pub fn wall_off(ground: &mut Ground, road: &Road) {
    let Some((middle, across)) = road.gate else { return };
    for side in [across, -across] {
        for out in 2..WALL_REACH {
            let at = middle + side * out;
            let is_clear = road.tiles.iter().all(|tile| tile.distance_squared(at) >= 4.min(out * out));
            if !is_clear || ground.cell(at).from_road < 9 {
                break;
            }
            ground.build(at, Tile::Wall);
        }
    }
}

/// The wall that the dead get out through, with a buttress on each side of the road.
pub fn town_wall(ground: &mut Ground, road: &Road) {
    let (end, before) = (road.at(1.0), road.tiles[road.tiles.len().saturating_sub(2)]);
    let inward = before - end;
    for side in [inward.perp(), -inward.perp()] {
        for out in 2..=WALL_REACH {
            let depth = if out < 4 { 2 } else { 1 };
            (0..depth).for_each(|deep| ground.build(end + side * out + inward * deep, Tile::Wall));
        }
    }
}

/// Where the warden starts: by the first good bend, so that the fight soon comes to him.
pub fn post(ground: &mut Ground, road: &Road) -> IVec2 {
    let aim = road.at(0.25);
    let post = ground.best(&mut |at, cell| {
        (cell.from_road <= 9 && ground.is_spare(at, 0)).then(|| at.distance_squared(aim) / 4 - 3 * i32::from(cell.view))
    });
    post.inspect(|&at| ground.lead_to_road(at)).unwrap_or(aim)
}

/// Late on the road, within the raiders' sight and among standing stones.
pub fn altar(ground: &mut Ground, road: &Road) -> Option<IVec2> {
    let aim = road.at(0.7);
    let altar = ground.best(&mut |at, cell| {
        (cell.from_road <= 10 && ground.is_spare(at, 1)).then(|| at.distance_squared(aim) - i32::from(cell.view))
    })?;
    for stone in [ivec2(2, 2), ivec2(2, -2), ivec2(-2, 2), ivec2(-2, -2)].map(|corner| altar + corner) {
        if ground.cell(stone).claim == Claim::Free {
            ground.build(stone, Tile::Wall);
        }
    }
    ground.claim(altar, 2, Claim::Kept);
    Some(altar)
}

/// Just inside the town wall, and off the road.
pub fn rescue_zone(ground: &mut Ground, road: &Road) -> Option<IVec2> {
    let exit = road.at(1.0);
    let zone = ground
        .best(&mut |at, cell| (cell.from_road >= 16 && ground.is_spare(at, 1)).then(|| at.distance_squared(exit)))?;
    ground.lead_to_road(zone);
    Some(zone)
}

/// Two, a little off the road, and as far from the warden and from each other as gives him warning.
pub fn lairs(ground: &mut Ground, warden: IVec2, dice: &mut Dice) -> Vec<IVec2> {
    const APART: i32 = 16;
    let mut taken = vec![warden];
    for _ in 0..2 {
        let lair = ground.best(&mut |at, cell| {
            let nearest = taken.iter().map(|other| other.distance_squared(at)).min()?;
            let suits = (9..=25).contains(&cell.from_road) && ground.is_spare(at, 1);
            suits.then(|| (nearest.isqrt() - APART).abs() + dice.between([0, 8]))
        });
        taken.extend(lair.inspect(|&at| ground.lead_to_road(at)));
    }
    taken.split_off(1)
}

/// Crates to go out of the way for, and kegs within a blast of the road.
pub fn props(ground: &mut Ground, has_kegs: bool, dice: &mut Dice) -> Marks {
    const APART: i32 = 9;
    let mut props = Marks::new();
    for &letter in if has_kegs { &b"cckkk"[..] } else { b"ccc" } {
        let from_road = if letter == b'k' { 4..=5 } else { 9..=20 };
        let place = ground.best(&mut |at, cell| {
            let is_in_the_open = || square(at, 1).all(|near| ground.cell(near).tile == Tile::Floor);
            let is_alone = || props.iter().all(|(_, other)| other.distance_squared(at) > APART * APART);
            let suits = from_road.contains(&cell.from_road) && ground.is_spare(at, 0) && is_in_the_open() && is_alone();
            // The best tiles are left to the towers.
            suits.then(|| dice.between([0, 40]) + i32::from(cell.view))
        });
        props.extend(place.map(|at| (letter, at)));
    }
    props
}

/// A straight way to a road's end from far off, which keeps from the road as much as it can.
pub fn flyway(ground: &Ground, road: &Road) -> Vec<IVec2> {
    const LENGTH: i32 = 34;
    /// Near the edge of the map there is no room for towers under it.
    const EDGE: i32 = 3;
    let end = road.at(1.0);
    let start = ground.best(&mut |at, cell| {
        let on_the_way = (1..8).map(|part| at + (end - at) * part / 8);
        let is_by_edge = |at: IVec2| !ground.has(at - EDGE) || !ground.has(at + EDGE);
        let cover: i32 = on_the_way.map(|at| if is_by_edge(at) { 15 } else { ground.cell(at).view.into() }).sum();
        let is_open = cell.from_road > 4 && square(at, 1).all(|near| ground.cell(near).tile == Tile::Floor);
        is_open.then(|| 8 * (at.distance_squared(end).isqrt() - LENGTH).abs() + cover)
    });
    let start = start.unwrap_or(road.at(0.0));
    // A route with a point off the floor is for flyers alone, and wears no path in the grass.
    let over = ground.best(&mut |at, cell| {
        let aside = (end - start).perp_dot(at - start).abs();
        (cell.tile != Tile::Floor).then(|| at.distance_squared((start + end) / 2) + 3 * aside)
    });
    [Some(start), over, Some(end)].into_iter().flatten().collect()
}
