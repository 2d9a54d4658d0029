//! The typeface, rasterised on demand at a fixed ladder of sizes into one texture that never grows.

use super::Rect;
use crate::view::unpack;
use fontdue::{Font, FontSettings};
use glam::{Vec2, vec2};
use macroquad::texture::Image;
use std::collections::HashMap;
use std::sync::LazyLock;

/// Libertinus Serif Semibold, under the SIL Open Font License.
pub static TYPEFACE: LazyLock<Vec<u8>> =
    LazyLock::new(|| unpack(include_bytes!(concat!(env!("OUT_DIR"), "/typeface.lzma"))));
pub const ATLAS_SIDE: usize = 1024;
/// Small text blurs if it is scaled at all, so up to here every whole size is a rung.
const EXACT_UP_TO: f32 = 40.0;
const LARGE_SIZES: [u16; 7] = [48, 56, 64, 80, 96, 128, 176];
/// The texture's first texels are white, so that plain shapes share the text's draw call.
const WHITE_SIDE: usize = 4;
const CLEAR: [u8; 4] = [255, 255, 255, 0];
pub const WHITE_UV: Vec2 = Vec2::splat(2.0 / ATLAS_SIDE as f32);

#[derive(Clone, Copy)]
pub struct Glyph {
    /// From the pen on the baseline, in pixels.
    pub bounds: Rect,
    pub uv: Rect,
}

pub struct Glyphs {
    font: Font,
    /// New glyphs with their corners in the atlas, which the painter has yet to upload.
    pub uploads: Vec<(Vec2, Image)>,
    placed: HashMap<(char, u16), Glyph>,
    shelf: Shelf,
}

struct Shelf {
    x: usize,
    y: usize,
    height: usize,
}

const FIRST_SHELF: Shelf = Shelf { x: WHITE_SIDE + 1, y: 0, height: WHITE_SIDE + 1 };

impl Glyphs {
    pub fn new() -> Self {
        let font = Font::from_bytes(&TYPEFACE[..], FontSettings::default()).expect("the built-in typeface is sound");
        Self { font, uploads: Vec::new(), placed: HashMap::new(), shelf: FIRST_SHELF }
    }

    /// In ems.
    pub fn advance(&self, character: char) -> f32 {
        self.font.metrics(character, 1.0).advance_width
    }

    pub fn get(&mut self, character: char, pixels: f32) -> Glyph {
        let (size, stretch) = rung(pixels);
        let glyph = self.placed.get(&(character, size)).copied().unwrap_or_else(|| self.place(character, size));
        let Rect { x, y, w, h } = glyph.bounds;
        Glyph { bounds: Rect::new(x * stretch, y * stretch, w * stretch, h * stretch), ..glyph }
    }

    fn place(&mut self, character: char, size: u16) -> Glyph {
        let (metrics, coverage) = self.font.rasterize(character, size.into());
        // A clear border keeps the neighbours out of a filtered edge.
        let (width, height) = (metrics.width + 2, metrics.height + 2);
        let mut bytes = CLEAR.repeat(width * height);
        for (texel, &covered) in coverage.iter().enumerate() {
            bytes[((texel / metrics.width + 1) * width + texel % metrics.width + 1) * 4 + 3] = covered;
        }
        let corner = self.find_room(width, height);
        let image = Image { bytes, width: width as u16, height: height as u16 };
        self.uploads.push((corner, image));

        let (w, h, side) = (width as f32, height as f32, ATLAS_SIDE as f32);
        let glyph = Glyph {
            bounds: Rect::new(metrics.xmin as f32 - 1.0, 1.0 - metrics.ymin as f32 - h, w, h),
            uv: Rect::new(corner.x / side, corner.y / side, w / side, h / side),
        };
        self.placed.insert((character, size), glyph);
        glyph
    }

    fn find_room(&mut self, width: usize, height: usize) -> Vec2 {
        if self.shelf.x + width > ATLAS_SIDE {
            self.shelf = Shelf { x: 0, y: self.shelf.y + self.shelf.height, height: 0 };
        }
        if self.shelf.y + height > ATLAS_SIDE {
            // Full of sizes that an earlier window used: start again with those in use now.
            self.placed.clear();
            self.shelf = FIRST_SHELF;
        }
        let corner = vec2(self.shelf.x as f32, self.shelf.y as f32);
        self.shelf.x += width;
        self.shelf.height = self.shelf.height.max(height);
        corner
    }
}

pub fn blank_atlas() -> Vec<[u8; 4]> {
    let mut texels = [CLEAR].repeat(ATLAS_SIDE * ATLAS_SIDE);
    texels.chunks_mut(ATLAS_SIDE).take(WHITE_SIDE).for_each(|row| row[..WHITE_SIDE].fill([255; 4]));
    texels
}

/// The size to rasterise at, and how much to stretch the result.
fn rung(pixels: f32) -> (u16, f32) {
    if pixels <= EXACT_UP_TO {
        return (pixels.round().max(1.0) as u16, 1.0);
    }
    let largest = LARGE_SIZES[LARGE_SIZES.len() - 1];
    let size = LARGE_SIZES.into_iter().find(|&size| f32::from(size) >= pixels).unwrap_or(largest);
    (size, pixels / f32::from(size))
}

#[cfg(test)]
mod tests {
    use super::{EXACT_UP_TO, Glyphs, LARGE_SIZES, rung};
    use crate::content::typeface::{capital, has_glyph};
    use std::collections::BTreeSet;

    #[test]
    fn any_zoom_uses_a_bounded_set_of_sizes() {
        let sizes: BTreeSet<u16> = (0..20_000).map(|step| rung(step as f32 / 10.0).0).collect();
        assert_eq!(sizes.len(), EXACT_UP_TO as usize + LARGE_SIZES.len());
    }

    #[test]
    fn the_typeface_has_latin_greek_cyrillic_and_our_punctuation() {
        let font = Glyphs::new().font;
        assert_eq!(font.name(), Some("Libertinus Serif Semibold"));
        assert!("AéΩж×·…–∞".chars().all(|character| font.has_glyph(character)));
    }

    #[test]
    fn the_loader_knows_just_what_the_typeface_has_and_a_capital_never_loses_a_letter() {
        let font = Glyphs::new().font;
        for character in char::MIN..=char::MAX {
            assert_eq!(has_glyph(character), font.has_glyph(character), "{character:?}");
            assert!(!has_glyph(character) || has_glyph(capital(character)), "{character:?}");
        }
    }
}
