//! Which places can be brought under fire, by walking to them or by a clear shot.

use super::arrivals::{Arrival, Arrivals};
use super::arsenal::{Arsenal, blasts_of, weapons_of};
use super::ground::Ground;
use crate::content::level::{Alert, Boost, Components, Idle, Level};
use crate::map::{FloodFill, Tile, centre_of, tile_of, tiles_between};
use glam::{IVec2, Vec2};
use std::cell::Cell;

/// Cells looked at in the search for clear shots. Once they are spent, whatever is near enough counts as in sight.
const BUDGET: u32 = 20_000_000;

/// Its places and distances are in the ground's cells.
pub struct Reach<'a> {
    ground: &'a Ground<'a>,
    /// By cell, how far someone who can stand there can hurt; 0 if nobody can.
    ranges: Vec<f32>,
    longest: f32,
    /// Whether someone who can hurt the victim gets anywhere, or can reach round corners.
    ignores_walls: bool,
    /// Near enough to a shooter, though perhaps round a corner.
    near_fire: FloodFill<'a>,
    /// Where one can walk from into a line of fire, once that has been asked; and to someone whom the victim attacks.
    to_fire: Option<FloodFill<'a>>,
    to_prey: FloodFill<'a>,
    budget: Cell<u32>,
}

impl<'a> Reach<'a> {
    pub fn against(victim: &Arrival, arrivals: &Arrivals, arsenal: &Arsenal, ground: &'a Ground) -> Self {
        let (level, cells) = (arrivals.level, &*ground.cells);
        let armed = arrivals.list.iter().map(|it| (it, range_of(level, it, arsenal) * ground.scale));
        let armed: Vec<_> = armed.filter(|&(_, range)| range > 0.0).collect();
        let footing = |it: &Arrival| tile_of(ground.footing(it.at).unwrap_or(it.at * ground.scale));

        let mut ranges = vec![0.0; cells.size().element_product() as usize];
        let mut raise = |cell: IVec2, range: f32| cells.index(cell).map(|it| ranges[it] = range.max(ranges[it]));
        let walkers = armed.iter().filter(|(it, _)| roams(it) || it.walks() && it.kind.control.is_some());
        let walkers_range = walkers.clone().map(|&(_, range)| range).fold(0.0, f32::max);
        FloodFill::on_foot(cells, walkers.map(|(it, _)| footing(it)))
            .tiles()
            .for_each(|it| _ = raise(it, walkers_range));
        armed.iter().for_each(|&(it, range)| _ = raise(tile_of(it.at * ground.scale), range));

        let longest = armed.iter().map(|&(_, range)| range).fold(0.0, f32::max);
        let stances = cells.all_tiles().zip(&ranges).filter_map(|(cell, &range)| (range > 0.0).then_some(cell));
        // A diagonal takes about one and a half times its length in steps from side to side.
        let near_fire = FloodFill::new(cells, stances, |cell| cell != Tile::Wall, (1.5 * longest) as u32 + 2);
        let is_prey = |it: &&Arrival| {
            level[victim.faction].attacks.contains(it.faction) && it.usable.contains(Components::HEALTH)
        };
        let to_prey = FloodFill::on_foot(cells, arrivals.list.iter().filter(is_prey).map(footing));
        let ignores_walls = arsenal.chains
            || armed
                .iter()
                .any(|(it, _)| it.passes_walls() || it.kind.control.is_some() && arrivals.warden_passes_walls);
        Self { ground, ranges, longest, ignores_walls, near_fire, to_fire: None, to_prey, budget: Cell::new(BUDGET) }
    }

    /// Whether one who appears at a place can be hurt there, or will walk to where it can.
    pub fn has(&mut self, victim: &Arrival, at: Vec2) -> bool {
        let at = if victim.walks() { self.ground.footing(at) } else { Some(at * self.ground.scale) };
        let comes_anyway = victim.passes_walls() && (victim.strolls || roams(victim)) && self.longest > 0.0;
        let Some(at) = at.filter(|_| !comes_anyway && !self.ignores_walls) else { return true };
        if self.near_fire.has(at) && self.is_in_sight(at) {
            return true;
        } else if !(victim.strolls || roams(victim) && self.to_prey.has(at)) {
            return false;
        }
        let cells = &*self.ground.cells;
        let under_fire =
            self.near_fire.tiles().filter(|&cell| cells.is_floor(cell) && self.is_in_sight(centre_of(cell)));
        if self.to_fire.is_none() {
            self.to_fire = Some(FloodFill::on_foot(cells, under_fire));
        }
        self.to_fire.as_ref().is_some_and(|to_fire| to_fire.has(at))
    }

    fn is_in_sight(&self, at: Vec2) -> bool {
        let (ground, middle) = (&self.ground.cells, tile_of(at));
        let shoots = |tile: IVec2| {
            let range = ground.index(tile).map_or(0.0, |index| self.ranges[index]);
            range > 0.0
                && (tile == middle || centre_of(tile).distance(at) <= range && !ground.wall_near(centre_of(tile), at))
        };
        // Squares that double in size find a near shooter without a look at the far ones.
        let mut side = 0;
        loop {
            let (low, high) = ((middle - side).max(IVec2::ZERO), (middle + side).min(ground.size() - 1));
            self.budget.set(
                self.budget.get().saturating_sub((high - low + 1).element_product() as u32 * (1 + side as u32 / 8)),
            );
            if self.budget.get() == 0 || tiles_between(low, high).any(shoots) {
                return true;
            } else if side as f32 > self.longest || side >= ground.size().max_element() {
                return false;
            }
            side = (2 * side + 1).min(self.longest as i32 + 1);
        }
    }
}

/// Whether it goes anywhere of its own accord.
fn roams(it: &Arrival) -> bool {
    let is_restless = it.kind.mind.as_ref().is_some_and(|mind| mind.idle != Idle::Stand || mind.alert == Alert::Chase);
    it.walks() && (it.is_sent || is_restless)
}

/// How far off it might hurt the victim; 0 if it cannot. A warden is taken to build towers within its own range.
fn range_of(level: &Level, it: &Arrival, arsenal: &Arsenal) -> f32 {
    let is_warden = it.kind.control.is_some();
    let found = arsenal.found.iter().copied().filter(|_| is_warden);
    let weapons =
        weapons_of(it.kind, it.usable).chain(found).filter(|&id| arsenal.hurts(id) || is_warden && arsenal.has_tower);
    let shots = weapons.map(|id| match &it.kind.gun {
        Some(gun) if gun.weapon == id => level[id].range * arsenal.boost.range + level[id].splash + 0.5,
        _ => level[id].flight_distance(&Boost::NONE) + level[id].splash,
    });
    let strike = it.kind.melee.iter().filter(|melee| arsenal.strike_hurts(melee)).map(|melee| melee.reach + 1.0);
    // A keg counts where guns do not, and is taken to be within their reach.
    let is_keg = arsenal.is_partly_useless() && !level.is_hostile(it.kind, it.faction);
    let blasts = blasts_of(it.kind).filter(|&id| arsenal.hurts(id) && (is_keg || arsenal.is_foe(it)));
    let aimed = shots.chain(strike).filter(|_| arsenal.is_foe(it));
    aimed.chain(blasts.map(|id| level[id].splash + 0.5)).fold(0.0, f32::max)
}
