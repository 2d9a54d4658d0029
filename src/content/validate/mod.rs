//! The checks that a schema cannot make, since they compare one part of a level with another.

mod actors;
mod buffs;
mod cycles;
mod gates;
mod level;
mod lints;
mod map_rows;
mod offers;
mod places;
mod triggers;
mod waves;

pub use level::validate;
pub use waves::refuse_too_many_groups;
