//! Reads Tiled's JSON format.

use super::cells::holds_tile;
use super::model::{Cells, Object, TiledMap};
use crate::content::diagnostics::Diagnostics;
use crate::content::limits::TILED_ITEMS;
use crate::content::source::Document;
use jsonc_parser::ParseOptions;
use serde::de::{DeserializeOwned, Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

pub fn read_map(file: &Document) -> Result<TiledMap, Diagnostics> {
    read(file, "map")
}

pub fn read_template(file: &Document) -> Result<Object, Diagnostics> {
    #[derive(Deserialize)]
    struct Template {
        object: Object,
    }
    read(file, "template").map(|Template { object }| object)
}

fn read<T: DeserializeOwned>(file: &Document, what: &str) -> Result<T, Diagnostics> {
    let error_at = |byte, message: String| Diagnostics::at(&file.name, &file.text, byte, message);
    // serde takes a list for an object too, so both are counted.
    if let Some((place, _)) = ['{', '['].into_iter().find_map(|opener| file.text.match_indices(opener).nth(TILED_ITEMS))
    {
        return Err(error_at(
            place,
            format!("the {what} has more than the limit of {TILED_ITEMS} layers, objects and points"),
        ));
    }
    let start = file.text.len() - file.text.trim_start().len();
    if !file.text[start..].starts_with(['{', '/']) {
        return Err(error_at(start, format!("this is not a Tiled {what}, in XML or in JSON")));
    }
    let syntax = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
    jsonc_parser::parse_to_serde_value(&file.text, &syntax).map_err(|error| {
        // serde speaks of Rust's types.
        let cause = error.kind().to_string().replace("expected f64", "expected a number").replace("unit value", "null");
        error_at(error.range().start, format!("this is not a Tiled {what}: {cause:.200}"))
    })
}

/// By hand, since an untagged enum would first copy every cell at 32 bytes each.
impl<'de> Deserialize<'de> for Cells {
    fn deserialize<D: Deserializer<'de>>(file: D) -> Result<Self, D::Error> {
        file.deserialize_any(CellsVisitor)
    }
}

struct CellsVisitor;

impl<'de> Visitor<'de> for CellsVisitor {
    type Value = Cells;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("a list of tiles, or base64 text")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Cells, E> {
        Ok(Cells::Packed(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Cells, A::Error> {
        let mut cells = Vec::new();
        while let Some(tile) = list.next_element::<f64>()? {
            if f64::from(tile as u32) != tile {
                return Err(A::Error::custom("this is not the number of a tile"));
            }
            cells.push(holds_tile(tile as u32));
        }
        Ok(Cells::Listed(cells))
    }
}
