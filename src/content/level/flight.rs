//! Flyers move as walkers and runners do, but over a map that is all floor, where every route is straight lines.

use super::{Level, NamedRoute, RouteId};
use crate::map::{Map, PointOrder, Route};
use std::sync::OnceLock;

/// Laid out when first needed, so a night with no flyer pays nothing for it.
pub struct Sky {
    map: OnceLock<Map>,
    /// By route.
    flights: Vec<OnceLock<NamedRoute>>,
}

impl Sky {
    pub fn new(routes: usize) -> Self {
        Self { map: OnceLock::new(), flights: (0..routes).map(|_| OnceLock::new()).collect() }
    }
}

impl Level {
    pub fn sky_map(&self) -> &Map {
        self.sky.map.get_or_init(|| Map::all_floor(self.map.size()))
    }

    pub fn is_flight(&self, id: RouteId) -> bool {
        id.index() >= self.routes.len()
    }

    /// The same route, on foot or in the air.
    pub fn route_for(&self, id: RouteId, flies: bool) -> RouteId {
        let routes = self.routes.len() as u16;
        RouteId(id.0 % routes + if flies { routes } else { 0 })
    }

    /// The map that a route was laid on.
    #[inline]
    pub fn map_under(&self, id: RouteId) -> &Map {
        if self.is_flight(id) { self.sky_map() } else { &self.map }
    }

    fn flight(&self, index: usize) -> &NamedRoute {
        self.sky.flights[index].get_or_init(|| {
            let NamedRoute { name, route, .. } = &self.routes[index];
            let (points, budget) = (route.points.clone(), &mut { u64::MAX });
            let route = Route::new(self.sky_map(), points, PointOrder::Listed, route.jitter, budget);
            NamedRoute {
                name: name.clone(),
                route: route.expect("what can be walked can be flown"),
                is_walkable: false,
                crossings: Vec::new(),
            }
        })
    }
}

impl std::ops::Index<RouteId> for Level {
    type Output = NamedRoute;

    #[inline]
    fn index(&self, id: RouteId) -> &NamedRoute {
        self.routes.get(id.index()).unwrap_or_else(|| self.flight(id.index() - self.routes.len()))
    }
}
