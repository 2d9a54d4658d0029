//! The searches of space: who of these factions is near?

use super::grid::Grid;
use super::query::SpatialQuery;
use crate::content::{Area, Factions};
use glam::Vec2;
use std::sync::atomic::Ordering::Relaxed;

/// Blasts, heals, calls and auras may reach this many actors in a tick between them, and only a few each after that.
/// It keeps a heap of exploding bodies from costing everyone against everyone.
const AREA_VISITS_IN_A_TICK: u32 = 2_000_000;
const AREA_VISITS_AFTER_THAT: u32 = 8;

impl SpatialQuery<'_> {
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
}
