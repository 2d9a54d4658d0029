//! The parts of a Tiled map that we read, under the names of its JSON format.

use glam::{DVec2, dvec2};
use serde::Deserialize;
use serde::de::IgnoredAny;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TiledMap {
    pub orientation: String,
    pub width: f64,
    pub height: f64,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub infinite: bool,
    pub layers: Vec<Layer>,
    pub properties: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Layer {
    #[serde(rename = "type")]
    pub kind: String,
    pub name: String,
    pub offsetx: f64,
    pub offsety: f64,
    pub encoding: String,
    pub compression: String,
    /// The cells of a finite map. An infinite one has `chunks`.
    pub data: Cells,
    pub width: f64,
    pub height: f64,
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    /// Those inside a group.
    pub layers: Vec<Layer>,
    pub properties: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Chunk {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    pub data: Cells,
}

pub enum Cells {
    /// Whether each holds a tile.
    Listed(Vec<bool>),
    /// In the layer's encoding; unpacked only for the layers that are walls.
    Packed(String),
}

impl Default for Cells {
    fn default() -> Self {
        Self::Listed(Vec::new())
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Object {
    pub name: String,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    /// `None` where it is not given, since 0 overrides a template's.
    pub rotation: Option<f64>,
    pub point: bool,
    pub polyline: Option<Vec<Pixel>>,
    pub ellipse: bool,
    pub polygon: Option<IgnoredAny>,
    pub text: Option<IgnoredAny>,
    pub gid: Option<IgnoredAny>,
    /// The path of the template that it has yet to take its defaults from.
    pub template: Option<String>,
    pub properties: Option<IgnoredAny>,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Pixel {
    pub x: f64,
    pub y: f64,
}

/// A layer that is not a group, with what it takes from the groups round it.
pub struct Leaf<'a> {
    pub layer: &'a Layer,
    /// In pixels.
    pub offset: DVec2,
    pub is_chosen: bool,
}

impl TiledMap {
    /// A leaf is chosen if it, or a group round it, has one of the names.
    pub fn leaves(&self, chosen: &[String]) -> Vec<Leaf<'_>> {
        let mut leaves = Vec::new();
        let mut waiting: Vec<_> = self.layers.iter().rev().map(|layer| (layer, DVec2::ZERO, false)).collect();
        while let Some((layer, outer_offset, is_in_chosen)) = waiting.pop() {
            let offset = outer_offset + dvec2(layer.offsetx, layer.offsety);
            let is_chosen = is_in_chosen || chosen.contains(&layer.name);
            if layer.kind == "group" {
                waiting.extend(layer.layers.iter().rev().map(|inner| (inner, offset, is_chosen)));
            } else {
                leaves.push(Leaf { layer, offset, is_chosen });
            }
        }
        leaves
    }
}
