//! The sprite renderer, which knows nothing of the game: instances, layers, depth sorting and the GPU.

mod depth_sort;
mod gpu;
mod icons;
mod layers;
mod picture;
mod pipelines;
mod shadow_map;
mod sprite;

pub use depth_sort::{DepthSort, Strip};
pub use gpu::{Gpu, window_size};
pub use icons::IconPainter;
pub use layers::Layers;
pub use picture::Picture;
pub use pipelines::NightLight;
pub use shadow_map::ShadowMap;
pub use sprite::Sprite;
