//! What the systems and the view hold of the physics: the crowd's pushes, the counters, and the way to a query.

use super::index::{SpatialIndex, TracedRay};
use super::query::SpatialQuery;
use super::rigid_bodies::RigidBodies;
use super::separation::{Push, push_apart};
use crate::content::Area;
use crate::cpu::{BATCH, prefetch};
use crate::map::Map;
use crate::sim::storage::Workers;
use crate::sim::time::Tick;
use glam::{IVec2, Vec2};
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

/// The walls and the hitboxes, borrowed for reading. The rows that it gives hold until the next despawn.
#[derive(Clone, Copy)]
pub struct Physics<'a> {
    map: &'a Map,
    shut_gates: &'a [Area],
    rigid_bodies: &'a RigidBodies,
    index: &'a SpatialIndex,
}

impl<'a> Physics<'a> {
    pub(in crate::sim) fn new(
        map: &'a Map,
        shut_gates: &'a [Area],
        rigid_bodies: &'a RigidBodies,
        index: &'a SpatialIndex,
    ) -> Self {
        Self { map, shut_gates, rigid_bodies, index }
    }

    pub fn query(self) -> SpatialQuery<'a> {
        SpatialQuery::new(self.map, self.shut_gates, self.rigid_bodies, self.index)
    }

    /// Casts since the last tick began, other than bullets' own.
    pub fn rays(self) -> u32 {
        self.index.counters.rays.load(Relaxed)
    }

    /// Exact tests that rapier has answered since the last tick began.
    pub fn queries(self) -> u32 {
        self.index.counters.queries.load(Relaxed)
    }

    /// The last tick's rays, while tracing is on.
    pub fn traced_rays(self) -> Vec<TracedRay> {
        self.index.traced.as_ref().and_then(|rays| Some(rays.lock().ok()?.clone())).unwrap_or_default()
    }

    /// The boxes of rapier's wall colliders, and of the shut gates.
    pub fn wall_boxes(self) -> impl Iterator<Item = Area> {
        self.rigid_bodies.wall_boxes().map(|(min, max)| Area { min, max }).chain(self.shut_gates.iter().copied())
    }

    pub fn sliding_corpses(self) -> usize {
        self.rigid_bodies.sliding()
    }

    /// How many small bodies have their centre on this tile.
    pub fn crowd_on(self, tile: IVec2) -> usize {
        self.index.hitboxes.crowd.count_on(tile)
    }

    /// Works out how the crowd pushes each of its members, for [`Self::pushes_on`].
    pub(in crate::sim) fn separate_crowd(self, workers: &Workers, clock: Tick, pushes: &mut Vec<Push>) {
        push_apart(&self.index.hitboxes.crowd, workers, clock, pushes);
    }

    #[inline]
    pub(in crate::sim) fn pushes_on(self, rows: Range<usize>, pushes: &'a [Push]) -> impl Iterator<Item = Push> {
        let entries = &self.index.hitboxes.crowd.entries[rows.start..];
        (0..rows.len()).map(move |i| {
            entries.get(i + BATCH).into_iter().for_each(|&later| prefetch(pushes, later as usize));
            pushes.get(entries[i] as usize).copied().unwrap_or_default()
        })
    }

    pub(in crate::sim) fn has_bulk(self) -> bool {
        !self.index.hitboxes.bulk.grid.is_empty()
    }

    /// Whether a body is a box or a giant.
    pub(in crate::sim) fn is_bulk(self, row: usize) -> bool {
        let crowd = &self.index.hitboxes.crowd;
        crowd.entries[row] as usize >= crowd.grid.row.len()
    }

    /// The step that takes a circle out of every box and giant, but for moving ones that it `goes_before`, which is
    /// given the distance that each has left.
    #[inline]
    pub(in crate::sim) fn push_out_of_bulk(
        self,
        row: usize,
        at: Vec2,
        radius: f32,
        goes_before: impl Fn(f32) -> bool,
    ) -> Vec2 {
        self.index.hitboxes.bulk.push_out(row, at, radius, goes_before)
    }
}
