//! Builds the map, and checks everything that stands on it: spawners, routes, zones and placed actors.

use super::map_rows;
use crate::content::diagnostics::{Report, quote};
use crate::content::json::Node;
use crate::content::level::{Action, Area, KindId, NamedRoute, RouteId, Spawner, SpawnerId, ZoneRole};
use crate::content::limits::{AREA_TILES, ROUTE_TILES};
use crate::content::lower::{UncheckedLevel, UncheckedRoute, UncheckedSpawner, intact};
use crate::map::{Map, Route, RouteError, Tile, centre_of, tile_of};
use glam::{IVec2, Vec2, ivec2};
use std::cell::OnceCell;

pub struct Places {
    pub map: Map,
    pub spawners: Vec<Spawner>,
    pub routes: Vec<NamedRoute>,
}

pub fn check(level: &UncheckedLevel, tree: &Node, report: &mut Report) -> Option<Places> {
    let map = map_rows::parse(level.map.as_ref()?, tree.at("map"), report)?;
    let mut checker = Checker { map: &map, report };
    let spawners = checker.spawners(level, tree.at("spawners"));
    let routes = checker.routes(level, &only_flown(level, tree), tree.at("routes"));
    checker.zones(level, tree.at("zones"));
    checker.placements(level, tree.at("place"));
    checker.paths_to_routes(level, tree, &spawners, &routes);
    let (spawners, routes) = (spawners.into_iter().collect::<Option<_>>()?, routes.into_iter().collect::<Option<_>>()?);
    Some(Places { map, spawners, routes })
}

/// The lowest tile that an area touches, and the one past its highest, both kept to the map.
pub fn tile_bounds(map: &Map, area: Area) -> (IVec2, IVec2) {
    let on_map = |tile: IVec2| tile.clamp(IVec2::ZERO, map.size());
    (on_map(tile_of(area.min)), on_map(-tile_of(-area.max)))
}

/// The area of a `rect`, unless it is empty or inside out.
pub fn sized(area: Area, node: &Node, report: &mut Report) -> Option<Area> {
    if !area.max.cmpgt(area.min).all() {
        return report.fail(node.span, "a `rect` is [x, y, width, height], and its size must be above 0");
    }
    Some(area)
}

pub fn floor_under(map: &Map, area: Area) -> impl Iterator<Item = IVec2> {
    let (low, high) = tile_bounds(map, area);
    (low.y..high.y).flat_map(move |y| (low.x..high.x).map(move |x| ivec2(x, y))).filter(|&tile| map.is_floor(tile))
}

/// Each kind that is sent from a spawner along a route, and where that is written.
fn runs<'a>(level: &'a UncheckedLevel, tree: &'a Node) -> impl Iterator<Item = (KindId, SpawnerId, RouteId, &'a Node)> {
    let of_groups = level.groups(tree).flat_map(|(entry, node)| {
        entry.group.routes.iter().map(move |&route| (entry.group.kind, entry.group.from, route, node))
    });
    let of_actions = level.actions(tree).filter_map(|(action, node)| match action {
        Action::Spawn { kind, at, route, .. } => Some((kind, at?, route?, node)),
        _ => None,
    });
    of_groups.chain(of_actions)
}

/// By route, whether flyers take it and nobody else does.
fn only_flown(level: &UncheckedLevel, tree: &Node) -> Vec<bool> {
    let mut flown = vec![None; level.routes.0.len()];
    for (kind, _, route, _) in runs(level, tree) {
        *flown[route.index()].get_or_insert(true) &= level.kinds.get(kind.index()).is_none_or(|kind| kind.flies);
    }
    flown.into_iter().map(Option::unwrap_or_default).collect()
}

struct Checker<'a> {
    map: &'a Map,
    report: &'a mut Report,
}

impl Checker<'_> {
    /// Fails unless the point is on floor or, for what has no feet, on water.
    fn check_point(&mut self, at: Vec2, allows_water: bool, node: &Node, what: impl Fn() -> String) -> Option<Vec2> {
        let size = self.map.size();
        let trouble = match self.map.tile_at(at) {
            _ if self.report.has_given_up() => return None,
            _ if self.map.index(tile_of(at)).is_none() => format!("outside the map, which is {} by {}", size.x, size.y),
            Tile::Wall => "in a wall".into(),
            Tile::Water if !allows_water => "in water".into(),
            _ => return Some(at),
        };
        let error = self.report.error(node.span, format!("{}, at {at}, is {trouble}", what()));
        let mut nearby = (-1..=1).flat_map(|y| (-1..=1).map(move |x| tile_of(at) + ivec2(x, y))).collect::<Vec<_>>();
        nearby.sort_by(|&a, &b| centre_of(a).distance_squared(at).total_cmp(&centre_of(b).distance_squared(at)));
        if let Some(floor) = nearby.into_iter().find(|&tile| self.map.is_floor(tile)) {
            error.help(format!("there is floor at {}", centre_of(floor)));
        }
        None
    }

    /// Checks a `rect`, and takes its tiles from a budget.
    fn check_rect(&mut self, area: Area, budget: &mut usize, node: &Node) -> Option<()> {
        let (low, high) = tile_bounds(self.map, sized(area, node, self.report)?);
        let Some(left) = budget.checked_sub((high - low).element_product() as usize) else {
            return self.report.fail(node.span, format!("these areas cover more than the limit of {AREA_TILES} tiles"));
        };
        *budget = left;
        Some(())
    }

    fn spawners(&mut self, level: &UncheckedLevel, nodes: &Node) -> Vec<Option<Spawner>> {
        let mut budget = AREA_TILES;
        let mut spawner = |name: &String, value: &UncheckedSpawner, node: &Node| {
            let what = || format!("the spawner {}", quote(name));
            let (at, floor) = match *value {
                UncheckedSpawner::Point(point) => (self.check_point(point, false, node, what)?, Vec::new()),
                UncheckedSpawner::Area(area) => {
                    self.check_rect(area, &mut budget, node.at("rect"))?;
                    let from_middle = |tile: &IVec2| centre_of(*tile).distance_squared(area.centre());
                    let middle = floor_under(self.map, area).min_by(|a, b| from_middle(a).total_cmp(&from_middle(b)));
                    let Some(middle) = middle else {
                        return self.report.fail(node.at("rect").span, format!("{} covers no floor", what()));
                    };
                    let inside = |tile: IVec2| Area {
                        min: tile.as_vec2().max(area.min),
                        max: (tile + 1).as_vec2().min(area.max),
                    };
                    (centre_of(middle), floor_under(self.map, area).map(inside).collect())
                }
            };
            Some(Spawner { name: name.clone(), at, floor })
        };
        let entries = level.spawners.0.iter().enumerate();
        entries.map(|(index, (name, value))| spawner(name, value.as_ref()?, nodes.nth(index))).collect()
    }

    fn routes(&mut self, level: &UncheckedLevel, only_flown: &[bool], nodes: &Node) -> Vec<Option<NamedRoute>> {
        let most = ROUTE_TILES / self.map.size().element_product() as usize;
        if level.routes.0.len() > most {
            self.report.error(nodes.nth(most).span, format!("a map of this size may have at most {most} routes"));
            return level.routes.0.iter().map(|_| None).collect();
        }
        let (map, sky, mut budget) = (self.map, OnceCell::new(), Some(Route::LOADING_BUDGET));
        let route = |(index, (name, written)): (usize, &(String, Option<UncheckedRoute>))| {
            let written = written.as_ref()?;
            let is_walkable =
                !only_flown[index] || written.points.iter().all(|&at| map.connected(at, written.points[0]));
            let map = if is_walkable { map } else { sky.get_or_init(|| Map::all_floor(map.size())) };
            let route = Checker { map, report: self.report }.route(name, written, &mut budget, nodes.nth(index))?;
            Some(NamedRoute { name: name.clone(), route, is_walkable, crossings: Vec::new() })
        };
        level.routes.0.iter().enumerate().map(route).collect()
    }

    /// `budget` is `None` once it has run out, which is reported once.
    fn route(&mut self, name: &str, written: &UncheckedRoute, budget: &mut Option<u64>, node: &Node) -> Option<Route> {
        let nodes = node.at("points");
        let what = || format!("a point of the route {}", quote(name));
        let points =
            written.points.iter().enumerate().map(|(index, &at)| self.check_point(at, false, nodes.nth(index), what));
        let points = points.collect::<Vec<_>>().into_iter().collect::<Option<_>>()?;
        let cause = match Route::new(self.map, points, written.order, written.jitter, budget.as_mut()?) {
            Ok(route) => return Some(route),
            Err(cause) => cause,
        };
        let blamed = match cause {
            RouteError::OffFloor { index, .. } | RouteError::NoWay { index, .. } => nodes.nth(index),
            RouteError::TooFewPoints | RouteError::TooMuchWork => nodes,
        };
        budget.take_if(|_| cause == RouteError::TooMuchWork);
        self.report.fail(blamed.span, format!("on the route {}, {cause}", quote(name)))
    }

    fn zones(&mut self, level: &UncheckedLevel, nodes: &Node) {
        let mut rescue_budget = AREA_TILES;
        for (zone, node) in intact(&level.zones, nodes) {
            let mut unlimited = usize::MAX;
            let budget = if zone.does == ZoneRole::Rescue { &mut rescue_budget } else { &mut unlimited };
            let (low, high) = tile_bounds(self.map, zone.area);
            if self.check_rect(zone.area, budget, node.at("rect")).is_some() && !high.cmpgt(low).all() {
                self.report.warning(node.at("rect").span, "this zone is outside the map");
            }
        }
    }

    fn placements(&mut self, level: &UncheckedLevel, nodes: &Node) {
        for (placement, node) in intact(&level.place, nodes) {
            let name = level.kinds.name(placement.kind.index());
            let is_fixed = level.kinds.get(placement.kind.index()).is_none_or(|kind| kind.speed.is_none());
            let flies = level.kinds.get(placement.kind.index()).is_some_and(|kind| kind.flies);
            self.check_point(placement.at, is_fixed || flies, node.at("at"), || format!("this {}", quote(name)));
            for (index, &point) in placement.patrol.iter().enumerate() {
                let node = node.at("patrol").nth(index);
                if self.check_point(point, flies, node, || "this point of a patrol".into()).is_some()
                    && !flies
                    && self.map.is_floor(tile_of(placement.at))
                    && !self.map.connected(placement.at, point)
                {
                    self.report.error(node.span, format!("this {} cannot walk to {point}", quote(name)));
                }
            }
        }
    }

    fn paths_to_routes(
        &mut self,
        level: &UncheckedLevel,
        tree: &Node,
        spawners: &[Option<Spawner>],
        routes: &[Option<NamedRoute>],
    ) {
        let map = self.map;
        let cut_off =
            |spawner: &Spawner| spawner.floor.iter().map(|tile| tile.min).find(|&at| !map.connected(at, spawner.at));
        let islands: Vec<_> = spawners.iter().map(|spawner| cut_off(spawner.as_ref()?)).collect();
        let on_foot = |kind: KindId| level.kinds.get(kind.index()).is_some_and(|kind| !kind.flies);
        for (_, from, route, node) in runs(level, tree).filter(|&(kind, ..)| on_foot(kind)) {
            let (from, route) = (from.index(), routes.get(route.index()).and_then(Option::as_ref));
            let (Some(Some(spawner)), Some(route)) = (spawners.get(from), route) else { continue };
            let mut starts = [spawner.at].into_iter().chain(islands[from]);
            if let Some(at) = starts.find(|&at| !map.connected(at, route.route.points[0])) {
                let (spawner, route) = (quote(&spawner.name), quote(&route.name));
                let message = format!("there is no way from the spawner {spawner}, at {at}, to the route {route}");
                self.report.error(node.at("route").span, message);
            }
        }
    }
}
