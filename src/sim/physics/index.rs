//! The spatial index. It is derived from the actors at the end of every tick, so it is no part of the state.

use super::crowd::{self, BodyColumns, Crowd};
use super::factions::FactionGrids;
use super::shapes::{Shape, Shapes};
use crate::content::Outline;
use crate::cpu::{LANES, Lanes, Vec2x4, bits};
use crate::sim::storage::Workers;
use glam::Vec2;
use std::sync::Mutex;
use std::sync::atomic::AtomicU32;

#[derive(Default)]
pub struct SpatialIndex {
    pub hitboxes: Hitboxes,
    pub factions: FactionGrids,
    pub(super) counters: Counters,
    pub(super) traced: Option<Mutex<Vec<TracedRay>>>,
}

#[derive(Default)]
pub struct Hitboxes {
    /// Round bodies no wider than a tile, which is nearly everyone.
    pub(super) crowd: Crowd,
    /// Boxes and giants, kept apart so that they do not widen every search of the crowd.
    pub(super) bulk: Shapes,
    pub(super) sight_blockers: Shapes,
    /// Filed a second time, with their motion: moving bulk, and those so fast that they would widen the crowd's search.
    /// Flyers are filed here alone, so rounds hit them and the crowd does not.
    pub(super) fast: Shapes,
    /// By row, how far it has moved in the time that a bullet is swept over.
    steps: Vec<f32>,
    /// By batch, who is in the crowd.
    in_crowd: Vec<u64>,
}

/// Since the tick began.
#[derive(Default)]
pub(super) struct Counters {
    pub rays: AtomicU32,
    pub queries: AtomicU32,
    pub area_visits: AtomicU32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RayPurpose {
    Sight,
    Muzzle,
    AllyCheck,
}

#[derive(Clone, Copy, Debug)]
pub struct TracedRay {
    pub purpose: RayPurpose,
    pub from: Vec2,
    pub to: Vec2,
    pub blocked: bool,
}

impl SpatialIndex {
    pub fn trace_rays(&mut self, on: bool) {
        if on != self.traced.is_some() {
            self.traced = on.then(Mutex::default);
        }
    }

    /// How many actors there were when it was built.
    pub fn rows(&self) -> usize {
        self.hitboxes.steps.len()
    }

    /// Comes after the hitboxes' own rebuild. With `shares_crowd`, a horde is left to the crowd's grid.
    pub fn rebuild_factions(&mut self, at: &[Vec2], radius: &[f32], shares_crowd: bool) {
        self.factions.rebuild(at, radius, if shares_crowd { &self.hitboxes.in_crowd } else { &[] });
    }

    pub fn reset_counters(&mut self) {
        self.counters = Counters::default();
        self.traced.iter_mut().filter_map(|rays| rays.get_mut().ok()).for_each(Vec::clear);
    }
}

/// A bit for each row of a batch.
pub struct Bodies {
    /// Those with a hitbox, on the ground and in the air.
    pub standing: u64,
    pub flying: u64,
    pub boxes: u64,
    pub sight_blockers: u64,
}

impl Hitboxes {
    /// Comes before the rows are added.
    pub fn set_motion(&mut self, velocity: &[Vec2], seconds: f32) {
        self.in_crowd.clear();
        self.steps.resize(velocity.len(), 0.0);
        let steps = &mut self.steps[..];
        for row in (0..velocity.len()).step_by(LANES) {
            (Vec2x4::load(velocity, row).length() * seconds).store(steps, row);
        }
    }

    /// Lists the batch that starts at row `first`, for the next [`Self::rebuild`].
    #[inline]
    pub fn add(&mut self, first: usize, radius: &[f32], Bodies { standing, flying, boxes, sight_blockers }: Bodies) {
        let steps = &self.steps[first..][..radius.len()];
        let bulk = standing & (boxes | bits(radius, |&radius| radius > crowd::WIDEST));
        let fast = bulk & bits(steps, |&step| step > 0.0) | standing & bits(steps, |&step| step > crowd::LONGEST_STEP);
        self.in_crowd.push(standing & !bulk);
        self.crowd.grid.add(first, standing & !bulk);
        self.bulk.grid.add(first, bulk);
        self.fast.grid.add(first, fast | flying);
        self.sight_blockers.grid.add(first, standing & sight_blockers);
    }

    /// `distance_left` is `None` for a fixed body. In a crowd, whoever has further to go gives way.
    #[inline]
    pub fn rebuild(
        &mut self,
        workers: &Workers,
        map: Vec2,
        at: &[Vec2],
        radius: &[f32],
        outline: impl Fn(usize) -> Outline,
        distance_left: impl Fn(usize) -> Option<f32> + Sync,
    ) {
        self.crowd.rebuild(workers, map, BodyColumns { at, radius, steps: &self.steps }, &distance_left);
        for (shapes, share) in [(&mut self.bulk, 0.0), (&mut self.sight_blockers, 0.0), (&mut self.fast, 1.0)] {
            shapes.rebuild(at, |row| Shape::new(outline(row), distance_left(row), self.steps[row] * share));
        }
    }
}
