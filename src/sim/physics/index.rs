//! The spatial index. It is derived from the actors at the end of every tick, so it is no part of the state.

use super::crowd::{self, Crowd};
use super::grid::{Grid, greatest};
use super::shapes::{Shape, Shapes};
use crate::content::{FactionId, Factions, Outline};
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
}

/// Everyone, by faction, so that a search for a few foes does not wade through a horde of kin.
#[derive(Default)]
pub struct FactionGrids {
    by_faction: Vec<FactionGrid>,
    /// The largest radius of anyone alive.
    pub(super) widest: f32,
}

#[derive(Default)]
pub(super) struct FactionGrid {
    pub grid: Grid,
    /// How many of them have health, and how many have health or a body.
    pub population: usize,
    pub exposed: usize,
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

    pub fn reset_counters(&mut self) {
        self.counters = Counters::default();
        self.traced.iter_mut().filter_map(|rays| rays.get_mut().ok()).for_each(Vec::clear);
    }
}

impl Hitboxes {
    /// Comes before the rows are added.
    pub fn set_motion(&mut self, velocity: &[Vec2], seconds: f32) {
        self.steps.clear();
        self.steps.extend(velocity.iter().map(|velocity| velocity.length_squared().sqrt() * seconds));
    }

    /// Lists a row for the next [`Self::rebuild`].
    #[inline]
    pub fn add(&mut self, row: usize, radius: f32, is_box: bool, blocks_sight: bool) {
        let is_bulk = is_box || radius > crowd::WIDEST;
        if is_bulk { &mut self.bulk.grid } else { &mut self.crowd.grid }.add(row);
        if self.steps[row] > if is_bulk { 0.0 } else { crowd::LONGEST_STEP } {
            self.fast.grid.add(row);
        }
        if blocks_sight {
            self.sight_blockers.grid.add(row);
        }
    }

    pub fn add_flyer(&mut self, row: usize) {
        self.fast.grid.add(row);
    }

    /// `distance_left` is `None` for a fixed body. In a crowd, whoever has further to go gives way.
    #[inline]
    pub fn rebuild(
        &mut self,
        at: &[Vec2],
        radius: &[f32],
        outline: impl Fn(usize) -> Outline,
        distance_left: impl Fn(usize) -> Option<f32>,
    ) {
        self.crowd.rebuild(at, radius, &self.steps, &distance_left);
        for (shapes, share) in [(&mut self.bulk, 0.0), (&mut self.sight_blockers, 0.0), (&mut self.fast, 1.0)] {
            shapes.rebuild(at, |row| Shape::new(outline(row), distance_left(row), self.steps[row] * share));
        }
    }
}

impl FactionGrids {
    pub fn clear(&mut self, factions: usize) {
        self.by_faction.resize_with(factions, FactionGrid::default);
        self.by_faction.iter_mut().for_each(|faction| (faction.population, faction.exposed) = (0, 0));
    }

    /// Lists a row for the next [`Self::rebuild`].
    #[inline]
    pub fn add(&mut self, row: usize, faction: FactionId, has_health: bool, is_exposed: bool) {
        let faction = &mut self.by_faction[faction.index()];
        faction.grid.add(row);
        faction.population += usize::from(has_health);
        faction.exposed += usize::from(is_exposed);
    }

    pub fn rebuild(&mut self, at: &[Vec2], radius: &[f32]) {
        self.by_faction.iter_mut().for_each(|faction| faction.grid.rebuild(at, None));
        self.widest = greatest(radius);
    }

    #[inline]
    pub(super) fn among(&self, factions: Factions) -> impl Iterator<Item = &FactionGrid> {
        factions.iter().map_while(|faction| self.by_faction.get(faction.index()))
    }
}
