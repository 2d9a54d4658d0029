//! Draws the simulation's tables: actors, and the bullets, corpses and pickups that they leave.

mod animate;
mod animations;
mod batch;
mod bullets;
mod composite;
mod corpses;
mod pickups;

pub use animations::Animations;
pub use batch::{ActorBatch, RECENTLY_HURT_TICKS};
pub use bullets::{draw_bullets, draw_plain_bullets, first_plain_bullet};
pub use composite::place_attachment;
pub use corpses::{draw_corpses, draw_graveyard};
pub use pickups::draw_pickups;
