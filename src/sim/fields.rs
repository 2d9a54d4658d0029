//! The flow fields that hunters share. However many follow them, they cost a fixed effort a tick.

use super::building::footprint;
use super::minds::THINK_PERIOD;
use super::world::Now;
use super::{Actors, Tick};
use crate::content::{Components, Factions};
use crate::map::{FlowField, Map, centre_of, tile_of, tiles_between};
use glam::{IVec2, Vec2};

const MAX_FIELDS: usize = 24;
/// Errands may take only this many, so that a hunt always finds a field.
const MAX_ERRANDS: usize = 16;
/// The field of an errand covers this many tiles each way from its spot.
const ERRAND_REACH: i32 = 48;
/// Tiles worked in a tick, unless the map is so large that one field would take over a second.
const EFFORT: u32 = 1500;

/// What a field leads to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    /// The nearest, by walking, who can be hurt.
    Prey(Factions),
    Warden,
    Errand(IVec2),
}

struct Shared {
    goal: Goal,
    field: FlowField,
    wanted_at: Tick,
    renew_at: Tick,
}

impl Shared {
    /// Everyone who follows it asks again at each thought.
    fn is_in_use(&self, clock: Tick) -> bool {
        clock <= self.wanted_at + THINK_PERIOD
    }
}

#[derive(Default)]
pub(super) struct Fields {
    shared: Vec<Shared>,
    /// By tile, whether a fixed body stands there.
    obstacles: Vec<bool>,
    marked: Vec<usize>,
}

impl Fields {
    pub fn in_use(&self, clock: Tick) -> impl Iterator<Item = (u8, &FlowField)> {
        (0..)
            .zip(&self.shared)
            .filter(move |(_, shared)| shared.is_in_use(clock))
            .map(|(id, shared)| (id, &shared.field))
    }

    #[inline]
    pub fn sample(&self, id: u8, at: Vec2) -> Option<(Vec2, f32)> {
        self.shared.get(usize::from(id))?.field.sample(at)
    }

    /// The field for a goal, begun now if need be; `None` if all are taken.
    pub fn want(&mut self, clock: Tick, goal: Goal) -> Option<u8> {
        let id = self.shared.iter().position(|shared| shared.goal == goal).or_else(|| self.allot(clock, goal))?;
        self.shared[id].wanted_at = clock;
        Some(id as u8)
    }

    fn allot(&mut self, clock: Tick, goal: Goal) -> Option<usize> {
        let errands = self.shared.iter().filter(|it| it.is_in_use(clock) && matches!(it.goal, Goal::Errand(_)));
        if matches!(goal, Goal::Errand(_)) && errands.count() >= MAX_ERRANDS {
            return None;
        }
        if let Some(id) = self.shared.iter().position(|shared| !shared.is_in_use(clock)) {
            let shared = &mut self.shared[id];
            shared.field.clear();
            (shared.goal, shared.renew_at) = (goal, clock);
            return Some(id);
        }
        (self.shared.len() < MAX_FIELDS).then(|| {
            self.shared.push(Shared { goal, field: FlowField::new(), wanted_at: clock, renew_at: clock });
            self.shared.len() - 1
        })
    }

    /// Whether one can walk straight there without meeting a wall, water or a fixed body on the way.
    pub fn is_straight(&self, map: &Map, from: Vec2, to: Vec2, radius: f32, short_by: f32) -> bool {
        let clear_of_bodies = || {
            let (heading, length) = (to - from).normalize_and_length();
            let steps = (1..).map(|step| step as f32 / 2.0).take_while(|&done| done < length - short_by.max(0.75));
            !steps.filter_map(|done| map.index(tile_of(from + heading * done))).any(|tile| self.obstacles[tile])
        };
        map.walkable_line(from, to, radius.min(0.25)) && (self.marked.is_empty() || clear_of_bodies())
    }

    pub fn refresh(&mut self, now: Now, actors: &Actors) {
        let map = &now.level.map;
        if self.obstacles.is_empty() || now.clock.is_multiple_of(THINK_PERIOD) {
            self.mark_obstacles(now, actors);
        }
        let mut effort = EFFORT.max(self.obstacles.len() as u32 / 60);
        // A different field goes first each tick, so that none starves.
        let count = self.shared.len();
        for turn in 0..count {
            let shared = &mut self.shared[(turn + now.clock as usize) % count];
            if effort == 0 || !shared.is_in_use(now.clock) {
                continue;
            }
            if !shared.field.is_working() && shared.renew_at <= now.clock {
                begin(now, actors, shared);
            }
            if shared.field.is_working() {
                shared.field.advance(map, &self.obstacles, &mut effort);
            }
        }
    }

    fn mark_obstacles(&mut self, now: Now, actors: &Actors) {
        let map = &now.level.map;
        self.obstacles.resize(map.size().element_product() as usize, false);
        self.marked.drain(..).for_each(|tile| self.obstacles[tile] = false);
        let is_fixed = |&row: &usize| actors.has[row] & (Components::BODY | Components::MOVE) == Components::BODY;
        for row in (0..actors.len()).filter(is_fixed) {
            let (low, high) = footprint(now.level, actors.kind[row], actors.at[row]);
            for tile in tiles_between(low, high).filter_map(|tile| map.index(tile)) {
                if !std::mem::replace(&mut self.obstacles[tile], true) {
                    self.marked.push(tile);
                }
            }
        }
    }
}

fn begin(now: Now, actors: &Actors, shared: &mut Shared) {
    let (map, rows) = (&now.level.map, 0..actors.len());
    shared.renew_at = now.clock + THINK_PERIOD;
    match shared.goal {
        Goal::Prey(factions) => {
            shared.field.begin(map, rows.filter(|&row| actors.is_prey(row, factions)).map(|row| actors.at[row]), None);
        }
        Goal::Warden => {
            let warden = rows.filter(|&row| actors.has[row].contains(Components::CONTROL));
            shared.field.begin(map, warden.map(|row| actors.at[row]), None);
        }
        Goal::Errand(tile) => {
            let window = (tile - ERRAND_REACH, tile + ERRAND_REACH);
            shared.field.begin(map, std::iter::once(centre_of(tile)), Some(window));
            // The spot stays put; only a door or a crate can change the way to it.
            shared.renew_at += 8 * THINK_PERIOD;
        }
    }
}
