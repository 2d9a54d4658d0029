//! Hitboxes, rays and sliding corpses: the only place that names rapier.
//!
//! Our grids pick the candidates and rapier's shapes decide every hit. A rigid body for each actor and bullet gives
//! the same answers at some thirty times the cost.

mod caster;
mod crowd;
mod grid;
mod shapes;
mod walls;

#[cfg(test)]
mod tests;

pub use caster::{Cast, Caster, RayPurpose, TracedRay};
pub use crowd::Push;
pub use shapes::distance_to_outline;

use super::{Actors, Status, Tick, Workers};
use crate::content::{Components, Level};
use glam::Vec2;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

pub struct Physics {
    walls: walls::Walls,
    /// Round bodies no wider than a tile, which is nearly everyone.
    crowd: crowd::Crowd,
    /// Boxes and giants, kept apart so that they do not widen every search of the crowd.
    bulk: shapes::Shapes,
    sight_blockers: shapes::Shapes,
    /// Everyone, by faction, so that a search for a few foes does not wade through a horde of kin.
    factions: Vec<Roster>,
    widest: f32,
    counters: Counters,
    traced: Option<Mutex<Vec<TracedRay>>>,
}

/// A circle round one step of a round.
#[derive(Clone, Copy, Default)]
pub struct Disc {
    pub centre: Vec2,
    pub radius: f32,
}

impl Disc {
    #[inline]
    pub fn round_step(from: Vec2, heading: Vec2, length: f32) -> Self {
        Self { centre: from + heading * (length / 2.0), radius: length / 2.0 }
    }

    /// The lowest and highest corner of its box, widened by `margin`.
    #[inline]
    fn bounds(&self, margin: f32) -> (Vec2, Vec2) {
        (self.centre - (self.radius + margin), self.centre + (self.radius + margin))
    }
}

#[derive(Default)]
struct Roster {
    grid: grid::Grid,
    /// How many of them have health, and how many have health or a body.
    population: usize,
    exposed: usize,
}

#[derive(Default)]
struct Counters {
    rays: AtomicU32,
    queries: AtomicU32,
    area_visits: AtomicU32,
}

impl Physics {
    pub(super) fn new(level: &Level) -> Self {
        Self {
            walls: walls::Walls::new(&level.map),
            crowd: crowd::Crowd::default(),
            bulk: shapes::Shapes::default(),
            sight_blockers: shapes::Shapes::default(),
            factions: level.factions.iter().map(|_| Roster::default()).collect(),
            widest: 0.0,
            counters: Counters::default(),
            traced: None,
        }
    }

    pub fn caster<'a>(&'a self, level: &'a Level) -> Caster<'a> {
        Caster::new(self, &level.map)
    }

    /// Casts since the last tick began, other than bullets' own.
    pub fn rays(&self) -> u32 {
        self.counters.rays.load(Relaxed)
    }

    /// Exact tests that rapier has answered since the last tick began.
    pub fn queries(&self) -> u32 {
        self.counters.queries.load(Relaxed)
    }

    /// The boxes of rapier's wall colliders.
    pub fn wall_boxes(&self) -> impl Iterator<Item = crate::content::Area> {
        self.walls.boxes().map(|(min, max)| crate::content::Area { min, max })
    }

    pub fn sliding_corpses(&self) -> usize {
        self.walls.sliding()
    }

    /// How many small bodies have their centre on this tile.
    pub fn crowd_on(&self, tile: glam::IVec2) -> usize {
        self.crowd.count_on(tile)
    }

    /// The last tick's rays, while tracing is on.
    pub fn traced_rays(&self) -> Vec<TracedRay> {
        self.traced.as_ref().and_then(|rays| Some(rays.lock().ok()?.clone())).unwrap_or_default()
    }

    pub(super) fn trace_rays(&mut self, on: bool) {
        if on != self.traced.is_some() {
            self.traced = on.then(Mutex::default);
        }
    }

    pub(super) fn begin_tick(&mut self) {
        self.counters = Counters::default();
        self.traced.iter_mut().filter_map(|rays| rays.get_mut().ok()).for_each(Vec::clear);
    }

    /// Files everyone where they now stand. The rows that queries return hold until the next burial.
    pub(super) fn reindex(&mut self, level: &Level, workers: &Workers, actors: &Actors) {
        let Self { crowd, bulk, sight_blockers, factions, widest, .. } = self;
        let mut file_bodies = || {
            for row in 0..actors.len() {
                let status = actors.status[row];
                if !actors.has[row].contains(Components::BODY) || status.contains(Status::DASHING) {
                    continue;
                }
                let is_bulky = status.contains(Status::BOXY) || actors.radius[row] > crowd::WIDEST;
                if is_bulky { &mut bulk.grid } else { &mut crowd.grid }.enlist(row);
                if status.contains(Status::BLOCKS_SIGHT) {
                    sight_blockers.grid.enlist(row);
                }
            }
            crowd.rebuild(actors);
            bulk.rebuild(level, actors);
            sight_blockers.rebuild(level, actors);
        };
        let mut file_factions = || {
            factions.iter_mut().for_each(|roster| (roster.population, roster.exposed) = (0, 0));
            for row in 0..actors.len() {
                let roster = &mut factions[actors.faction[row].index()];
                roster.grid.enlist(row);
                roster.population += usize::from(actors.has[row].contains(Components::HEALTH));
                roster.exposed += usize::from(actors.is_exposed(row));
            }
            factions.iter_mut().for_each(|roster| roster.grid.rebuild(&actors.at, None));
            *widest = grid::greatest(&actors.radius);
        };
        if workers.shares(actors.len()) {
            workers.both(file_bodies, file_factions);
        } else {
            file_bodies();
            file_factions();
        }
    }

    /// Works out how the crowd pushes each of its members, for [`Self::gather_pushes`].
    pub(super) fn push_apart(&self, workers: &Workers, clock: Tick, pushes: &mut Vec<Push>) {
        self.crowd.push_apart(workers, clock, pushes);
    }

    /// The pushes on the rows from `first` on.
    pub(super) fn gather_pushes(&self, first: usize, pushes: &[Push], by_row: &mut [Push]) {
        for (push, &entry) in by_row.iter_mut().zip(&self.crowd.entries[first..]) {
            *push = pushes.get(entry as usize).copied().unwrap_or_default();
        }
    }

    /// The step that takes a circle out of every box and giant.
    #[inline]
    pub(super) fn way_out_of_bulk(&self, row: usize, at: Vec2, radius: f32) -> Vec2 {
        if self.bulk.grid.is_empty() { Vec2::ZERO } else { self.bulk.way_out(row, at, radius) }
    }

    /// Sets a corpse sliding by `slide`. Past the cap, the oldest stops where it is.
    pub(super) fn throw(&mut self, corpse: u64, at: Vec2, slide: Vec2, cap: usize) {
        self.walls.throw(corpse, at, slide, cap);
    }

    /// Steps the sliding corpses. `moved` is told each one's place, and says whether it still exists.
    pub(super) fn step_slides(&mut self, level: &Level, moved: impl FnMut(u64, Vec2) -> bool) {
        self.walls.step_slides(&level.map, moved);
    }

    pub(super) fn stop_slides(&mut self) {
        self.walls.stop_slides();
    }
}
