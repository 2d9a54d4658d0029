//! Which places can be brought under fire, by walking to them or by a clear shot.

use super::arrivals::{Arrival, Arrivals};
use super::arsenal::{gifts, weapons_of};
use crate::content::level::{Action, Alert, Boost, Components, FactionId, Idle, Level};
use crate::map::{FloodFill, Map, Tile, centre_of, tile_of, tiles_between};
use glam::{IVec2, Vec2};

/// Tiles looked at in the search for clear shots. Once they are spent, whatever is near enough counts as in sight.
const BUDGET: u32 = 5_000_000;

pub struct Reach<'a> {
    ground: &'a Map,
    /// By tile, how far someone who can stand there can hurt; 0 if nobody can.
    ranges: Vec<f32>,
    longest: f32,
    /// Near enough to a shooter, though perhaps round a corner.
    near_fire: FloodFill<'a>,
    /// Where one can walk from into `near_fire`, and to someone whom the faction attacks.
    to_fire: FloodFill<'a>,
    to_prey: FloodFill<'a>,
    budget: u32,
}

impl<'a> Reach<'a> {
    pub fn against(victims: FactionId, arrivals: &Arrivals, ground: &'a Map, boost: &Boost) -> Self {
        let level = arrivals.level;
        let found = gifts(arrivals).into_iter().filter_map(|gift| gift.weapon);
        let found = found.map(|id| level[id].flight_distance(boost) + level[id].splash).fold(0.0, f32::max);
        let is_foe = |it: &&Arrival| it.kind.control.is_some() || level[it.faction].attacks.contains(victims);
        let range = |it: &Arrival| range_of(level, it, boost).max(if it.kind.control.is_some() { found } else { 0.0 });
        let armed = || arrivals.list.iter().filter(is_foe).map(|it| (it, range(it))).filter(|&(_, range)| range > 0.0);

        let mut ranges = vec![0.0; ground.size().element_product() as usize];
        let mut raise = |tile: IVec2, range: f32| ground.index(tile).map(|it| ranges[it] = range.max(ranges[it]));
        let walkers = || armed().filter(|(it, _)| roams(it) || it.walks() && it.kind.control.is_some());
        let walkers_range = walkers().map(|(_, range)| range).fold(0.0, f32::max);
        FloodFill::on_foot(ground, walkers().map(|(it, _)| tile_of(it.at)))
            .tiles()
            .for_each(|it| _ = raise(it, walkers_range));
        armed().for_each(|(it, range)| _ = raise(tile_of(it.at), range));

        let longest = armed().map(|(_, range)| range).fold(0.0, f32::max);
        let stances = ground.all_tiles().zip(&ranges).filter_map(|(tile, &range)| (range > 0.0).then_some(tile));
        // A diagonal takes about one and a half times its length in steps from side to side.
        let near_fire = FloodFill::new(ground, stances, |tile| tile != Tile::Wall, (1.5 * longest) as u32 + 2);
        let is_prey =
            |it: &&Arrival| level[victims].attacks.contains(it.faction) && it.usable.contains(Components::HEALTH);
        let to_prey = FloodFill::on_foot(ground, arrivals.list.iter().filter(is_prey).map(|it| tile_of(it.at)));
        let to_fire = FloodFill::on_foot(ground, near_fire.tiles());
        Self { ground, ranges, longest, near_fire, to_fire, to_prey, budget: BUDGET }
    }

    /// Whether one who appears at a place can be hurt there, or will walk to where it can.
    pub fn has(&mut self, victim: &Arrival, at: Vec2) -> bool {
        let strolls = victim.kind.mind.as_ref().is_some_and(|mind| mind.idle != Idle::Stand);
        let comes_out = roams(victim) && self.to_fire.has(at) && (strolls || self.to_prey.has(at));
        // One that stands in a lasting body is pushed out of it, to nobody knows where.
        comes_out || self.ground.tile_at(at) == Tile::Wall || self.near_fire.has(at) && self.is_in_sight(at)
    }

    fn is_in_sight(&mut self, at: Vec2) -> bool {
        let (ground, middle) = (self.ground, tile_of(at));
        let shoots = |tile: IVec2| {
            let range = ground.index(tile).map_or(0.0, |index| self.ranges[index]);
            range > 0.0
                && (tile == middle || centre_of(tile).distance(at) <= range && !ground.wall_near(centre_of(tile), at))
        };
        // Squares that double in size find a near shooter without a look at the far ones.
        let mut side = 0;
        loop {
            let (low, high) = ((middle - side).max(IVec2::ZERO), (middle + side).min(ground.size() - 1));
            self.budget = self.budget.saturating_sub((high - low + 1).element_product() as u32 * (1 + side as u32 / 8));
            if self.budget == 0 || tiles_between(low, high).any(shoots) {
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
    it.walks() && (it.group.is_some() || is_restless)
}

/// How far off it might hurt another; 0 if it cannot.
fn range_of(level: &Level, it: &Arrival, boost: &Boost) -> f32 {
    let shots = weapons_of(it.kind, it.usable).map(|id| match &it.kind.gun {
        Some(gun) if gun.weapon == id => level[id].range * boost.range + level[id].splash + 0.5,
        _ => level[id].flight_distance(boost) + level[id].splash,
    });
    let blasts =
        it.kind.actions().filter_map(|it| if let Action::Blast(id) = it { Some(level[id].splash + 0.5) } else { None });
    shots.chain(blasts).chain(it.kind.melee.as_ref().map(|melee| melee.reach + 1.0)).fold(0.0, f32::max)
}
