//! A route: a level's points sorted and joined round the walls, and positions on it by distance from its start.

use std::fmt;
use std::sync::OnceLock;

use glam::{IVec2, Vec2};

use super::chain::chain;
use super::join::Approaches;
use super::lane::{CrossSection, Lane};
use super::shortest_path::{length_of, shortest_path};
use super::tiles::{Map, tile_of};
use crate::cpu::unit;

/// How a route's points are sorted: as listed, along an axis, or chained into a short walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointOrder {
    Listed,
    X,
    Y,
    Chain,
}

/// Why a route cannot be laid. An index counts the points as they were written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RouteError {
    TooFewPoints,
    OffFloor {
        index: usize,
        at: Vec2,
    },
    /// The point at `index`, `to`, cannot be walked to from the one written before it.
    NoWay {
        index: usize,
        from: Vec2,
        to: Vec2,
    },
    TooMuchWork,
}

impl fmt::Display for RouteError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooFewPoints => write!(f, "a route needs at least two points"),
            Self::OffFloor { at, .. } => write!(f, "the point {at} is in a wall, in water or outside the map"),
            Self::NoWay { from, to, .. } => write!(f, "there is no way to walk from {from} to {to}"),
            Self::TooMuchWork => write!(f, "the level's routes are too long to lay out: use fewer or shorter ones"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Route {
    /// The level's own points, in walking order.
    pub points: Vec<Vec2>,
    /// Every corner of the walk, with the ways round walls.
    pub path: Vec<Vec2>,
    pub length: f32,
    pub jitter: f32,
    pub(super) lane: Lane,
    pub(super) approaches: OnceLock<Approaches>,
}

impl Route {
    /// The budget to share among all the routes of one level. It bounds both loading time and memory.
    pub const LOADING_BUDGET: u64 = 20_000_000;

    pub fn new(
        map: &Map,
        mut points: Vec<Vec2>,
        order: PointOrder,
        jitter: f32,
        budget: &mut u64,
    ) -> Result<Route, RouteError> {
        check_points(map, &points)?;
        match order {
            PointOrder::Listed => {}
            PointOrder::X => points.sort_by(|a, b| a.x.total_cmp(&b.x)),
            PointOrder::Y => points.sort_by(|a, b| a.y.total_cmp(&b.y)),
            PointOrder::Chain => points = chain(map, &points, budget)?,
        }
        let mut path = Vec::new();
        for leg in points.windows(2) {
            path.pop();
            path.extend(shortest_path(map, leg[0], leg[1], budget)?);
        }
        let length = length_of(&path);
        let lane = Lane::new(map, &path, length, jitter, budget)?;
        Ok(Route { points, path, length, jitter, lane, approaches: OnceLock::new() })
    }

    /// The point of the path that is `along` tiles from its start. Past an end it is that end.
    #[inline]
    pub fn centre(&self, along: f32) -> Vec2 {
        self.lane.centre(along)
    }

    /// The unit direction from start to end, turning smoothly at corners.
    #[inline]
    pub fn heading(&self, along: f32) -> Vec2 {
        unit(self.tangent(along)).unwrap_or(Vec2::X)
    }

    /// [`Self::heading`] before it is normalised.
    #[inline]
    pub fn tangent(&self, along: f32) -> Vec2 {
        self.lane.tangent(along)
    }

    /// Where a runner stands: `offset` to the side of `heading(along).perp()`, less where walls close in.
    /// It is always on floor, and has no state, so no speed can make a runner skip or circle a point.
    #[inline]
    pub fn place(&self, map: &Map, along: f32, offset: f32, turn_radius: f32, body_radius: f32) -> Vec2 {
        let wanted = self.lane.place(along, offset, turn_radius, body_radius);
        let blocked = map.unwalkable_around(tile_of(wanted));
        if blocked.is_empty() {
            wanted
        } else if blocked.has(IVec2::ZERO) {
            let on_path = self.lane.nearest_sample(along);
            map.slide(on_path, wanted - on_path, body_radius)
        } else {
            map.push_out(wanted, body_radius)
        }
    }

    /// For placing runners four at a time. Those who come near a wall need [`Self::place`].
    #[inline]
    pub fn cross_section(&self, along: f32) -> CrossSection {
        self.lane.cross_section(along)
    }

    /// Asks the cache for what [`Self::centre`] reads.
    #[inline]
    pub fn prefetch_centre(&self, along: f32) {
        self.lane.prefetch_centre(along);
    }

    /// The same for [`Self::place`] and [`Self::heading`].
    #[inline]
    pub fn prefetch_place(&self, along: f32) {
        self.lane.prefetch_place(along);
    }

    /// How far along the point closest to `at` is, looking near a guess so as not to jump to another bend.
    pub fn project(&self, at: Vec2, near_along: f32) -> f32 {
        self.lane.project(at, near_along).min(self.length)
    }

    /// Whether runners may pass over a tile.
    pub fn covers(&self, tile: IVec2) -> bool {
        self.lane.covers(tile)
    }
}

fn check_points(map: &Map, points: &[Vec2]) -> Result<(), RouteError> {
    if points.len() < 2 {
        return Err(RouteError::TooFewPoints);
    }
    if let Some(index) = points.iter().position(|&at| !at.is_finite() || !map.is_floor(tile_of(at))) {
        return Err(RouteError::OffFloor { index, at: points[index] });
    }
    match (1..points.len()).find(|&index| !map.connected(points[index - 1], points[index])) {
        Some(index) => Err(RouteError::NoWay { index, from: points[index - 1], to: points[index] }),
        None => Ok(()),
    }
}

/// How far from `a` to `b`, from 0 to 1, the segment comes closest to a point.
pub(super) fn closest_share(a: Vec2, b: Vec2, at: Vec2) -> f32 {
    ((at - a).dot(b - a) / a.distance_squared(b).max(1e-12)).clamp(0.0, 1.0)
}
