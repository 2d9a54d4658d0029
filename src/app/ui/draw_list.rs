//! What the interface drew in a frame, as plain data. Only `painter.rs` needs a window to show it.

use super::theme::Color;
use crate::content::Look;
use macroquad::math::Rect;
use macroquad::models::Vertex;
use macroquad::texture::{Image, Texture2D};
use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

#[derive(Default)]
pub struct DrawList {
    /// From back to front.
    pub commands: Vec<DrawCommand>,
    pub vertices: Vec<Vertex>,
    /// Each counts from the first vertex of its own mesh.
    pub indices: Vec<u16>,
}

/// Boxes are in logical pixels.
pub enum DrawCommand {
    /// Textured with the glyph atlas.
    Mesh {
        vertices: Range<usize>,
        indices: Range<usize>,
    },
    Icon(&'static str, Rect, Color),
    Look(Look, Rect, Color),
    Bitmap(Rc<Bitmap>, Rect, Color),
}

pub struct Bitmap {
    pub image: Image,
    /// Uploaded when it is first painted.
    pub texture: OnceCell<Texture2D>,
}

impl DrawList {
    pub fn push_mesh(&mut self, vertices: &mut Vec<Vertex>, indices: &mut Vec<u16>) {
        let (first_vertex, first_index) = (self.vertices.len(), self.indices.len());
        self.vertices.append(vertices);
        self.indices.append(indices);
        let (vertices, indices) = (first_vertex..self.vertices.len(), first_index..self.indices.len());
        self.commands.push(DrawCommand::Mesh { vertices, indices });
    }

    pub fn clear(&mut self) {
        self.commands.clear();
        self.vertices.clear();
        self.indices.clear();
    }
}
