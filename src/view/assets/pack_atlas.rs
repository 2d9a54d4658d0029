//! Lays a pack's pictures out on a page under the baked atlas, so that one texture, and one draw call, still holds all.

use super::atlas::{ATLAS_SIZE, BAKED_ROWS};
use crate::content::Picture as Drawing;
use etagere::{AtlasAllocator, size2};
use glam::{UVec2, uvec2};
use std::collections::BTreeMap;

/// The width and height of what the baked pictures leave free.
const PAGE: [u16; 2] = [ATLAS_SIZE[0], ATLAS_SIZE[1] - BAKED_ROWS];
/// The longest side that a picture keeps, in pixels. Each is tried in turn, until the page holds every picture.
const LONGEST_SIDES: [u32; 9] = [384, 256, 192, 128, 96, 64, 48, 32, 16];
/// Keeps a picture's neighbours out of its smaller mip levels.
const PADDING: u32 = 8;
/// Fainter pixels are a glow or a smear, which nothing stands on.
const VISIBLE: u8 = 96;

#[derive(Clone, Copy, Debug)]
pub struct Placed {
    /// Left, top, width and height in the whole texture.
    pub rect: [u16; 4],
    /// How far down its lowest visible row ends, as a share of its height.
    pub foot: f32,
}

/// Where each picture went, and the page, as rows of premultiplied RGBA.
pub fn lay_out(drawings: &BTreeMap<String, Drawing>) -> (BTreeMap<String, Placed>, Vec<u8>) {
    let [width, height] = PAGE.map(usize::from);
    let (mut placed, mut page) = (BTreeMap::new(), vec![[0; 4]; width * height]);
    let places = LONGEST_SIDES.into_iter().find_map(|longest| allocate(drawings, longest));
    for (name, corner, size) in places.expect("as many pictures as a pack may have fit at the smallest size") {
        let pixels = resized(&drawings[name], size);
        // A picture with no clear pixel is a tile, which must meet the next with no seam.
        let bleed = if pixels.iter().all(|pixel| pixel[3] == 255) { PADDING / 2 } else { 0 };
        for (x, y) in (0..size.y + 2 * bleed).flat_map(|y| (0..size.x + 2 * bleed).map(move |x| (x, y))) {
            let from = uvec2(x, y).saturating_sub(UVec2::splat(bleed)).min(size - 1);
            let to = corner + uvec2(x, y) - bleed;
            page[to.y as usize * width + to.x as usize] = pixels[(from.y * size.x + from.x) as usize];
        }
        let lowest = pixels.iter().rposition(|pixel| pixel[3] >= VISIBLE).unwrap_or(pixels.len() - 1);
        let rect = [corner.x, corner.y + u32::from(BAKED_ROWS), size.x, size.y].map(|pixels| pixels as u16);
        placed.insert(name.to_owned(), Placed { rect, foot: (lowest as u32 / size.x + 1) as f32 / size.y as f32 });
    }
    (placed, page.into_flattened())
}

/// Each picture's name, corner and size, if all fit.
fn allocate(drawings: &BTreeMap<String, Drawing>, longest: u32) -> Option<Vec<(&str, UVec2, UVec2)>> {
    let mut sizes: Vec<_> = drawings.iter().map(|(name, drawing)| (&**name, stored_size(drawing, longest))).collect();
    sizes.sort_by_key(|(_, size)| std::cmp::Reverse(size.y));
    let mut page = AtlasAllocator::new(size2(PAGE[0].into(), PAGE[1].into()));
    let place = |(name, size): (_, UVec2)| {
        let padded = (size + 2 * PADDING).as_ivec2();
        let corner = page.allocate(size2(padded.x, padded.y))?.rectangle.min;
        Some((name, uvec2(corner.x as u32, corner.y as u32) + PADDING, size))
    };
    sizes.into_iter().map(place).collect()
}

/// A small picture grows by a whole factor, so that the GPU's smoothing blurs only the edges of its pixels.
fn stored_size(drawing: &Drawing, longest: u32) -> UVec2 {
    let size = uvec2(drawing.width, drawing.height);
    match size.max_element() {
        longer if longer > longest => (size * longest / longer).max(UVec2::ONE),
        longer => size * (longest / 2 / longer).max(1),
    }
}

/// Each new pixel is the mean of those under it, which for a larger picture is just one.
fn resized(drawing: &Drawing, size: UVec2) -> Vec<[u8; 4]> {
    let (drawn, pixels) = (uvec2(drawing.width, drawing.height), drawing.rgba.as_chunks::<4>().0);
    let mean = |at: UVec2| {
        let from = at * drawn / size;
        let to = ((at + 1) * drawn / size).max(from + 1);
        let mut sum = [0_u64; 4];
        for row in (from.y..to.y).map(|y| &pixels[(y * drawn.x) as usize..]) {
            for &[red, green, blue, alpha] in &row[from.x as usize..to.x as usize] {
                for (sum, channel) in sum.iter_mut().zip([red, green, blue, 255]) {
                    *sum += u64::from(channel) * u64::from(alpha);
                }
            }
        }
        sum.map(|sum| (sum / (255 * u64::from((to - from).element_product()))) as u8)
    };
    (0..size.y).flat_map(|y| (0..size.x).map(move |x| uvec2(x, y))).map(mean).collect()
}

#[cfg(test)]
mod tests {
    use super::{BAKED_ROWS, Drawing, PAGE, Placed, lay_out};
    use std::collections::{BTreeMap, BTreeSet};

    fn chequered(side: u32, squares: [[u8; 4]; 2]) -> Drawing {
        let rgba = (0..side * side).flat_map(|at| squares[((at / side + at % side) % 2) as usize]).collect();
        Drawing { width: side, height: side, rgba }
    }

    fn colours(page: &[u8], placed: Placed) -> BTreeSet<[u8; 4]> {
        let [left, top, width, height] = placed.rect.map(usize::from);
        let rows = page.as_chunks().0.chunks(PAGE[0].into()).skip(top - usize::from(BAKED_ROWS)).take(height);
        rows.flat_map(|row| &row[left..left + width]).copied().collect()
    }

    #[test]
    fn pixel_art_keeps_its_colours_and_fine_detail_is_averaged_without_the_colour_of_clear_pixels() {
        let squares = [[200, 0, 0, 255], [0, 255, 0, 0]];
        let drawings = [("small", 16), ("large", 768)].map(|(name, side)| (name.into(), chequered(side, squares)));
        let (placed, page) = lay_out(&drawings.into());
        assert_eq!((placed["small"].rect[2], placed["large"].rect[2]), (192, 384));
        assert_eq!(colours(&page, placed["small"]), [[200, 0, 0, 255], [0; 4]].into());
        assert_eq!(colours(&page, placed["large"]), [[100, 0, 0, 127]].into());
    }

    #[test]
    fn as_many_pictures_as_a_pack_may_have_fit_and_none_lies_on_another() {
        let colour = |number: usize| [number as u8, (number >> 8) as u8, 9, 255];
        let drawing = |number| (format!("{number}"), chequered(20 + number as u32 % 50, [colour(number); 2]));
        let (placed, page) = lay_out(&(0..1000).map(drawing).collect::<BTreeMap<_, _>>());
        assert!((0..1000).all(|number| colours(&page, placed[&format!("{number}")]) == [colour(number)].into()));
    }
}
