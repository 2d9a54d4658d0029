//! The baked atlas and a pack's pictures, and the sprites that a level's `look`s name among them.

mod actor_sprites;
mod atlas;
mod attachment;
mod buff_sprites;
mod indexed;
mod own_figure;
mod pack_atlas;
mod packed;
mod picture_set;
mod pictures;
mod sprite_sets;
#[cfg(test)]
mod tests;
mod weapon_sprites;

pub use actor_sprites::SELF_LIGHT;
#[cfg(test)]
pub use atlas::find_picture;
pub use atlas::{ATLAS_SIZE, Atlas, atlas_pixels};
pub use attachment::Attachment;
pub use buff_sprites::{Affliction, BADGE_SIZE};
pub use packed::unpack;
pub use picture_set::{PictureSet, icon_for};
pub use pictures::Pictures;
pub use sprite_sets::SpriteSets;
pub use weapon_sprites::BulletStyle;
