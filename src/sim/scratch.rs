//! What a tick needs beside the state. None of it decides the next tick, so it is neither cloned nor hashed.

use super::physics::SpatialIndex;
use super::state::Queues;
use super::storage::RowSorter;
use super::systems::ai::Thoughts;
use crate::map::PathFinder;

/// Kept from tick to tick only so that a steady tick allocates nothing.
#[derive(Default)]
pub struct Scratch {
    /// Derived from the actors, and rebuilt whenever they change or are replaced.
    pub spatial_index: SpatialIndex,
    pub queues: Queues,
    pub thoughts: Thoughts,
    pub path_finder: PathFinder,
    pub sorter: RowSorter,
}
