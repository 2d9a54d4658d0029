//! The flow fields that hunters share. Each is worked out over many ticks, so its progress is state.

use crate::content::Factions;
use crate::map::FlowField;
use crate::sim::ids::ActorId;
use crate::sim::storage::{hash_fields, hash_with_std};
use crate::sim::time::Tick;
use glam::{IVec2, Vec2};

/// Each actor thinks once in this many ticks, and then asks again for the field that it follows.
pub const THINK_PERIOD: Tick = 15;

#[derive(Clone, Default)]
pub struct FlowFields {
    pub shared: Vec<SharedField>,
    /// By tile, whether a fixed body stood there when they were last marked.
    pub obstacles: Vec<bool>,
    /// The tiles that are set in `obstacles`.
    pub marked: Vec<usize>,
}

#[derive(Clone)]
pub struct SharedField {
    pub goal: FieldGoal,
    pub field: FlowField,
    pub wanted_at: Tick,
    pub renew_at: Tick,
}

/// What a field leads to.
#[derive(Clone, Copy, PartialEq, Hash)]
pub enum FieldGoal {
    /// The nearest, by walking, who can be hurt.
    Prey(Factions),
    /// The nearest that a player controls.
    Warden,
    /// One of several.
    Leader(ActorId),
    Tile(IVec2),
}

hash_fields!(FlowFields { shared, obstacles, marked });
hash_fields!(SharedField { goal, field, wanted_at, renew_at });
hash_with_std!(FieldGoal, FlowField);

impl SharedField {
    pub fn is_in_use(&self, clock: Tick) -> bool {
        clock <= self.wanted_at + THINK_PERIOD
    }
}

impl FlowFields {
    /// With the number that [`Steer::Flow`](crate::sim::state::Steer::Flow) knows each by.
    pub fn in_use(&self, clock: Tick) -> impl Iterator<Item = (u8, &FlowField)> {
        (0..)
            .zip(&self.shared)
            .filter(move |(_, shared)| shared.is_in_use(clock))
            .map(|(id, shared)| (id, &shared.field))
    }

    pub fn leading_to(&self, goal: FieldGoal) -> Option<&FlowField> {
        self.shared.iter().find(|shared| shared.goal == goal).map(|shared| &shared.field)
    }

    /// The heading from a place, and the distance left.
    #[inline]
    pub fn sample(&self, id: u8, at: Vec2) -> Option<(Vec2, f32)> {
        self.shared.get(usize::from(id))?.field.sample(at)
    }

    /// At most: a byte a tile for the obstacles, and two buffers of four for each field.
    pub fn bytes(&self) -> usize {
        self.obstacles.len() * (1 + 8 * self.shared.len())
    }
}
