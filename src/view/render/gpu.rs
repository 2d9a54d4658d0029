//! Uploads the layers and draws each with one instanced call, through miniquad.

use super::layers::Layers;
use super::pipelines::{NightLight, Shading, Uniforms};
use super::shadow_map::ShadowMap;
use super::sprite::Sprite;
use crate::view::camera::Camera;
use glam::{UVec2, Vec2, uvec2};
use macroquad::miniquad::{
    BufferId, BufferSource, BufferType, BufferUsage, FilterMode, MipmapFilterMode, PassAction, Pipeline, RenderPass,
    RenderingBackend, TextureId, TextureParams, TextureWrap, UniformsSource, window,
};
use macroquad::texture::Texture2D;

/// Light is soft, so a small map stretched over the window is enough, and hundreds of lamps cost little.
const LIGHT_MAP: UVec2 = uvec2(320, 200);
/// Near the colour of grass, so that a crack between two tiles would not show.
const BACKDROP: [f32; 3] = [0.06, 0.11, 0.13];

/// The window's size in physical pixels, and how many of them make a logical one.
pub fn window_size() -> (Vec2, f32) {
    (window::screen_size().into(), window::dpi_scale())
}

/// Runs `work` once macroquad has drawn what it had queued.
fn with_backend<T>(work: impl FnOnce(&mut dyn RenderingBackend) -> T) -> T {
    // SAFETY: macroquad runs on one thread, and no `work` calls back into it, so this is the only reference.
    let mut gl = unsafe { macroquad::window::get_internal_gl() };
    gl.flush();
    work(gl.quad_context)
}

/// One layer's sprites on the GPU.
struct Instances {
    buffer: BufferId,
    capacity: usize,
    len: usize,
}

impl Instances {
    fn with_capacity(gl: &mut dyn RenderingBackend, capacity: usize) -> Self {
        let source = BufferSource::empty::<Sprite>(capacity);
        Self { buffer: gl.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, source), capacity, len: 0 }
    }

    fn upload(&mut self, gl: &mut dyn RenderingBackend, sprites: &[Sprite]) {
        if sprites.len() > self.capacity {
            let outgrown = std::mem::replace(self, Self::with_capacity(gl, sprites.len().next_power_of_two()));
            gl.delete_buffer(outgrown.buffer);
        }
        self.len = sprites.len();
        if !sprites.is_empty() {
            gl.buffer_update(self.buffer, BufferSource::slice(sprites));
        }
    }
}

pub struct Gpu {
    pipelines: [Pipeline; Shading::ALL.len()],
    corners: BufferId,
    indices: BufferId,
    atlas: TextureId,
    /// The map at one pixel a tile.
    overview: TextureId,
    light_map: TextureId,
    light_pass: RenderPass,
    shadow_map: TextureId,
    layers: [Instances; Layers::COUNT],
}

impl Gpu {
    /// The atlas is rows of premultiplied RGBA.
    pub fn new([width, height]: [u16; 2], pixels: &[u8]) -> Self {
        with_backend(|gl| {
            let atlas = gl.new_texture_from_rgba8(width, height, pixels);
            gl.texture_generate_mipmaps(atlas);
            gl.texture_set_min_filter(atlas, FilterMode::Linear, MipmapFilterMode::Nearest);
            let overview = gl.new_texture_from_rgba8(1, 1, &[0; 4]);
            gl.texture_set_mag_filter(overview, FilterMode::Nearest);
            let light_map =
                gl.new_render_texture(TextureParams { width: LIGHT_MAP.x, height: LIGHT_MAP.y, ..Default::default() });
            let (rays, rows) = (ShadowMap::RAYS as u16, ShadowMap::ROWS as u16);
            let shadow_map = gl.new_texture_from_rgba8(rays, rows, ShadowMap::default().pixels());
            gl.texture_set_wrap(shadow_map, TextureWrap::Repeat, TextureWrap::Clamp);
            let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
            let indices: [u16; 6] = [0, 1, 2, 0, 2, 3];
            Self {
                pipelines: Shading::ALL.map(|shading| shading.pipeline(gl)),
                corners: gl.new_buffer(BufferType::VertexBuffer, BufferUsage::Immutable, BufferSource::slice(&corners)),
                indices: gl.new_buffer(BufferType::IndexBuffer, BufferUsage::Immutable, BufferSource::slice(&indices)),
                atlas,
                overview,
                light_map,
                light_pass: gl.new_render_pass(light_map, None),
                shadow_map,
                layers: std::array::from_fn(|_| Instances::with_capacity(gl, 1024)),
            }
        })
    }

    pub fn atlas(&self) -> Texture2D {
        Texture2D::from_miniquad_texture(self.atlas)
    }

    /// Replaces the atlas with one of the same width, and as many rows as there are.
    pub fn set_atlas(&mut self, pixels: &[u8]) {
        with_backend(|gl| {
            let (width, _) = gl.texture_size(self.atlas);
            gl.texture_resize(self.atlas, width, pixels.len() as u32 / 4 / width, Some(pixels));
            gl.texture_generate_mipmaps(self.atlas);
        });
    }

    pub fn set_overview(&mut self, side: u32, rgba: &[u8]) {
        with_backend(|gl| gl.texture_resize(self.overview, side, side, Some(rgba)));
    }

    pub fn upload(&mut self, layers: &Layers) {
        with_backend(|gl| {
            for (instances, sprites) in self.layers.iter_mut().zip(layers.in_order()) {
                instances.upload(gl, sprites);
            }
            gl.texture_update(self.shadow_map, layers.shadow_map.pixels());
        });
    }

    /// Fills the window with what was uploaded, and returns the number of draw calls.
    pub fn paint(&self, camera: &Camera, map: Vec2, seconds: f32, light: NightLight) -> usize {
        let [lights, lanterns, overview, ground, floor, walls, standing, air, overlay] = &self.layers;
        let atlas = self.atlas;
        let (centre, scale) = camera.projection();
        let pixel = (camera.pixels_per_tile() * window::dpi_scale()).recip();
        let mut calls = 0;
        let mut draw = |gl: &mut dyn RenderingBackend, layer: &Instances, shading, texture| {
            if layer.len == 0 {
                return;
            }
            let (width, height) = gl.texture_size(texture);
            let camera = [centre.x, centre.y, scale.x, scale.y];
            gl.apply_pipeline(&self.pipelines[shading as usize]);
            gl.apply_bindings_from_slice(&[self.corners, layer.buffer], self.indices, &[texture, self.light_map]);
            gl.apply_uniforms(UniformsSource::table(&Uniforms {
                camera,
                scene: [map.x, map.y, seconds],
                texel: [1.0 / width as f32, 1.0 / height as f32],
                ground_pixel: if std::ptr::eq(layer, ground) { pixel } else { 0.0 },
                light,
            }));
            gl.draw(0, 6, layer.len as i32);
            calls += 1;
        };
        with_backend(|gl| {
            let [red, green, blue] = light.ambient;
            gl.begin_pass(Some(self.light_pass), PassAction::clear_color(red, green, blue, 0.0));
            draw(gl, lights, Shading::Light, atlas);
            draw(gl, lanterns, Shading::Lantern, self.shadow_map);
            gl.end_render_pass();

            let [red, green, blue] = BACKDROP;
            gl.begin_default_pass(PassAction::clear_color(red, green, blue, 1.0));
            draw(gl, overview, Shading::Plain, self.overview);
            draw(gl, ground, Shading::Lit, atlas);
            draw(gl, floor, Shading::Lit, atlas);
            // The same instances again, so shadows cost the CPU nothing.
            draw(gl, standing, Shading::Shadow, atlas);
            draw(gl, walls, Shading::Lit, atlas);
            draw(gl, standing, Shading::Lit, atlas);
            draw(gl, air, Shading::Lit, atlas);
            draw(gl, overlay, Shading::Plain, atlas);
            gl.end_render_pass();
        });
        calls
    }
}
