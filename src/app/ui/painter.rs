//! Sends a canvas's draw list to the GPU. It is the only part of the interface that needs a window.

use super::Canvas;
use super::draw_list::DrawCommand;
use super::glyphs::{ATLAS_SIDE, blank_atlas};
use crate::view::View;
use macroquad::models::{Mesh, draw_mesh};
use macroquad::texture::{DrawTextureParams, Texture2D, draw_texture_ex};

pub struct Painter {
    glyph_atlas: Texture2D,
    mesh: Mesh,
}

impl Painter {
    /// Needs the window to be open.
    pub fn new() -> Self {
        let glyph_atlas = Texture2D::from_rgba8(ATLAS_SIDE as u16, ATLAS_SIDE as u16, blank_atlas().as_flattened());
        let mesh = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: Some(glyph_atlas.clone()) };
        Self { glyph_atlas, mesh }
    }

    /// Paints what has been drawn since the last call. The view holds the pictures.
    pub fn paint(&mut self, canvas: &mut Canvas, view: &View) {
        for (corner, image) in canvas.glyphs.uploads.drain(..) {
            let (width, height) = (image.width.into(), image.height.into());
            self.glyph_atlas.update_part(&image, corner.x as i32, corner.y as i32, width, height);
        }
        let list = &mut canvas.draw_list;
        for command in &list.commands {
            match command {
                // macroquad joins meshes that share a texture into one draw call.
                DrawCommand::Mesh { vertices, indices } => {
                    list.vertices[vertices.clone()].clone_into(&mut self.mesh.vertices);
                    list.indices[indices.clone()].clone_into(&mut self.mesh.indices);
                    draw_mesh(&self.mesh);
                }
                DrawCommand::Icon(name, rect, tint) => view.draw_icon(name, *rect, *tint),
                DrawCommand::Look(look, rect, tint) => view.draw_look(look, *rect, *tint),
                DrawCommand::Bitmap(bitmap, rect, tint) => {
                    let texture = bitmap.texture.get_or_init(|| Texture2D::from_image(&bitmap.image));
                    let params = DrawTextureParams { dest_size: Some(rect.size()), ..DrawTextureParams::default() };
                    draw_texture_ex(texture, rect.x, rect.y, *tint, params);
                }
            }
        }
        list.clear();
    }
}
