//! The way on to a route from anywhere: its nearest point that can be walked to.

use glam::Vec2;

use super::flow_field::FlowField;
use super::route::{Route, closest_share};
use super::shortest_path::CLEARANCE;
use super::tiles::{Map, centre_of, tile_of};
use crate::cpu::unit;

/// A path with more corners than this is not searched corner by corner.
const MOST_CORNERS_SCANNED: usize = 64;
/// Two passes of a route are equally near if they differ by less than this, which lanes a tile apart do not.
const EQUALLY_NEAR: f32 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Join {
    /// Where on the route, from its start.
    pub along: f32,
    /// The walk to that point.
    pub distance: f32,
    /// The unit direction to step in now.
    pub heading: Vec2,
}

/// A field that flows to the route, and how far along the flow from each tile arrives.
#[derive(Clone, Debug)]
pub(super) struct Approaches {
    field: FlowField,
    arrivals: Vec<f32>,
}

impl Route {
    /// `None` if the route cannot be walked to from `at`.
    pub fn join(&self, map: &Map, at: Vec2) -> Option<Join> {
        if !map.connected(at, self.path[0]) {
            return None;
        }
        let straight_to = |along: f32| {
            let to = self.centre(along);
            let is_clear = tile_of(at) == tile_of(to) || map.walkable_line(at, to, CLEARANCE);
            let heading = (to - at).try_normalize().unwrap_or_else(|| self.heading(along));
            is_clear.then(|| Join { along, distance: at.distance(to), heading })
        };
        // Most walkers can see the nearest point, and then the field is never built.
        if let Some(join) = self.nearest_in_a_line(at).and_then(straight_to) {
            return Some(join);
        }
        let approaches = self.approaches.get_or_init(|| Approaches::new(map, self));
        let along = approaches.arrivals[map.index(tile_of(at))?].min(self.length);
        straight_to(self.project(at, along)).or_else(|| {
            let (heading, distance) = approaches.field.sample(at)?;
            Some(Join { along, distance, heading })
        })
    }

    /// The direction to one point of the route, if that is in plain view or is where [`Self::join`] leads anyway.
    pub fn heading_to(&self, map: &Map, at: Vec2, along: f32) -> Option<Vec2> {
        let to = self.centre(along);
        if map.walkable_line(at, to, 0.1) {
            return Some(unit(to - at).unwrap_or_else(|| self.heading(along)));
        }
        self.join(map, at)
            .filter(|join| (join.along - along).abs() < 1.5 && join.distance > 1.0)
            .map(|join| join.heading)
    }

    /// Whether the route loops or turns back between two of its points. A right angle does neither.
    pub fn doubles_back(&self, a: f32, b: f32) -> bool {
        (a - b).abs() > 1.5 * self.centre(a).distance(self.centre(b)) + 0.5
    }

    /// The other passes of the route that one at `at` could as well join as the one at `along`.
    pub fn passes_as_near(&self, map: &Map, at: Vec2, along: f32) -> impl Iterator<Item = f32> {
        let joined = self.centre(along);
        [at, joined].into_iter().flat_map(move |from| {
            let near = self.nearest_on_each_leg(from).filter(move |&(other, distance_squared)| {
                distance_squared.sqrt() < from.distance(joined) + EQUALLY_NEAR
                    && self.doubles_back(along, other)
                    && map.walkable_line(from, self.centre(other), 0.0)
            });
            near.map(|(other, _)| other)
        })
    }

    fn nearest_in_a_line(&self, at: Vec2) -> Option<f32> {
        if self.path.len() > MOST_CORNERS_SCANNED {
            return None;
        }
        self.nearest_on_each_leg(at).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(along, _)| along)
    }

    /// How far along each is, and its squared distance.
    fn nearest_on_each_leg(&self, at: Vec2) -> impl Iterator<Item = (f32, f32)> {
        self.path.windows(2).scan(0.0, move |walked, leg| {
            let (share, length) = (closest_share(leg[0], leg[1], at), leg[0].distance(leg[1]));
            let along = (*walked + share * length).min(self.length);
            *walked += length;
            Some((along, leg[0].lerp(leg[1], share).distance_squared(at)))
        })
    }
}

impl Approaches {
    fn new(map: &Map, route: &Route) -> Approaches {
        const UNKNOWN: f32 = -1.0;
        let lane = &route.lane;
        let mut field = FlowField::new();
        field.begin(map, lane.centres.iter().copied(), None);
        field.advance(map, &[], &mut { u32::MAX });

        let mut arrivals = vec![UNKNOWN; map.size().element_product() as usize];
        for (sample, &at) in lane.centres.iter().enumerate() {
            let Some(index) = map.index(tile_of(at)) else { continue };
            let middle = centre_of(tile_of(at));
            if arrivals[index] == UNKNOWN || at.distance(middle) < lane.centre(arrivals[index]).distance(middle) {
                arrivals[index] = sample as f32 * lane.spacing;
            }
        }
        let mut trail = Vec::new();
        for first in map.all_tiles() {
            let downstream = std::iter::successors(Some(first), |&tile| field.next_tile(tile));
            let mut arrival = UNKNOWN;
            for index in downstream.filter_map(|tile| map.index(tile)) {
                arrival = arrivals[index];
                if arrival != UNKNOWN {
                    break;
                }
                trail.push(index);
            }
            trail.drain(..).for_each(|index| arrivals[index] = arrival);
        }
        Approaches { field, arrivals }
    }
}
