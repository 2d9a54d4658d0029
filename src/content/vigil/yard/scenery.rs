//! Dresses the ground that play does not need: water first, then fields of one pattern each, and lamps by the road.

use super::ground::{Claim, Ground, SIDES, square};
use super::pieces::{self, Marks};
use super::roads::{Road, trace};
use crate::content::vigil::deal::Bill;
use crate::content::vigil::dice::Dice;
use crate::map::{Tile, tiles_between};
use glam::{IVec2, ivec2};

/// The most tiles that one field covers.
const FIELD: IVec2 = ivec2(13, 8);
/// Tiles of road in range, past which a tile of the verge is too good a site to flood.
const BEST_VIEW: u8 = 14;

/// A river, lakes at the edge of the map and along the road, and a pond where the road encloses room for one.
pub fn flood(ground: &mut Ground, bill: &Bill, road: &Road, dice: &mut Dice) {
    let size = ground.size;
    // Each is a middle and the square of a radius.
    let mut discs = Vec::new();
    if dice.chance(bill.theme.river) {
        let mut x = dice.between([size.x / 4, size.x * 3 / 4]);
        let bends = (0..=size.y / 5 + 1).map(|bend| {
            x += dice.between([-4, 4]);
            ivec2(x, bend * 5)
        });
        discs.extend(trace(&bends.collect::<Vec<_>>()).into_iter().map(|at| (at, 4)));
    }
    let mut lakes: Vec<_> = (0..bill.plan.lakes).map(|lake| road.at(lake as f32 / bill.plan.lakes as f32)).collect();
    for _ in 0..dice.between(bill.theme.lakes) {
        lakes.extend(ground.best(&mut |at, cell| {
            let nearest = lakes.iter().map(|other| other.distance_squared(at)).min().unwrap_or(0);
            (cell.claim == Claim::Free).then(|| dice.between([0, 200]) - cell.from_road - nearest.min(150))
        }));
    }
    for lake in lakes {
        let mut lobe = || (lake + ivec2(dice.between([-4, 4]), dice.between([-2, 2])), dice.between([6, 22]));
        discs.extend([lobe(), lobe(), lobe(), lobe(), (lake, 12)]);
    }
    let pond = ground.best(&mut |at, cell| {
        (cell.view > 0 && cell.from_road >= 12 && ground.is_spare(at, 1))
            .then(|| dice.between([0, 6]) - i32::from(cell.view))
    });
    discs.extend(pond.filter(|_| dice.chance(0.6)).map(|at| (at, 7)));

    let mut is_wet = vec![false; size.element_product() as usize];
    let index = |at: IVec2| (at.y * size.x + at.x) as usize;
    for (middle, radius) in discs {
        for at in square(middle, radius.isqrt()).filter(|at| at.distance_squared(middle) <= radius) {
            let cell = ground.cell(at);
            if ground.is_spare(at, 0) && (cell.from_road > 5 || cell.view < BEST_VIEW) {
                is_wet[index(at)] = true;
            }
        }
    }
    // Only whole squares of two by two, so that there are no threads of water.
    for corner in tiles_between(IVec2::ZERO, size - 2) {
        if tiles_between(corner, corner + 1).all(|at| is_wet[index(at)]) {
            tiles_between(corner, corner + 1).for_each(|at| ground.build(at, Tile::Water));
        }
    }
}

pub fn fill(ground: &mut Ground, bill: &Bill, dice: &mut Dice) {
    let patterns: Vec<_> = bill.theme.fields.iter().filter_map(|name| bill.tables.piece(name)).collect();
    let mut turn = dice.below(patterns.len());
    // The largest spaces are taken first.
    for least in [ivec2(7, 5), ivec2(5, 3), ivec2(3, 3), ivec2(5, 1)] {
        for corner in ground.tiles() {
            let Some(room) = free_rectangle(ground, corner, least) else { continue };
            // Patterns take turns, so that neighbours differ.
            let fits = |&index: &usize| pieces::size_of(patterns[index % patterns.len()]).cmple(room + 1).all();
            let Some(index) = (turn..turn + patterns.len()).find(fits) else { continue };
            let pattern = patterns[index % patterns.len()];
            turn = index + 1;
            let (size, letters) = (pieces::size_of(pattern).max(IVec2::ONE), pieces::letters(pattern));
            // A pattern ends in the gap before its next repeat, which may overhang.
            let repeats = (room + 1) / size;
            let first = corner + (room + 1 - repeats * size) / 2;
            let all = tiles_between(IVec2::ZERO, repeats - 1)
                .flat_map(|repeat| letters.iter().map(move |&(letter, at)| (letter, first + repeat * size + at)));
            let field: Marks = all.filter(|&(_, at)| ground.cell(at).claim == Claim::Free).collect();
            pieces::build(ground, &field, dice);
            tiles_between(corner, corner + room - 1).for_each(|at| ground.claim(at, 2, Claim::Open));
        }
    }
    stand_stones(ground, dice);
}

/// The size of a free rectangle from this corner, grown from `least`. It stays a tile inside the map's fence.
fn free_rectangle(ground: &Ground, corner: IVec2, least: IVec2) -> Option<IVec2> {
    let is_free = |size: IVec2| {
        let is_inside = ground.has(corner - 1) && ground.has(corner + size) && size.cmple(FIELD).all();
        is_inside && tiles_between(corner, corner + size - 1).all(|at| ground.cell(at).claim == Claim::Free)
    };
    let mut size = Some(least).filter(|&least| is_free(least))?;
    for way in [IVec2::X, IVec2::Y].repeat(FIELD.x as usize) {
        size += if is_free(size + way) { way } else { IVec2::ZERO };
    }
    Some(size)
}

/// Lone walls, which are drawn as lamps beside a road: outside its bends, where they hide little, and out in the lakes.
fn stand_stones(ground: &mut Ground, dice: &mut Dice) {
    for at in ground.tiles() {
        let cell = ground.cell(at);
        let is_by_road = (4..=5).contains(&cell.from_road) && cell.view <= 9 && ground.is_spare(at, 0);
        let is_in_lake = cell.from_road > 20 && cell.tile == Tile::Water && dice.chance(0.06);
        let is_alone = || square(at, 3).all(|near| !ground.has(near) || ground.cell(near).tile != Tile::Wall);
        let is_amid_its_like = || SIDES.iter().all(|&side| ground.cell(at + side).tile == cell.tile);
        if (is_by_road && dice.chance(0.5) || is_in_lake) && is_amid_its_like() && is_alone() {
            ground.build(at, Tile::Wall);
        }
    }
}
