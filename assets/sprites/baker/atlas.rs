//! Packs pictures into one texture, and writes it out with the table that finds them again.

use crate::{Fallible, indexed::paint, palette::Palette, sheets::Picture};
use std::{cmp::Reverse, collections::BTreeMap};

/// Powers of two, so that WebGL 1 can mipmap it.
const WIDTH: u32 = 2048;
const HEIGHT: u32 = 4096;
/// The rows that must be left for a pack's pictures.
const PACK_ROWS: u32 = 1024;
/// Room on each side of a picture, so that the first mip levels do not mix neighbours.
const PADDING: u32 = 4;

const TABLE_HEAD: &str = r#"/// The pictures as `indexed::paint` reads them, compressed.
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
    /// Sorted by name.
    pictures: Vec<Picture>,
    /// The top left of each.
    corners: Vec<[u32; 2]>,
    names: BTreeMap<String, usize>,
    rows: u32,
}

impl Atlas {
    /// Fills shelves from left to right, tallest picture first.
    pub fn pack(mut pictures: Vec<Picture>) -> Fallible<Self> {
        pictures.sort_by(|a, b| a.name.cmp(&b.name));
        let mut by_height: Vec<_> = pictures.iter().enumerate().collect();
        by_height.sort_by_key(|(_, picture)| Reverse(picture.pixels.height()));
        let mut corners = vec![[0; 2]; pictures.len()];
        // The top of each shelf, and how far along it is full.
        let mut shelves: Vec<[u32; 2]> = Vec::new();
        let mut bottom = 0;
        for (index, picture) in by_height {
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
            corners[index] = [*full + PADDING, *top + PADDING];
            *full += width;
        }
        Ok(Self { names: names(&pictures)?, pictures, corners, rows: bottom })
    }

    /// As `indexed::paint` reads it. The frames of a walk share a palette and follow each other, so that what stays
    /// still in them is packed once.
    pub fn stored(&self) -> Vec<u8> {
        let (mut stored, mut corners) = (Vec::new(), self.corners.iter());
        for set in self.pictures.chunk_by(|a, b| unnumbered(&a.name) == unnumbered(&b.name)) {
            let palette = Palette::of(set);
            for (picture, corner) in set.iter().zip(&mut corners) {
                store(picture, *corner, &palette, &mut stored);
            }
        }
        stored
    }

    /// What the game makes of `stored`, for the artist to look at.
    pub fn png(&self, stored: &[u8]) -> Fallible<Vec<u8>> {
        let (mut rgba, mut file) = (vec![0; (WIDTH * self.rows * 4) as usize], Vec::new());
        paint(stored, WIDTH as usize, &mut rgba);
        let mut encoder = png::Encoder::new(&mut file, WIDTH, self.rows);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fastest);
        encoder.write_header()?.write_image_data(&rgba)?;
        Ok(file)
    }

    pub fn table(&self) -> String {
        let rows = self.names.iter().map(|(name, &index)| {
            let (Picture { pixels, pivot, mount, radius, .. }, [x, y]) = (&self.pictures[index], self.corners[index]);
            let rect = [x, y, pixels.width(), pixels.height()];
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

/// Where each name's picture is in `pictures`. A branch gets the names of a whole tower, which cost no pixels.
fn names(pictures: &[Picture]) -> Fallible<BTreeMap<String, usize>> {
    let mut names = BTreeMap::new();
    for (index, picture) in pictures.iter().enumerate() {
        if names.insert(picture.name.clone(), index).is_some() {
            return Err(format!("two sprites are named {}", picture.name).into());
        }
    }
    for (head, Picture { name, family, .. }) in pictures.iter().enumerate() {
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

fn unnumbered(name: &str) -> &str {
    name.trim_end_matches(char::is_numeric)
}

/// A clipped picture's edge pixels are repeated across its padding, so that tiles meet with no seam.
fn store(picture: &Picture, [left, top]: [u32; 2], palette: &Palette, stored: &mut Vec<u8>) {
    let (width, height) = (picture.pixels.width(), picture.pixels.height());
    let bleed = if picture.clipped { PADDING } else { 0 };
    let head = [left - bleed, top - bleed, width + 2 * bleed, height + 2 * bleed, palette.colours.len() as u32];
    stored.extend(head.into_iter().flat_map(|number| (number as u16).to_le_bytes()));
    stored.extend(palette.colours.as_flattened());
    let indices = palette.indices(picture);
    for y in 0..height + 2 * bleed {
        let row = &indices[(y.saturating_sub(bleed).min(height - 1) * width) as usize..][..width as usize];
        stored.extend([&row[..1].repeat(bleed as usize), row, &row[row.len() - 1..].repeat(bleed as usize)].concat());
    }
}
