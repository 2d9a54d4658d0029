//! Sets text in a box. What is too long shrinks and then ends in an ellipsis, so no level's words overflow.

use super::theme::{Color, NIGHT, Style, faded};
use super::{Canvas, Rect};
use crate::content::typeface::{capital, is_blank};
use glam::{Vec2, vec2};

const SMALL_CAPITAL: f32 = 0.8;
const ENGRAVED_SPACING: f32 = 0.06;
/// The middle of a capital is this many ems above the baseline.
const MIDLINE: f32 = 0.31;
const LEAST_SHRINK: f32 = 0.75;
/// No box shows more characters than this, so a longer text costs no more to set.
const LONGEST: usize = 2000;

impl Canvas {
    pub fn text_width(&self, text: &str, style: Style) -> f32 {
        letters(text, style).map(|letter| self.advance(letter, style)).sum()
    }

    /// One line, centred on the box's height.
    pub fn text(&mut self, rect: Rect, text: &str, style: Style) {
        let shrink = (rect.w / self.text_width(text, style).max(0.01)).clamp(LEAST_SHRINK, 1.0);
        let style = style.sized(style.size * shrink);
        let width = self.text_width(text, style);
        if width > rect.w + 0.5 {
            let (start, _) = split_to_fit(text, rect.w - style.size, |part| self.text_width(part, style));
            return self.line(rect, &format!("{}…", start.trim_end()), style);
        }
        self.line(rect, text, style);
    }

    pub fn paragraph_height(&self, width: f32, text: &str, style: Style) -> f32 {
        self.wrap(text, width, style).iter().map(|line| height_of(line, style)).sum()
    }

    /// Wrapped lines from the top of the box.
    pub fn paragraph(&mut self, mut rect: Rect, text: &str, mut style: Style) {
        let least = style.size * LEAST_SHRINK;
        while style.size - 1.0 >= least && self.paragraph_height(rect.w, text, style) > rect.h + 0.5 {
            style.size -= 1.0;
        }
        let lines = self.wrap(text, rect.w, style);
        for (number, line) in lines.iter().enumerate() {
            let row = rect.cut_top(height_of(line, style));
            if lines.get(number + 1).is_some_and(|next| height_of(next, style) > rect.h + 0.5) {
                return self.text(row, &format!("{line}…"), style);
            }
            self.line(row, line, style);
        }
    }

    /// The same, centred on the box's height.
    pub fn paragraph_in_middle(&mut self, rect: Rect, text: &str, style: Style) {
        self.paragraph(rect.middle(rect.w, self.paragraph_height(rect.w, text, style)), text, style);
    }

    fn wrap<'a>(&self, text: &'a str, width: f32, style: Style) -> Vec<&'a str> {
        wrap(text, width, |part| self.text_width(part, style))
    }

    fn advance(&self, (character, share): (char, f32), style: Style) -> f32 {
        let spacing = if style.engraved { ENGRAVED_SPACING } else { 0.008 };
        (self.glyphs.advance(character) * share + spacing) * style.size
    }

    fn line(&mut self, rect: Rect, text: &str, style: Style) {
        let left = rect.x + (rect.w - self.text_width(text, style)) * style.align;
        let pen = vec2(left, rect.centre().y + style.size * MIDLINE);
        let drop = self.snap(style.size / 18.0).max(1.0 / self.density);
        self.run(pen + vec2(0.0, drop), text, style, faded(NIGHT, 0.85 * style.color.a));
        self.run(pen, text, style, style.color);
    }

    fn run(&mut self, mut pen: Vec2, text: &str, style: Style, color: Color) {
        for letter @ (character, share) in letters(text, style) {
            if character != ' ' {
                let glyph = self.glyphs.get(character, style.size * share * self.density);
                let [x, y, w, h] =
                    [glyph.bounds.x, glyph.bounds.y, glyph.bounds.w, glyph.bounds.h].map(|side| side / self.density);
                self.quad(Rect::new(self.snap(pen.x) + x, self.snap(pen.y) + y, w, h), glyph.uv, [color; 4]);
            }
            pen.x += self.advance(letter, style);
        }
    }
}

fn height_of(line: &str, style: Style) -> f32 {
    style.line_height() * if line.is_empty() { 0.5 } else { 1.0 }
}

/// Each character as it is drawn, with its share of the style's size.
fn letters(text: &str, style: Style) -> impl Iterator<Item = (char, f32)> {
    text.chars().take(LONGEST).map(move |character| match character {
        _ if is_blank(character) => (' ', 1.0),
        _ if style.engraved && character.is_lowercase() => (capital(character), SMALL_CAPITAL),
        _ => (character, 1.0),
    })
}

fn wrap(text: &str, width: f32, measure: impl Fn(&str) -> f32) -> Vec<&str> {
    let end = text.char_indices().nth(LONGEST).map_or(text.len(), |(index, _)| index);
    let mut lines = Vec::new();
    for mut rest in text[..end].lines() {
        loop {
            let (fitting, over) = split_to_fit(rest, width, &measure);
            let at_a_break = over.is_empty() || over.starts_with(' ');
            let end = if at_a_break { None } else { fitting.rfind(' ') }.unwrap_or(fitting.len());
            lines.push(&rest[..end]);
            rest = rest[end..].trim_start();
            if rest.is_empty() {
                break;
            }
        }
    }
    lines
}

/// The longest start that fits, which is at least one character, and the rest.
fn split_to_fit(text: &str, width: f32, measure: impl Fn(&str) -> f32) -> (&str, &str) {
    let mut used = 0.0;
    let over = text.char_indices().find(|&(index, character)| {
        used += measure(&text[index..index + character.len_utf8()]);
        index > 0 && used > width + 0.01
    });
    text.split_at(over.map_or(text.len(), |(index, _)| index))
}

#[cfg(test)]
mod tests {
    use super::wrap;

    fn wrapped(text: &str, width: f32) -> Vec<&str> {
        wrap(text, width, |part| part.chars().count() as f32)
    }

    #[test]
    fn lines_break_between_words_and_at_the_authors_own_breaks() {
        assert_eq!(wrapped("the dead rise at dusk\n\nrun", 8.0), ["the dead", "rise at", "dusk", "", "run"]);
    }

    #[test]
    fn a_word_wider_than_the_box_is_split_in_any_script() {
        assert_eq!(wrapped("кладбище", 3.0), ["кла", "дби", "ще"]);
        assert_eq!(wrapped("ab", 0.0), ["a", "b"]);
    }
}
