//! Gets the warden to a goal: straight if it can, or else down a flow field, and never into a restart zone or a pitfall.

use glam::Vec2;

use super::context::BotContext;
use super::objectives::pitfalls;
use super::perception::{Perception, is_breakable};
use crate::content::{Components, ZoneRole};
use crate::map::{FlowField, Map, Tile, centre_of, tile_of};
use crate::sim::{ActorId, Sim, Tick, ticks};

const EFFORT_A_GLANCE: u32 = 20_000;
/// Seconds for which a field is kept, however its goal moves.
const FRESH_FOR: f32 = 0.5;
/// Seconds of pushing without getting anywhere that count as stuck.
const STUCK_AFTER: f32 = 1.0;
const ARRIVED: f32 = 0.15;

pub(super) struct Navigator {
    /// The world's clock when it was made. It knows nothing of a gate that has moved since.
    pub mapped_at: Tick,
    /// The map with its restart zones and pitfalls flooded, if it has any.
    flooded: Option<Map>,
    field: FlowField,
    field_goal: Option<Vec2>,
    field_begun_at: Tick,
    obstacles: Vec<bool>,
    pub goal: Option<Vec2>,
    is_straight: bool,
    /// Where it last made headway, and when.
    headway: (Vec2, Tick),
    /// A fixed body that has stopped it, and can be broken.
    pub barricade: Option<ActorId>,
    swerve_until: Tick,
}

impl Navigator {
    pub fn new(sim: &Sim) -> Navigator {
        Navigator {
            mapped_at: sim.world().clock,
            flooded: flood_restart_zones(sim),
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
    pub fn ground<'a>(&'a self, ctx: BotContext<'a>) -> &'a Map {
        self.flooded.as_ref().unwrap_or(ctx.sim.map())
    }

    pub fn can_reach(&self, ctx: BotContext, to: Vec2) -> bool {
        let ground = self.ground(ctx);
        ground.nearest_floor(ctx.at).is_some_and(|from| ground.connected(from, to))
    }

    pub fn head_for(&mut self, ctx: BotContext, perception: &Perception, goal: Option<Vec2>) {
        self.goal = goal.filter(|goal| goal.distance(ctx.at) > ARRIVED);
        self.notice_if_stuck(ctx, perception);
        let Some(goal) = self.goal else { return };
        let radius = ctx.sim.world().actors.body.radius[ctx.row].min(0.45);
        let ground = self.flooded.as_ref().unwrap_or(ctx.sim.map());
        self.is_straight = tile_of(goal) == tile_of(ctx.at)
            || ctx.is_on_screen(goal)
                && ground.walkable_line(ctx.at, goal, radius)
                && perception.fixture_between(ctx, ctx.at, goal, radius).is_none();
        if self.is_straight {
            return;
        }
        // The further off a goal is, the more it may move before the way to it changes.
        let has_moved = |old: Vec2| tile_of(old) != tile_of(goal) && old.distance(goal) > 0.25 * old.distance(ctx.at);
        let is_due =
            self.field_goal.is_none_or(|old| has_moved(old) && ctx.now >= self.field_begun_at + ticks(FRESH_FOR));
        if is_due && !self.field.is_working() {
            (self.field_goal, self.field_begun_at) = (Some(goal), ctx.now);
            mark_obstacles(ctx, &mut self.obstacles);
            self.field.begin(ground, [goal].into_iter(), None);
        }
        self.field.advance(ground, &self.obstacles, &mut { EFFORT_A_GLANCE });
    }

    pub fn heading(&self, ctx: BotContext) -> Vec2 {
        let Some(goal) = self.goal.filter(|goal| goal.distance(ctx.at) > ARRIVED) else { return Vec2::ZERO };
        let flow = if self.is_straight { None } else { self.field.sample(ctx.at) };
        let heading = flow.map_or_else(|| (goal - ctx.at).normalize(), |(heading, _)| heading);
        let side = if self.swerve_until.is_multiple_of(2) { 1.0 } else { -1.0 };
        if ctx.now < self.swerve_until { heading.perp() * side } else { heading }
    }

    /// Whether a place is this many tiles nearer to the goal, by the way that it would walk.
    pub fn gains(&self, ctx: BotContext, to: Vec2, tiles: f32) -> bool {
        let way = |at: Vec2| match self.goal {
            Some(goal) if self.is_straight => Some(goal.distance(at)),
            Some(_) => self.field.sample(at).map(|(_, distance)| distance),
            None => None,
        };
        way(ctx.at).zip(way(to)).is_some_and(|(now, then)| then + tiles < now)
    }

    /// Turns a walk aside, as a wall would, where it leads into a restart zone.
    pub fn shun_restart_zones(&self, ctx: BotContext, walk: Vec2) -> Vec2 {
        const LOOK_AHEAD: f32 = 0.3;
        let Some(flooded) = &self.flooded else { return walk };
        let step = walk * LOOK_AHEAD;
        let (allowed, possible) = (flooded.slide(ctx.at, step, 0.4), ctx.sim.map().slide(ctx.at, step, 0.4));
        if allowed == possible { walk } else { (allowed - ctx.at) / LOOK_AHEAD }
    }

    fn notice_if_stuck(&mut self, ctx: BotContext, perception: &Perception) {
        let world = ctx.sim.world();
        if self.goal.is_none() || ctx.at.distance(self.headway.0) > 0.6 {
            self.headway = (ctx.at, ctx.now);
            self.barricade = self.barricade.filter(|_| self.goal.is_none());
        } else if ctx.now > self.headway.1 + ticks(STUCK_AFTER) {
            let touches = |row: usize| world.actors.body.at[row].distance(ctx.at) < world.actors.body.radius[row] + 0.8;
            let breakable = perception.fixtures.iter().find(|it| touches(it.row) && is_breakable(ctx, it.row));
            self.barricade = breakable.map(|fixture| fixture.id);
            if self.barricade.is_none() {
                self.swerve_until = ctx.now + 15 + ctx.now / 7 % 2;
            }
            (self.headway.1, self.field_goal) = (ctx.now, None);
        }
    }
}

/// Fixed bodies, but for those with a mind: a door opens.
fn mark_obstacles(ctx: BotContext, obstacles: &mut Vec<bool>) {
    let (map, actors) = (ctx.sim.map(), &ctx.sim.world().actors);
    obstacles.clear();
    obstacles.resize(map.size().element_product() as usize, false);
    let mask = Components::BODY | Components::MOVE | Components::MIND;
    for row in (0..actors.len()).filter(|&row| actors.tags.components[row] & mask == Components::BODY) {
        let half = ctx.level[actors.tags.kind[row]].body.map_or(Vec2::ZERO, |body| body.outline.half_size() * 0.9);
        let (low, high) = (tile_of(actors.body.at[row] - half), tile_of(actors.body.at[row] + half));
        let tiles = (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| glam::ivec2(x, y)));
        tiles.filter_map(|tile| map.index(tile)).for_each(|index| obstacles[index] = true);
    }
}

fn flood_restart_zones(sim: &Sim) -> Option<Map> {
    let mut zones = sim.level().zone_areas(ZoneRole::RestartWave).chain(pitfalls(sim.level())).peekable();
    zones.peek()?;
    Some(sim.map().painted(Tile::Water, zones.map(|area| (tile_of(area.min), tile_of(area.max - 1e-3)))))
}

/// The tile nearest the warden from which a place can be shot, for one that cannot be walked to.
pub(super) fn firing_spot(ctx: BotContext, navigator: &Navigator, target: Vec2, range: f32) -> Option<Vec2> {
    let reach = range.min(ctx.limits.sight[1]) as i32;
    let offsets = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| glam::ivec2(x, y)));
    let spots =
        offsets.map(|offset| centre_of(tile_of(target) + offset)).filter(|spot| spot.distance(target) < range - 0.5);
    spots
        .filter(|&spot| navigator.can_reach(ctx, spot) && !ctx.sim.map().wall_near(spot, target))
        .min_by(|a, b| a.distance_squared(ctx.at).total_cmp(&b.distance_squared(ctx.at)))
}
