//! The paths of the few walkers that need one of their own. A path may outlive its walker by a tick.

use crate::sim::ids::ActorId;
use crate::sim::state::actors::Steering;
use crate::sim::storage::{Pool, hash_fields};
use crate::sim::time::Tick;
use glam::Vec2;

#[derive(Clone, Default)]
pub struct Paths {
    pub pool: Pool<Path>,
    /// Those that wait for a search, first come first served.
    pub waiting: Vec<u32>,
    /// Tiles searched that the ticks since have not yet paid for.
    pub debt: u32,
}

#[derive(Clone, Default)]
pub struct Path {
    /// `None` once the walker has given it up.
    pub walker: Option<ActorId>,
    pub goal: Vec2,
    /// From the goal back to the next one.
    pub corners: Vec<Vec2>,
    /// Tiles from the next corner to the goal.
    pub beyond: f32,
    /// There is no way round, so it runs through a fixed body.
    pub is_blocked: bool,
    /// Its walker is wedged in a fixed body, and may pass through that to get out.
    pub is_wedged: bool,
    pub is_waiting: bool,
    pub found_at: Tick,
}

hash_fields!(Paths { pool, waiting, debt });
hash_fields!(Path { walker, goal, corners, beyond, is_blocked, is_wedged, is_waiting, found_at });

impl Paths {
    #[inline]
    pub fn of(&self, steering: &Steering, row: usize) -> Option<&Path> {
        // In most nights there are none, which spares reading the column.
        if self.pool.numbers().is_empty() { None } else { steering.path[row].map(|number| &self.pool[number]) }
    }
}
