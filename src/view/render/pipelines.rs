//! The ways in which a layer of sprites can be shaded, all from one pair of shaders.

use super::shadow_map::ShadowMap;
use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferLayout, Equation, Pipeline, PipelineParams, RenderingBackend,
    ShaderMeta, ShaderSource, UniformBlockLayout, UniformDesc, UniformType, VertexAttribute, VertexFormat, VertexStep,
};

#[derive(Clone, Copy, serde::Deserialize)]
#[serde(deny_unknown_fields)]
#[repr(C)]
pub struct NightLight {
    /// Halved, as the light map holds it.
    pub ambient: [f32; 3],
    pub mist: [f32; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shading {
    /// Into the light map, with screen blending, so that lamps add up but never saturate.
    Light,
    /// The same, but only as far as the shadow map lets it.
    Lantern,
    Lit,
    /// The outlines of the sprites that cast one, laid on the ground.
    Shadow,
    Plain,
}

#[repr(C)]
pub struct Uniforms {
    pub camera: [f32; 4],
    pub scene: [f32; 3],
    pub texel: [f32; 2],
    pub ground_pixel: f32,
    pub light: NightLight,
}

pub fn premultiplied() -> BlendState {
    BlendState::new(Equation::Add, BlendFactor::One, BlendFactor::OneMinusValue(BlendValue::SourceAlpha))
}

impl Shading {
    pub const ALL: [Self; 5] = [Self::Light, Self::Lantern, Self::Lit, Self::Shadow, Self::Plain];

    pub fn pipeline(self, gl: &mut dyn RenderingBackend) -> Pipeline {
        let screen =
            BlendState::new(Equation::Add, BlendFactor::One, BlendFactor::OneMinusValue(BlendValue::SourceColor));
        let (define, blend, images): (_, _, &[&str]) = match self {
            Self::Light => ("PLAIN", screen, &["atlas"]),
            Self::Lantern => ("LANTERN", screen, &["shadow_map"]),
            Self::Lit => ("LIT", premultiplied(), &["atlas", "light_map"]),
            Self::Shadow => ("SHADOW", premultiplied(), &["atlas"]),
            Self::Plain => ("PLAIN", premultiplied(), &["atlas"]),
        };

        let reach = ShadowMap::REACH as u32;
        let [vertex, fragment] = [include_str!("sprite.vert"), include_str!("sprite.frag")]
            .map(|body| format!("#version 100\n#define {define}\n#define REACH float({reach})\n{body}"));
        let uniforms = [
            ("camera", UniformType::Float4),
            ("scene", UniformType::Float3),
            ("texel", UniformType::Float2),
            ("ground_pixel", UniformType::Float1),
            ("ambient", UniformType::Float3),
            ("mist", UniformType::Float3),
        ];
        let uniforms = uniforms.map(|(name, kind)| UniformDesc::new(name, kind)).to_vec();
        let images = images.iter().map(|&name| name.into());
        let meta = ShaderMeta { uniforms: UniformBlockLayout { uniforms }, images: images.collect() };
        let shader = gl
            .new_shader(ShaderSource::Glsl { vertex: &vertex, fragment: &fragment }, meta)
            .unwrap_or_else(|error| panic!("the graphics driver refused the sprite shader: {error}"));
        gl.new_pipeline(
            &[BufferLayout::default(), BufferLayout { step_func: VertexStep::PerInstance, ..BufferLayout::default() }],
            &[
                VertexAttribute::with_buffer("corner", VertexFormat::Float2, 0),
                VertexAttribute::with_buffer("at", VertexFormat::Float2, 1),
                VertexAttribute::with_buffer("rect", VertexFormat::Short4, 1),
                VertexAttribute::with_buffer("size_and_pivot", VertexFormat::Short4, 1),
                VertexAttribute::with_buffer("colour", VertexFormat::Byte4, 1),
                VertexAttribute::with_buffer("style", VertexFormat::Byte4, 1),
            ],
            shader,
            PipelineParams { color_blend: Some(blend), ..PipelineParams::default() },
        )
    }
}
