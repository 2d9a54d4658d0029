//! The casts through space: what does this ray meet, and can it see that?

use super::disc::{Discs, Step};
use super::index::{Hitboxes, RayPurpose, SpatialIndex, TracedRay};
use super::rigid_bodies::RigidBodies;
use super::shapes::cast_at_outline;
use crate::content::{Area, Outline};
use crate::cpu::{BATCH, LANES, bits, set_bits};
use crate::map::Map;
use glam::Vec2;
use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;

/// A long ray is searched in pieces, so that it reads only the cells along it and stops at the first hit.
const PIECE: f32 = 2.0;
const WALL: u32 = u32::MAX;

/// What a ray met first.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RayHit {
    pub distance: f32,
    row: u32,
}

impl RayHit {
    /// The actor, or `None` for a wall.
    #[inline]
    pub fn row(self) -> Option<usize> {
        (self.row != WALL).then_some(self.row as usize)
    }
}

/// One thread's view of the physics. It counts on its own, and adds to the shared counters when it is dropped.
pub struct SpatialQuery<'a> {
    map: &'a Map,
    shut_gates: &'a [Area],
    rigid_bodies: &'a RigidBodies,
    pub(super) index: &'a SpatialIndex,
    rays: Cell<u32>,
    queries: Cell<u32>,
}

impl Drop for SpatialQuery<'_> {
    fn drop(&mut self) {
        for (own, shared) in [(&self.rays, &self.index.counters.rays), (&self.queries, &self.index.counters.queries)] {
            if own.get() > 0 {
                shared.fetch_add(own.get(), Relaxed);
            }
        }
    }
}

impl<'a> SpatialQuery<'a> {
    pub(super) fn new(
        map: &'a Map,
        shut_gates: &'a [Area],
        rigid_bodies: &'a RigidBodies,
        index: &'a SpatialIndex,
    ) -> Self {
        Self { map, shut_gates, rigid_bodies, index, rays: Cell::new(0), queries: Cell::new(0) }
    }

    /// The places in a batch of the steps along which [`Self::sweep`] may meet anything. Of short ones, that is few.
    pub fn broad_phase(&self, batch: &[Step]) -> impl Iterator<Item = usize> + Clone + use<> {
        let mut discs = [Discs::default(); BATCH / LANES];
        let (all, discs) = (bits(batch, |_| true), Discs::around(batch, &mut discs));
        let walls = Discs::bits(discs, |discs| self.map.walls_around_four(discs.centre, discs.radius));
        let Hitboxes { crowd, bulk, fast, .. } = &self.index.hitboxes;
        set_bits(all & (walls | crowd.may_touch(discs) | bulk.may_touch(discs) | fast.may_touch(discs)))
    }

    /// Readies the cache for this many steps between two heights, and gives the rows of the crowd there.
    pub fn warm_band(&self, top: f32, bottom: f32, steps: usize) -> &[u32] {
        self.map.warm_walls(top, bottom, steps);
        self.index.hitboxes.crowd.warm(top, bottom, steps)
    }

    /// The first wall or body along a unit `heading`. `passes` is given a body's row and distance, to let the ray through.
    ///
    /// `drift` is how far a body moves while the ray goes one tile; it arrives where it now stands as the ray ends.
    /// Seen from the body the ray is still straight, so one cast is exact at any speed of either.
    #[inline]
    pub fn sweep(
        &self,
        from: Vec2,
        heading: Vec2,
        length: f32,
        drift: impl Fn(usize) -> Vec2,
        passes: impl Fn(usize, f32) -> bool,
    ) -> Option<RayHit> {
        let Hitboxes { crowd, bulk, fast, .. } = &self.index.hitboxes;
        let mut first = self.wall(from, heading, length).map(|distance| RayHit { distance, row: WALL });
        let reach = first.map_or(length, |wall| wall.distance);
        let mut done = 0.0;
        loop {
            let (start, piece) = (from + heading * done, (reach - done).min(PIECE));
            let mut test = |row: usize, centre: Vec2, outline: Outline| {
                self.queries.set(self.queries.get().wrapping_add(1));
                let drift = drift(row);
                if let Some(distance) = cast_at_outline(outline, from - centre + drift * length, heading - drift, reach)
                    && first.is_none_or(|first| distance < first.distance)
                    && !passes(row, distance)
                {
                    first = Some(RayHit { distance, row: row as u32 });
                }
                // Nothing can come before a body that the ray starts in, which spares reading the rest of a heap.
                first.is_none_or(|first| first.distance > 0.0)
            };
            crowd.each_near(start, heading, piece, |row, centre, radius| test(row, centre, Outline::Round { radius }));
            for shapes in [bulk, fast] {
                shapes.each_near(start, start + heading * piece, |row, centre, outline| _ = test(row, centre, outline));
            }
            done += PIECE;
            if done >= first.map_or(reach, |first| first.distance) {
                return first;
            }
        }
    }

    /// A [`Self::sweep`] of bodies where they stand, which is counted and traced.
    pub fn ray(
        &self,
        purpose: RayPurpose,
        from: Vec2,
        heading: Vec2,
        length: f32,
        passes: impl Fn(usize, f32) -> bool,
    ) -> Option<RayHit> {
        let hit = self.sweep(from, heading, length, |_| Vec2::ZERO, passes);
        let to = from + heading * hit.map_or(length, |hit| hit.distance);
        self.count(TracedRay { purpose, from, to, blocked: hit.is_some() });
        hit
    }

    pub fn wall_between(&self, from: Vec2, to: Vec2) -> bool {
        let (heading, length) = (to - from).normalize_and_length();
        self.rays.set(self.rays.get().wrapping_add(1));
        self.wall(from, heading, length).is_some()
    }

    /// Whether no wall and no body that blocks sight lies between, other than the two `parties`.
    pub fn sees(&self, from: Vec2, to: Vec2, parties: [Option<usize>; 2]) -> bool {
        let (heading, length) = (to - from).normalize_and_length();
        let mut blocked_at = self.wall(from, heading, length);
        self.index.hitboxes.sight_blockers.each_near(from, to, |row, centre, outline| {
            if blocked_at.is_none() && !parties.contains(&Some(row)) {
                self.queries.set(self.queries.get().wrapping_add(1));
                blocked_at = cast_at_outline(outline, from - centre, heading, length);
            }
        });
        let to = blocked_at.map_or(to, |distance| from + heading * distance);
        self.count(TracedRay { purpose: RayPurpose::Sight, from, to, blocked: blocked_at.is_some() });
        blocked_at.is_none()
    }

    /// Calls `visit` with the row, centre and outline of each fixed or bulky body that may lie within `margin` of a segment.
    pub fn each_body_near(&self, from: Vec2, to: Vec2, margin: f32, mut visit: impl FnMut(usize, Vec2, Outline)) {
        let Hitboxes { crowd, bulk, .. } = &self.index.hitboxes;
        let (low, high) = (from.min(to) - margin, from.max(to) + margin);
        crowd.each_fixed_in(low, high, |row, centre, radius| visit(row, centre, Outline::Round { radius }));
        bulk.each_near(low, high, visit);
    }

    /// A cast in rapier's world costs as much as twenty looks at the tiles, so it is asked only near a wall.
    #[inline]
    fn wall(&self, from: Vec2, heading: Vec2, length: f32) -> Option<f32> {
        if !self.map.wall_near(from, from + heading * length) {
            return None;
        }
        self.queries.set(self.queries.get().wrapping_add(1));
        let at_gate = |gate: &Area| {
            cast_at_outline(Outline::Box { size: gate.max - gate.min }, from - gate.centre(), heading, length)
        };
        self.shut_gates
            .iter()
            .filter_map(at_gate)
            .chain(self.rigid_bodies.cast_at_walls(from, heading, length))
            .reduce(f32::min)
    }

    fn count(&self, ray: TracedRay) {
        self.rays.set(self.rays.get().wrapping_add(1));
        if let Some(Ok(mut rays)) = self.index.traced.as_ref().map(|rays| rays.lock()) {
            rays.push(ray);
        }
    }
}
