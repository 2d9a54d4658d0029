//! Hitboxes, rays and sliding corpses: the only place that names rapier. It knows actors only as row numbers.
//!
//! Our grids pick the candidates and rapier's shapes decide every hit. A rigid body for each actor and bullet gives
//! the same answers at some thirty times the cost.

mod access;
mod crowd;
mod disc;
mod factions;
mod grid;
mod index;
mod query;
mod ranges;
mod rigid_bodies;
mod separation;
mod shapes;

#[cfg(test)]
mod tests;

pub use access::Physics;
pub use disc::Step;
pub use factions::FactionGrids;
pub use index::{Bodies, Hitboxes, RayPurpose, SpatialIndex};
pub use query::{RayHit, SpatialQuery};
pub use rigid_bodies::RigidBodies;
pub use separation::Push;
pub use shapes::{distance_from_segment, distance_to_outline};
