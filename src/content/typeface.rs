//! Which characters the game can draw. The build lists them from the typeface, for the loader and the screens alike.

use std::ops::RangeInclusive;

/// In order.
static GLYPHS: &[RangeInclusive<char>] = &include!(concat!(env!("OUT_DIR"), "/typeface_characters.rs"));

pub fn has_glyph(character: char) -> bool {
    GLYPHS.get(GLYPHS.partition_point(|run| *run.end() < character)).is_some_and(|run| run.contains(&character))
}

/// Whether it is drawn as a space, and so needs no glyph.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || character.is_control()
}

/// The letter's capital, or the letter itself where the typeface lacks that.
pub fn capital(letter: char) -> char {
    letter.to_uppercase().next().filter(|&capital| has_glyph(capital)).unwrap_or(letter)
}
