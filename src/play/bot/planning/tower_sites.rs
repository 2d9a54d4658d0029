//! The places where a tower could stand, and the stretches of road that each can see.

use glam::Vec2;

use crate::content::{Level, RouteId, ZoneRole};
use crate::map::{centre_of, tile_of};

const MAX_SAMPLES: usize = 300;
pub(super) const MOST_SITES: usize = 250;
const LONGEST_SIGHT: f32 = 16.0;
/// How many tiles from a road a site may be.
const ROADSIDE: i32 = 3;

/// A route, on foot or in the air, or else the ground round the warden, where hunters come.
type Road = Option<RouteId>;

/// A point on the enemy's way.
struct RoadSample {
    at: Vec2,
    road: Road,
    length: f32,
}

/// The stretches of road that can be seen from a place.
pub(super) struct Coverage {
    pub at: Vec2,
    /// The road, the distance to each stretch, and the length of that road so far. By road, then nearest first.
    stretches: Vec<(Road, f32, f32)>,
}

impl Coverage {
    /// The tiles of a road that are in sight and in range.
    pub fn covers(&self, road: Road, range: f32) -> f32 {
        let end = self.stretches.partition_point(|it| it.0 < road || it.0 == road && it.1 < range);
        self.stretches[..end].last().filter(|it| it.0 == road).map_or(0.0, |it| it.2)
    }
}

pub(super) struct SiteMap {
    samples: Vec<RoadSample>,
    pub sites: Vec<Coverage>,
}

impl SiteMap {
    /// `home` is where the warden stands.
    pub fn new(level: &Level, home: Vec2) -> SiteMap {
        let mut is_taken = vec![false; 2 * level.routes.len()];
        level.groups.iter().flat_map(|group| level.destinations(group)).for_each(|(id, _)| is_taken[id.index()] = true);
        let roads = || (0..).map(RouteId).zip(&is_taken).filter(|(_, is_taken)| **is_taken).map(|(id, _)| id);
        let spacing = (roads().map(|id| level[id].route.length).sum::<f32>() / MAX_SAMPLES as f32).max(1.0);
        let mut samples = Vec::new();
        for (road, route) in roads().map(|id| (Some(id), &level[id].route)) {
            let stops = (0..(route.length / spacing) as u32).map(|stop| route.centre((stop as f32 + 0.5) * spacing));
            samples.extend(stops.map(|at| RoadSample { at, road, length: spacing }));
        }
        let yard = square(2).map(|offset| home + offset.as_vec2() * 2.5).filter(|&at| level.map.connected(at, home));
        samples.extend(yard.map(|at| RoadSample { at, road: None, length: 0.5 }));

        let beside =
            samples.iter().flat_map(|sample| square(ROADSIDE).map(|offset| (tile_of(sample.at) + offset).to_array()));
        let mut tiles: Vec<[i32; 2]> = beside.collect();
        tiles.sort_unstable();
        tiles.dedup();
        tiles.retain(|&tile| {
            let is_road = level.routes.iter().any(|named| named.is_walkable && named.route.covers(tile.into()));
            let is_reserved = level.zone_areas(ZoneRole::NoBuild).any(|area| area.contains(centre_of(tile.into())));
            level.map.is_floor(tile.into()) && !is_road && !is_reserved
        });
        let mut site_map = SiteMap { samples, sites: Vec::new() };
        let spread_out = tiles.iter().step_by(tiles.len().div_ceil(MOST_SITES).max(1));
        site_map.sites = spread_out.map(|&tile| site_map.coverage(level, centre_of(tile.into()))).collect();
        site_map
    }

    pub fn coverage(&self, level: &Level, at: Vec2) -> Coverage {
        let seen = self
            .samples
            .iter()
            .filter(|sample| sample.at.distance(at) < LONGEST_SIGHT && !level.map.wall_near(at, sample.at));
        let mut stretches: Vec<_> = seen.map(|sample| (sample.road, sample.at.distance(at), sample.length)).collect();
        stretches.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for next in 1..stretches.len() {
            if stretches[next - 1].0 == stretches[next].0 {
                stretches[next].2 += stretches[next - 1].2;
            }
        }
        Coverage { at, stretches }
    }
}

fn square(reach: i32) -> impl Iterator<Item = glam::IVec2> {
    (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| glam::ivec2(x, y)))
}
