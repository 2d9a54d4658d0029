//! The baked atlas, and the sprites that a level's `look`s name in it.

mod actor_sprites;
mod atlas;
mod attachment;
mod packed;
mod picture_set;
mod sprite_sets;
mod weapon_sprites;

pub use actor_sprites::SELF_LIGHT;
#[cfg(test)]
pub use atlas::find_picture;
pub use atlas::{ATLAS_SIDE, Atlas, atlas_pixels};
pub use attachment::Attachment;
pub use packed::unpack;
pub use picture_set::{PictureSet, icon_for};
pub use sprite_sets::SpriteSets;
pub use weapon_sprites::BulletStyle;
