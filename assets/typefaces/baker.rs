//! Cuts a font down to what fontdue and egui read. Neither hints nor shapes text, so every glyph draws as before.

use crate::{Fallible, cff};
use std::collections::BTreeMap;
use ttf_parser::{Face, GlyphId, Tag};

/// The metrics, the map of characters, and the names, which hold the copyright.
const KEPT: [&[u8; 4]; 7] = [b"OS/2", b"cmap", b"head", b"hhea", b"hmtx", b"maxp", b"name"];

pub fn slim(font: &[u8]) -> Fallible<Vec<u8>> {
    let face = Face::parse(font, 0)?;
    let mut tables = BTreeMap::new();
    for tag in KEPT {
        tables.insert(tag, table(&face, tag)?.to_vec());
    }
    if face.tables().cff.is_some() {
        tables.insert(b"CFF ", cff::plain(&face, &glyphs(&face).into_values().collect()));
    } else {
        let (glyf, loca) = without_instructions(&face)?;
        tables.extend([(b"glyf", glyf), (b"loca", loca)]);
    }
    let slim = join(&font[..4], &tables);
    let after = Face::parse(&slim, 0)?;
    match glyphs(&face).into_iter().find(|&(_, id)| cff::outline(&face, id) != cff::outline(&after, id)) {
        Some((character, _)) => Err(format!("slimming a font changed {character:?}").into()),
        None => Ok(slim),
    }
}

/// The characters that the font has, as an array of ranges in Rust.
pub fn characters(font: &[u8]) -> Fallible<String> {
    let characters = Vec::from_iter(glyphs(&Face::parse(font, 0)?).into_keys());
    let runs = characters.chunk_by(|&a, &b| u32::from(a) + 1 == u32::from(b));
    let runs = runs.map(|run| format!("'{}'..='{}',", run[0].escape_unicode(), run[run.len() - 1].escape_unicode()));
    Ok(format!("[{}]", runs.collect::<String>()))
}

fn glyphs(face: &Face) -> BTreeMap<char, GlyphId> {
    let mut codes = Vec::new();
    for map in face.tables().cmap.iter().flat_map(|cmap| cmap.subtables) {
        map.codepoints(|code| codes.extend(char::from_u32(code)));
    }
    codes.into_iter().filter_map(|code| Some((code, face.glyph_index(code).filter(|id| id.0 != 0)?))).collect()
}

fn table<'a>(face: &Face<'a>, tag: &[u8; 4]) -> Fallible<&'a [u8]> {
    Ok(face.raw_face().table(Tag::from_bytes(tag)).ok_or_else(|| format!("a font has no {}", tag.escape_ascii()))?)
}

/// TrueType's outlines, and the 32-bit offset of each.
fn without_instructions(face: &Face) -> Fallible<(Vec<u8>, Vec<u8>)> {
    /// The count of contours, and the bounding box.
    const HEAD: usize = 10;
    let old = table(face, b"glyf")?;
    let offsets = table(face, b"loca")?.as_chunks().0.iter().map(|&offset| u32::from_be_bytes(offset) as usize);
    let (mut glyf, mut loca) = (Vec::new(), vec![0; 4]);
    for (start, end) in offsets.clone().zip(offsets.skip(1)) {
        let glyph = &old[start..end];
        let word = |at: usize| usize::from(u16::from_be_bytes([glyph[at], glyph[at + 1]]));
        // A negative count marks a glyph that is made of others.
        if glyph.first().is_some_and(|&high| high < 0x80) {
            let length_at = HEAD + 2 * word(0);
            glyf.extend([&glyph[..length_at], &[0, 0], &glyph[length_at + 2 + word(length_at)..]].concat());
        } else {
            glyf.extend(glyph);
        }
        loca.extend((glyf.len() as u32).to_be_bytes());
    }
    Ok((glyf, loca))
}

/// A font file of these tables. Its checksums and aids to searching are left at zero, since no reader of ours looks.
fn join(version: &[u8], tables: &BTreeMap<&[u8; 4], Vec<u8>>) -> Vec<u8> {
    let mut directory = [version, &(tables.len() as u16).to_be_bytes(), &[0; 6]].concat();
    let (start, mut data) = (directory.len() + 16 * tables.len(), Vec::<u8>::new());
    for (&&tag, table) in tables {
        let [offset, length] = [start + data.len(), table.len()].map(|bytes| (bytes as u32).to_be_bytes());
        directory.extend([tag, [0; 4], offset, length].as_flattened());
        data.extend(table);
    }
    [directory, data].concat()
}
