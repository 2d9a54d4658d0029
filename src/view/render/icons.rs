//! Pictures from the atlas for menus and the HUD, drawn on screen in macroquad's own order.

use super::pipelines::premultiplied;
use macroquad::color::Color;
use macroquad::material::{Material, MaterialParams, gl_use_default_material, gl_use_material, load_material};
use macroquad::math::Rect;
use macroquad::miniquad::{PipelineParams, ShaderSource};
use macroquad::texture::{DrawTextureParams, Texture2D, draw_texture_ex};

const VERTEX: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
uniform mat4 Model;
uniform mat4 Projection;
varying vec2 uv;
varying vec4 tint;
void main() {
    gl_Position = Projection * Model * vec4(position, 1.0);
    tint = vec4(color0.rgb * color0.a / 255.0, color0.a) / 255.0;
    uv = texcoord;
}";

/// macroquad's own material would darken the edges of premultiplied pictures.
pub struct IconPainter {
    pub atlas: Texture2D,
    material: Material,
}

impl IconPainter {
    pub fn new(atlas: Texture2D) -> Self {
        let fragment = concat!("#version 100\n#define atlas Texture\n", include_str!("sprite.frag"));
        let pipeline_params = PipelineParams { color_blend: Some(premultiplied()), ..Default::default() };
        let params = MaterialParams { pipeline_params, ..Default::default() };
        let material = load_material(ShaderSource::Glsl { vertex: VERTEX, fragment }, params)
            .unwrap_or_else(|error| panic!("the graphics driver refused the icon shader: {error}"));
        Self { atlas, material }
    }

    /// Each piece is its place on screen and its place in the atlas.
    pub fn draw(&self, pieces: &[(Rect, Rect)], colour: Color) {
        gl_use_material(&self.material);
        for &(place, source) in pieces {
            let params =
                DrawTextureParams { source: Some(source), dest_size: Some(place.size()), ..Default::default() };
            draw_texture_ex(&self.atlas, place.x, place.y, colour, params);
        }
        gl_use_default_material();
    }
}
