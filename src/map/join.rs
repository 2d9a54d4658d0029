//! The way on to a route from anywhere: its nearest point that can be walked to.

use glam::Vec2;

use super::flow_field::FlowField;
use super::route::{Route, closest_share};
use super::shortest_path::CLEARANCE;
use super::tiles::{Map, centre_of, tile_of};

/// A path with more corners than this is not searched corner by corner.
const MOST_CORNERS_SCANNED: usize = 64;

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

    fn nearest_in_a_line(&self, at: Vec2) -> Option<f32> {
        if self.path.len() > MOST_CORNERS_SCANNED {
            return None;
        }
        let (mut best, mut least, mut walked) = (0.0, f32::INFINITY, 0.0);
        for leg in self.path.windows(2) {
            let (share, length) = (closest_share(leg[0], leg[1], at), leg[0].distance(leg[1]));
            let distance = leg[0].lerp(leg[1], share).distance_squared(at);
            if distance < least {
                (best, least) = (walked + share * length, distance);
            }
            walked += length;
        }
        Some(best.min(self.length))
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
