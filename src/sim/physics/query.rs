//! The questions that systems ask of space: what does this ray meet, can it see that, and who is near?

use super::disc::{Discs, Step};
use super::grid::Grid;
use super::index::{Hitboxes, RayPurpose, SpatialIndex, TracedRay};
use super::rigid_bodies::RigidBodies;
use super::separation::{Push, push_apart};
use super::shapes::cast_at_outline;
use crate::content::{Area, Factions, Outline};
use crate::cpu::{BATCH, LANES, bits, prefetch, set_bits};
use crate::map::Map;
use crate::sim::storage::Workers;
use crate::sim::time::Tick;
use glam::{IVec2, Vec2};
use std::cell::Cell;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

/// A long ray is searched in pieces, so that it reads only the cells along it and stops at the first hit.
const PIECE: f32 = 2.0;
/// Blasts, heals, calls and auras may reach this many actors in a tick between them, and only a few each after that.
/// It keeps a heap of exploding bodies from costing everyone against everyone.
const AREA_VISITS_IN_A_TICK: u32 = 2_000_000;
const AREA_VISITS_AFTER_THAT: u32 = 8;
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
        let Self { map, shut_gates, rigid_bodies, index } = self;
        SpatialQuery { map, shut_gates, rigid_bodies, index, rays: Cell::new(0), queries: Cell::new(0) }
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

/// One thread's view of the physics. It counts on its own, and adds to the shared counters when it is dropped.
pub struct SpatialQuery<'a> {
    map: &'a Map,
    shut_gates: &'a [Area],
    rigid_bodies: &'a RigidBodies,
    index: &'a SpatialIndex,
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

impl SpatialQuery<'_> {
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

    /// Calls `visit` with the row and squared distance of everyone of these factions whose centre is in range.
    #[inline]
    pub fn each_in_range(&self, among: Factions, centre: Vec2, range: f32, mut visit: impl FnMut(usize, f32)) {
        self.each_until(among, centre, range, |row, distance_squared| {
            visit(row, distance_squared);
            true
        });
    }

    /// `visit` returns whether to go on through the grid that it is in.
    #[inline]
    fn each_until(&self, among: Factions, centre: Vec2, range: f32, mut visit: impl FnMut(usize, f32) -> bool) {
        for (grid, is_among) in self.grids(among) {
            grid.each_in_circle(centre, range, |row, distance_squared| !is_among(row) || visit(row, distance_squared));
        }
    }

    #[inline]
    fn grids(&self, among: Factions) -> impl Iterator<Item = (&Grid, impl Fn(usize) -> bool)> {
        self.index.factions.grids(among, &self.index.hitboxes.crowd.grid)
    }

    /// [`Self::each_in_range`] for an effect on all of them, within the tick's budget. Not for use across threads.
    pub(in crate::sim) fn each_in_area(
        &self,
        among: Factions,
        centre: Vec2,
        radius: f32,
        mut visit: impl FnMut(usize),
    ) {
        let spent = &self.index.counters.area_visits;
        let allowed = if spent.load(Relaxed) < AREA_VISITS_IN_A_TICK { u32::MAX } else { AREA_VISITS_AFTER_THAT };
        let mut visits = 0;
        self.each_until(among, centre, radius, |row, _| {
            visit(row);
            visits += 1;
            visits < allowed
        });
        spent.fetch_add(visits, Relaxed);
    }

    /// The nearest in an area that suits. `suits` is asked only of those who are nearer than the best so far.
    pub(in crate::sim) fn nearest(
        &self,
        among: Factions,
        centre: Vec2,
        radius: f32,
        at: &[Vec2],
        suits: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let mut nearest = None;
        self.each_in_area(among, centre, radius, |row| {
            let ranked = (at[row].distance_squared(centre), row);
            if nearest.is_none_or(|nearest| ranked < nearest) && suits(row) {
                nearest = Some(ranked);
            }
        });
        nearest.map(|(_, row)| row)
    }

    /// The row of someone of these factions whose centre is in an area.
    pub(in crate::sim) fn anyone_in(&self, among: Factions, area: Area) -> Option<usize> {
        self.grids(among).find_map(|(grid, is_among)| {
            let inside = grid.runs(area.min, area.max).flatten().filter(|&entry| area.contains(grid.at(entry)));
            inside.map(|entry| grid.row[entry] as usize).find(|&row| is_among(row))
        })
    }

    /// How many of these factions have health.
    #[inline]
    pub fn population(&self, among: Factions) -> usize {
        self.index.factions.among(among).map(|faction| faction.population).sum()
    }

    /// How many of these factions have health or a body.
    pub fn exposed(&self, among: Factions) -> usize {
        self.index.factions.among(among).map(|faction| faction.exposed).sum()
    }

    /// The largest radius of anyone alive.
    pub fn widest(&self) -> f32 {
        self.index.factions.widest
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
