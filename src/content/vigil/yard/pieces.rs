//! Finds a place for one of the drawings of `data/vigil.json`, and builds it there.

use super::ground::{Claim, Ground, SIDES};
use crate::content::vigil::dice::Dice;
use crate::content::vigil::tables::Piece;
use crate::map::Tile;
use glam::{IVec2, ivec2};

/// The letters that a piece may be drawn with; `docs/generator.md` says what each is.
#[cfg(not(target_arch = "wasm32"))]
pub const LEGEND: &str = " .#?~+Dmgpck";

const LAWN: i32 = 2;

/// The letters of a built piece that stand for something on its floor, and where they came to lie.
pub type Marks = Vec<(u8, IVec2)>;

/// Its letters, but for the blanks, as drawn.
pub fn letters(piece: &Piece) -> Marks {
    let rows = piece.rows.iter().zip(0..);
    let all = rows.flat_map(|(row, y)| row.bytes().zip(0..).map(move |(letter, x)| (letter, ivec2(x, y))));
    all.filter(|&(letter, _)| letter != b' ').collect()
}

pub fn size_of(piece: &Piece) -> IVec2 {
    ivec2(piece.rows.iter().map(String::len).max().unwrap_or(0) as i32, piece.rows.len() as i32)
}

/// Builds it as near to `aim` as it fits, with its way in toward a road.
pub fn place(ground: &mut Ground, piece: &Piece, aim: IVec2, dice: &mut Dice) -> Option<Marks> {
    let (drawn, middle) = (letters(piece), size_of(piece) / 2);
    let mut best: Option<(i32, Marks)> = None;
    for turn in SIDES {
        let turned: Marks = drawn.iter().map(|&(letter, at)| (letter, turn.rotate(at - middle))).collect();
        let cost = |middle: IVec2| {
            let mut cost = (middle - aim).abs().element_sum();
            for &(letter, offset) in &turned {
                let cell = ground.cell(middle + offset);
                let most = if matches!(letter, b'#' | b'?') { Claim::Free } else { Claim::Open };
                (cell.claim <= most).then_some(())?;
                cost += if letter == b'+' { cell.from_road / 3 } else { 0 };
            }
            Some(cost)
        };
        let found = ground.best(&mut |at, _| cost(at)).and_then(|at| Some((cost(at)?, at)));
        if let Some((cost, at)) = found.filter(|&(cost, _)| best.as_ref().is_none_or(|best| cost < best.0)) {
            best = Some((cost, turned.iter().map(|&(letter, offset)| (letter, at + offset)).collect()));
        }
    }
    let (_, mut marks) = best?;
    build(ground, &marks, dice);
    // With a lawn round it, it is not lost among the fields.
    marks.iter().filter(|&&(letter, _)| letter == b'#').for_each(|&(_, at)| ground.claim(at, LAWN, Claim::Open));
    marks.iter().filter(|&&(letter, _)| letter == b'+').for_each(|&(_, at)| ground.lead_to_road(at));
    marks.retain(|(letter, _)| letter.is_ascii_alphabetic());
    Some(marks)
}

pub fn build(ground: &mut Ground, letters: &[(u8, IVec2)], dice: &mut Dice) {
    /// Of a `?` being wall.
    const CHANCE: f32 = 0.75;
    for &(letter, at) in letters {
        let tile = match letter {
            b'#' => Tile::Wall,
            b'?' if dice.chance(CHANCE) => Tile::Wall,
            b'~' => Tile::Water,
            _ => Tile::Floor,
        };
        ground.build(at, tile);
    }
}
