//! Parses the map from its rows of letters.

use crate::content::diagnostics::{Report, Span, quote};
use crate::content::json::Node;
use crate::content::limits::{MAP_SIDE, WALL_PIECES};
use crate::map::{Map, Tile};
use std::collections::BTreeMap;

pub fn parse(rows: &[String], node: &Node, report: &mut Report) -> Option<Map> {
    let mut widths = BTreeMap::new();
    for row in rows {
        *widths.entry(row.chars().count()).or_insert(0) += 1;
    }
    // The commonest width is taken as right, so that the odd row is blamed even when it is the first.
    let first = rows.first()?.chars().count();
    let (width, _) = widths.into_iter().max_by_key(|&(width, rows)| (rows, width == first))?;
    if !(1..=MAP_SIDE).contains(&width) {
        return report.fail(node.span, format!("the map must be from 1 to {MAP_SIDE} tiles wide, not {width}"));
    }
    let mut tiles = Vec::with_capacity(width * rows.len());
    for (row, Node { span, .. }) in rows.iter().zip(node.items()) {
        let length = row.chars().count();
        if length != width {
            report.error(*span, format!("this row of the map is {length} tiles long, where others are {width}"));
        }
        if let Some((byte, stray)) = row.char_indices().find(|&(_, letter)| tile(letter).is_none()) {
            let start = span.start + 1 + byte as u32;
            let message = format!("{} is not a tile of the map", quote(&stray.to_string()));
            report
                .error(Span { start, end: start + 1, ..*span }, message)
                .help("`#` is wall, `.` is floor and `~` is water");
        }
        // Mistakes count as floor, so that what stands on the map can still be checked.
        tiles.extend(
            row.chars()
                .map(|letter| tile(letter).unwrap_or(Tile::Floor))
                .chain(std::iter::repeat(Tile::Floor))
                .take(width),
        );
    }
    if !tiles.contains(&Tile::Floor) {
        report.warning(node.span, "the map has no floor");
    }
    let map = Map::new(width as u32, rows.len() as u32, tiles);
    if map.wall_rects().len() > WALL_PIECES {
        return report
            .fail(node.span, format!("the walls are in more separate pieces than the limit of {WALL_PIECES}"));
    }
    Some(map)
}

fn tile(letter: char) -> Option<Tile> {
    match letter {
        '.' => Some(Tile::Floor),
        '#' => Some(Tile::Wall),
        '~' => Some(Tile::Water),
        _ => None,
    }
}
