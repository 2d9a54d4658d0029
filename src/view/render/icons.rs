//! Pictures from the atlas for menus and the HUD, drawn on screen in macroquad's own order.

use super::atlas::Picture;
use super::gpu::premultiplied;
use super::wardrobe::Outfit;
use glam::Vec2;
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
pub struct Icons {
    pub atlas: Texture2D,
    material: Material,
}

impl Icons {
    pub fn new(atlas: Texture2D) -> Self {
        let fragment = concat!("#version 100\n#define atlas Texture\n", include_str!("gpu/sprite.frag"));
        let pipeline_params = PipelineParams { color_blend: Some(premultiplied()), ..Default::default() };
        let params = MaterialParams { pipeline_params, ..Default::default() };
        let material = load_material(ShaderSource::Glsl { vertex: VERTEX, fragment }, params)
            .unwrap_or_else(|error| panic!("the graphics driver refused the icon shader: {error}"));
        Self { atlas, material }
    }

    pub fn draw(&self, outfit: &Outfit, within: Rect, colour: Color) {
        gl_use_material(&self.material);
        for (place, source) in lay_out(outfit, within) {
            let params =
                DrawTextureParams { source: Some(source), dest_size: Some(place.size()), ..Default::default() };
            draw_texture_ex(&self.atlas, place.x, place.y, colour, params);
        }
        gl_use_default_material();
    }
}

/// Where each picture goes and where it is in the atlas, as large as fits in the middle of `within`.
pub fn lay_out(outfit: &Outfit, within: Rect) -> Vec<(Rect, Rect)> {
    // Each picture, with its top left corner from the outfit's pivot.
    let parts: &[(&Picture, Vec2)] = match outfit {
        Outfit::Walker(poses) => &[(&poses[0], -poses[0].pivot)],
        Outfit::Still(picture) => &[(picture, -picture.pivot)],
        Outfit::Tower { base, head } => &[(base, -base.pivot), (head, base.mount - head.pivot)],
    };
    let low = parts.iter().fold(Vec2::INFINITY, |low, (_, corner)| low.min(*corner));
    let high = parts.iter().fold(Vec2::NEG_INFINITY, |high, (picture, corner)| high.max(*corner + picture.size));
    let scale = (Vec2::new(within.w, within.h) / (high - low)).min_element();
    let place = |(picture, corner): &(&Picture, Vec2)| {
        let at = Vec2::from(within.center().to_array()) + (*corner - low.midpoint(high)) * scale;
        let ([left, top, width, height], size) = (picture.rect.map(f32::from), picture.size * scale);
        (Rect::new(at.x, at.y, size.x, size.y), Rect::new(left, top, width, height))
    };
    parts.iter().map(place).collect()
}
