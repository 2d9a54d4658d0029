//! Writes outlines as a bare CFF table: no hints, subroutines or glyph names, which also packs far better.

use std::collections::BTreeSet;
use ttf_parser::{Face, GlyphId, OutlineBuilder};

const MOVE: u8 = 21;
const LINE: u8 = 5;
const CURVE: u8 = 8;
const END: u8 = 14;

/// Glyphs keep their numbers. Those that are not `used` are empty, but for the first, which is the box.
pub fn plain(face: &Face, used: &BTreeSet<GlyphId>) -> Vec<u8> {
    /// A header; an index of one empty name; one of a dictionary that puts the outlines at byte 20; no strings or
    /// subroutines.
    const HEAD: [u8; 20] = [1, 0, 4, 4, 0, 1, 1, 1, 1, 0, 1, 1, 1, 3, 139 + 20, 17, 0, 0, 0, 0];
    let (mut offsets, mut outlines) = (Vec::from(1_u32.to_be_bytes()), Vec::new());
    for id in (0..face.number_of_glyphs()).map(GlyphId) {
        if id.0 == 0 || used.contains(&id) {
            outlines.extend(outline(face, id));
        }
        outlines.push(END);
        offsets.extend((outlines.len() as u32 + 1).to_be_bytes());
    }
    [&HEAD[..], &face.number_of_glyphs().to_be_bytes(), &[4], &offsets, &outlines].concat()
}

/// As a Type 2 charstring.
pub fn outline(face: &Face, id: GlyphId) -> Vec<u8> {
    let mut pen = Pen::default();
    face.outline_glyph(id, &mut pen);
    pen.code
}

#[derive(Default)]
struct Pen {
    at: [f32; 2],
    code: Vec<u8>,
}

impl Pen {
    fn draw(&mut self, points: &[[f32; 2]], operator: u8) {
        for &[x, y] in points {
            self.code.extend([x - self.at[0], y - self.at[1]].into_iter().flat_map(number));
            self.at = [x, y];
        }
        self.code.push(operator);
    }
}

fn number(value: f32) -> Vec<u8> {
    match value as i32 {
        whole if whole as f32 != value || whole.abs() > 1131 => {
            [&[255][..], &((value * 65536.0) as i32).to_be_bytes()].concat()
        }
        whole @ -107..=107 => vec![(whole + 139) as u8],
        whole => {
            let [high, low] = ((whole.abs() - 108) as u16).to_be_bytes();
            vec![high + if whole > 0 { 247 } else { 251 }, low]
        }
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.draw(&[[x, y]], MOVE);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.draw(&[[x, y]], LINE);
    }

    /// CFF has no such curve. It is met only when TrueType outlines are compared.
    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.draw(&[[x1, y1], [x, y]], CURVE);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.draw(&[[x1, y1], [x2, y2], [x, y]], CURVE);
    }

    fn close(&mut self) {}
}
