//! Packs pictures into one texture, and writes it out with the table that finds them again.

use crate::{Fallible, sheets::Picture};
use std::{cmp::Reverse, collections::BTreeMap};

/// Powers of two, so that WebGL 1 can mipmap it.
const WIDTH: u32 = 2048;
const HEIGHT: u32 = 4096;
/// The rows that must be left for a pack's pictures.
const PACK_ROWS: u32 = 1024;
/// Room on each side of a picture, so that the first mip levels do not mix neighbours.
const PADDING: u32 = 4;

const TABLE_HEAD: &str = r#"/// The atlas: rows of RGBA with premultiplied alpha, compressed.
pub static ATLAS_LZMA: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/atlas.lzma"));
pub const PIXELS_PER_TILE: f32 = 96.0;

pub struct Sprite {
    pub name: &'static str,
    /// Left, top, width and height in the atlas, in pixels.
    pub rect: [u16; 4],
    /// The point that stands on the thing's position, in pixels from the top left of `rect`.
    pub pivot: [f32; 2],
    /// Where the next part attaches (hand, muzzle, tower head or lamp), in pixels from the pivot.
    pub mount: [f32; 2],
    /// The body radius that it is drawn for, in tiles, or 0.
    pub radius: f32,
}
"#;

pub struct Atlas {
    /// Each picture with its top left corner.
    placed: Vec<(Picture, [u32; 2])>,
    names: BTreeMap<String, usize>,
    rows: u32,
}

impl Atlas {
    /// Fills shelves from left to right, tallest picture first.
    pub fn pack(mut pictures: Vec<Picture>) -> Fallible<Self> {
        pictures.sort_by_cached_key(|picture| (Reverse(picture.pixels.height()), picture.name.clone()));
        let mut placed = Vec::new();
        // The top of each shelf, and how far along it is full.
        let mut shelves: Vec<[u32; 2]> = Vec::new();
        let mut bottom = 0;
        for picture in pictures {
            let width = picture.pixels.width() + 2 * PADDING;
            let shelf = shelves.iter().position(|[_, full]| full + width <= WIDTH).unwrap_or(shelves.len());
            if shelf == shelves.len() {
                shelves.push([bottom, 0]);
                bottom += picture.pixels.height() + 2 * PADDING;
            }
            if bottom > HEIGHT - PACK_ROWS || width > WIDTH {
                return Err(format!("the atlas has no room for {}", picture.name).into());
            }
            let [top, full] = &mut shelves[shelf];
            placed.push((picture, [*full + PADDING, *top + PADDING]));
            *full += width;
        }
        Ok(Self { names: names(&placed)?, placed, rows: bottom })
    }

    pub fn rgba(&self) -> Vec<u8> {
        let mut rgba = vec![0; (WIDTH * self.rows * 4) as usize];
        for (picture, corner) in &self.placed {
            paste(picture, *corner, &mut rgba);
        }
        rgba
    }

    pub fn table(&self) -> String {
        let rows = self.names.iter().map(|(name, &index)| {
            let (Picture { pixels, pivot, mount, radius, .. }, [x, y]) = &self.placed[index];
            let rect = [*x, *y, pixels.width(), pixels.height()];
            format!(
                "    Sprite {{ name: {name:?}, rect: {rect:?}, pivot: {pivot:?}, mount: {mount:?}, \
                 radius: {radius:?} }},\n"
            )
        });
        format!(
            "{TABLE_HEAD}\npub const ATLAS_SIZE: [u16; 2] = [{WIDTH}, {HEIGHT}];\n\
             /// How many rows are baked. The rest are for a pack's pictures.\npub const BAKED_ROWS: u16 = {};\n\n\
             /// Sorted by name.\npub static SPRITES: &[Sprite] = &[\n{}];\n",
            self.rows,
            rows.collect::<String>()
        )
    }

    /// One a line, for the level loader.
    pub fn names(&self) -> String {
        self.names.keys().map(|name| format!("{name}\n")).collect()
    }
}

/// Where each name's picture is in `placed`. A branch gets the names of a whole tower, which cost no pixels.
fn names(placed: &[(Picture, [u32; 2])]) -> Fallible<BTreeMap<String, usize>> {
    let mut names = BTreeMap::new();
    for (index, (picture, _)) in placed.iter().enumerate() {
        if names.insert(picture.name.clone(), index).is_some() {
            return Err(format!("two sprites are named {}", picture.name).into());
        }
    }
    for (head, (Picture { name, family, .. }, _)) in placed.iter().enumerate() {
        let Some(family) = family else { continue };
        let branch = name.strip_suffix("_head").ok_or_else(|| format!("{name} has a data-family, but is no head"))?;
        let base =
            *names.get(&format!("{family}_base.tier3")).ok_or_else(|| format!("{name}: no tower is {family}"))?;
        for tier in 1..=3 {
            names.extend([(format!("{branch}_base.tier{tier}"), base), (format!("{name}.tier{tier}"), head)]);
        }
    }
    Ok(names)
}

/// For the artist to look at.
pub fn png(rgba: &[u8]) -> Fallible<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, WIDTH, rgba.len() as u32 / 4 / WIDTH);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fastest);
    encoder.write_header()?.write_image_data(rgba)?;
    Ok(file)
}

/// A clipped picture's edge pixels are repeated across its padding, so that tiles meet with no seam.
fn paste(picture: &Picture, [left, top]: [u32; 2], rgba: &mut [u8]) {
    let (width, height) = (picture.pixels.width(), picture.pixels.height());
    let bleed = if picture.clipped { PADDING } else { 0 };
    for y in top - bleed..top + height + bleed {
        let row_start = (y.clamp(top, top + height - 1) - top) * width * 4;
        let row = &coarsen_edges(&picture.pixels.data()[row_start as usize..][..width as usize * 4])[..];
        let (first, last) = (&row[..4], &row[row.len() - 4..]);
        let padded = [&first.repeat(bleed as usize), row, &last.repeat(bleed as usize)].concat();
        rgba[((y * WIDTH + left - bleed) * 4) as usize..][..padded.len()].copy_from_slice(&padded);
    }
}

/// Rounds the blended pixels on hard edges to 16 levels a channel. They are most of the file, and no eye can tell.
/// Flat colours and gradients stay exact.
fn coarsen_edges(row: &[u8]) -> Vec<u8> {
    const HARD_EDGE: u8 = 8;
    let mut coarse = row.to_vec();
    for at in (4..row.len() - 4).step_by(4) {
        let (before, pixel, after) = (&row[at - 4..at], &row[at..at + 4], &row[at + 4..at + 8]);
        let far_from = |other: &[u8]| pixel.iter().zip(other).any(|(a, b)| a.abs_diff(*b) > HARD_EDGE);
        if pixel != before && pixel != after && (far_from(before) || far_from(after)) {
            for channel in &mut coarse[at..at + 4] {
                *channel = channel.saturating_add(8) / 17 * 17;
            }
        }
    }
    coarse
}
