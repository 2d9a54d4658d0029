//! Gets the warden to a goal: straight if it can, or else down a flow field, and never into a restart zone.

use glam::Vec2;

use super::Scene;
use super::watch::{Watch, is_breakable};
use crate::content::{Components, Level, ZoneRole};
use crate::map::{FlowField, Map, Tile, centre_of, tile_of};
use crate::sim::{ActorId, Tick, ticks};

const EFFORT_A_GLANCE: u32 = 20_000;
/// Seconds for which a field is kept, however its goal moves.
const FRESH_FOR: f32 = 0.5;
/// Seconds of pushing without getting anywhere that count as stuck.
const STUCK_AFTER: f32 = 1.0;
const ARRIVED: f32 = 0.15;

pub(super) struct Way {
    /// The level's map with its restart zones flooded, if it has any.
    flooded: Option<Map>,
    field: FlowField,
    field_goal: Option<Vec2>,
    field_begun_at: Tick,
    obstacles: Vec<bool>,
    goal: Option<Vec2>,
    is_straight: bool,
    /// Where it last made headway, and when.
    headway: (Vec2, Tick),
    /// A fixed body that has stopped it, and can be broken.
    pub barricade: Option<ActorId>,
    swerve_until: Tick,
}

impl Way {
    pub fn new(level: &Level) -> Way {
        Way {
            flooded: flood_restart_zones(level),
            field: FlowField::new(),
            field_goal: None,
            field_begun_at: 0,
            obstacles: Vec::new(),
            goal: None,
            is_straight: true,
            headway: (Vec2::ZERO, 0),
            barricade: None,
            swerve_until: 0,
        }
    }

    /// The ground that the bot is willing to walk on.
    pub fn ground<'a>(&'a self, scene: Scene<'a>) -> &'a Map {
        self.flooded.as_ref().unwrap_or(&scene.level.map)
    }

    pub fn can_reach(&self, scene: Scene, to: Vec2) -> bool {
        let ground = self.ground(scene);
        ground.nearest_floor(scene.at).is_some_and(|from| ground.connected(from, to))
    }

    pub fn head_for(&mut self, scene: Scene, watch: &Watch, goal: Option<Vec2>) {
        self.goal = goal.filter(|goal| goal.distance(scene.at) > ARRIVED);
        self.notice_if_stuck(scene, watch);
        let Some(goal) = self.goal else { return };
        let radius = scene.sim.world().actors.radius[scene.row].min(0.45);
        let ground = self.flooded.as_ref().unwrap_or(&scene.level.map);
        self.is_straight = tile_of(goal) == tile_of(scene.at)
            || scene.is_on_screen(goal)
                && ground.walkable_line(scene.at, goal, radius)
                && watch.fixture_between(scene, scene.at, goal, radius).is_none();
        if self.is_straight {
            return;
        }
        // The further off a goal is, the more it may move before the way to it changes.
        let has_moved = |old: Vec2| tile_of(old) != tile_of(goal) && old.distance(goal) > 0.25 * old.distance(scene.at);
        let is_due =
            self.field_goal.is_none_or(|old| has_moved(old) && scene.now >= self.field_begun_at + ticks(FRESH_FOR));
        if is_due && !self.field.is_working() {
            (self.field_goal, self.field_begun_at) = (Some(goal), scene.now);
            mark_obstacles(scene, &mut self.obstacles);
            self.field.begin(ground, [goal].into_iter(), None);
        }
        self.field.advance(ground, &self.obstacles, &mut { EFFORT_A_GLANCE });
    }

    pub fn heading(&self, scene: Scene) -> Vec2 {
        let Some(goal) = self.goal.filter(|goal| goal.distance(scene.at) > ARRIVED) else { return Vec2::ZERO };
        let flow = if self.is_straight { None } else { self.field.sample(scene.at) };
        let heading = flow.map_or_else(|| (goal - scene.at).normalize(), |(heading, _)| heading);
        let side = if self.swerve_until.is_multiple_of(2) { 1.0 } else { -1.0 };
        if scene.now < self.swerve_until { heading.perp() * side } else { heading }
    }

    /// Turns a walk aside, as a wall would, where it leads into a restart zone.
    pub fn shun_restart_zones(&self, scene: Scene, walk: Vec2) -> Vec2 {
        const LOOK_AHEAD: f32 = 0.3;
        let Some(flooded) = &self.flooded else { return walk };
        let step = walk * LOOK_AHEAD;
        let (allowed, possible) = (flooded.slide(scene.at, step, 0.4), scene.level.map.slide(scene.at, step, 0.4));
        if allowed == possible { walk } else { (allowed - scene.at) / LOOK_AHEAD }
    }

    fn notice_if_stuck(&mut self, scene: Scene, watch: &Watch) {
        let world = scene.sim.world();
        if self.goal.is_none() || scene.at.distance(self.headway.0) > 0.6 {
            self.headway = (scene.at, scene.now);
            self.barricade = self.barricade.filter(|_| self.goal.is_none());
        } else if scene.now > self.headway.1 + ticks(STUCK_AFTER) {
            let touches = |row: usize| world.actors.at[row].distance(scene.at) < world.actors.radius[row] + 0.8;
            let breakable = watch.fixtures.iter().find(|it| touches(it.row) && is_breakable(scene, it.row));
            self.barricade = breakable.map(|fixture| fixture.id);
            if self.barricade.is_none() {
                self.swerve_until = scene.now + 15 + scene.now / 7 % 2;
            }
            (self.headway.1, self.field_goal) = (scene.now, None);
        }
    }
}

/// Fixed bodies, but for those with a mind: a door opens.
fn mark_obstacles(scene: Scene, obstacles: &mut Vec<bool>) {
    let (map, actors) = (&scene.level.map, &scene.sim.world().actors);
    obstacles.clear();
    obstacles.resize(map.size().element_product() as usize, false);
    let mask = Components::BODY | Components::MOVE | Components::MIND;
    for row in (0..actors.len()).filter(|&row| actors.has[row] & mask == Components::BODY) {
        let half = scene.level[actors.kind[row]].body.map_or(Vec2::ZERO, |body| body.outline.half_size() * 0.9);
        let (low, high) = (tile_of(actors.at[row] - half), tile_of(actors.at[row] + half));
        let tiles = (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| glam::ivec2(x, y)));
        tiles.filter_map(|tile| map.index(tile)).for_each(|index| obstacles[index] = true);
    }
}

fn flood_restart_zones(level: &Level) -> Option<Map> {
    let map = &level.map;
    let mut zones = level.zones.iter().filter(|zone| zone.does == ZoneRole::RestartWave).peekable();
    zones.peek()?;
    let mut tiles: Vec<Tile> = map.all_tiles().map(|tile| map.tile(tile)).collect();
    for area in zones.map(|zone| zone.area) {
        let (low, high) = (tile_of(area.min).max(glam::IVec2::ZERO), tile_of(area.max - 1e-3).min(map.size() - 1));
        for y in (low.y..=high.y).filter(|_| low.x <= high.x) {
            tiles[(y * map.size().x + low.x) as usize..][..=(high.x - low.x) as usize].fill(Tile::Water);
        }
    }
    Some(Map::new(map.size().x as u32, map.size().y as u32, tiles))
}

/// The tile nearest the warden from which a place can be shot, for one that cannot be walked to.
pub(super) fn firing_spot(scene: Scene, way: &Way, mark: Vec2, range: f32) -> Option<Vec2> {
    let reach = range.min(scene.limits.sight[1]) as i32;
    let offsets = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| glam::ivec2(x, y)));
    let spots =
        offsets.map(|offset| centre_of(tile_of(mark) + offset)).filter(|spot| spot.distance(mark) < range - 0.5);
    spots
        .filter(|&spot| way.can_reach(scene, spot) && !scene.level.map.wall_near(spot, mark))
        .min_by(|a, b| a.distance_squared(scene.at).total_cmp(&b.distance_squared(scene.at)))
}
