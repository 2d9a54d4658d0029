//! Unpacks the cells of a tile layer, in each of Tiled's encodings.

use super::model::{Cells, Layer};
use crate::content::diagnostics::quote;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use std::borrow::Cow;
use std::io::Read;

/// The top four bits say how the tile is flipped, and may be set on an empty cell.
pub fn holds_tile(cell: u32) -> bool {
    cell & 0x0fff_ffff != 0
}

/// Whether each of exactly `count` cells holds a tile.
pub fn unpack<'a>(cells: &'a Cells, layer: &Layer, count: usize) -> Result<Cow<'a, [bool]>, String> {
    let cells: Cow<[bool]> = match (cells, layer.encoding.as_str()) {
        (Cells::Listed(cells), _) => cells.into(),
        (Cells::Packed(text), "csv") => csv(text, count)?.into(),
        (Cells::Packed(text), "base64") => base64(text, &layer.compression, count)?.into(),
        (Cells::Packed(_), other) => return Err(format!("its encoding, {}, is not csv or base64", quote(other))),
    };
    match cells.len() {
        found if found < count => Err(format!("it has {found} cells, where its size calls for {count}")),
        found if found > count => Err(format!("it has more than the {count} cells that its size calls for")),
        _ => Ok(cells),
    }
}

fn csv(text: &str, count: usize) -> Result<Vec<bool>, String> {
    let cell =
        |cell: &str| cell.trim().parse().map(holds_tile).map_err(|_| format!("{} is not a tile", quote(cell.trim())));
    text.trim_end().trim_end_matches(',').split(',').take(count + 1).map(cell).collect()
}

fn base64(text: &str, compression: &str, count: usize) -> Result<Vec<bool>, String> {
    let letters: Vec<_> = text.bytes().filter(|letter| !letter.is_ascii_whitespace()).collect();
    let packed = STANDARD.decode(letters).map_err(|cause| format!("its base64 is damaged: {cause}"))?;
    let damaged = |cause: &dyn ToString| format!("its {compression} data is damaged: {}", cause.to_string());
    let stream: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zstd" => Box::new(StreamingDecoder::new(&packed[..]).map_err(|cause| damaged(&cause))?),
        other => return Err(format!("its compression, {}, is not zlib, gzip or zstd", quote(other))),
    };
    // One cell too many is enough to refuse it, however much more is packed in there.
    let mut bytes = Vec::new();
    stream.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(|cause| damaged(&cause))?;
    let (cells, []) = bytes.as_chunks() else { return Err("it ends in the middle of a cell".into()) };
    Ok(cells.iter().map(|&cell| holds_tile(u32::from_le_bytes(cell))).collect())
}
