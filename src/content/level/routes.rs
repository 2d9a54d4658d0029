//! How a group runs its route: which way, where it gets on, and where it leaves the map.

use super::{Group, Level, RouteId};
use glam::Vec2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum End {
    Start,
    End,
}

impl End {
    /// Whether a runner that makes for this end comes to `along` after `other`.
    pub fn is_later(self, along: f32, other: f32) -> bool {
        if self == Self::Start { along < other } else { along > other }
    }
}

impl Level {
    /// Each route that the group may take, on foot or in the air, and the end that it runs for.
    pub fn destinations(&self, group: &Group) -> impl Iterator<Item = (RouteId, End)> {
        group.routes.iter().map(|&id| self.destination(group, id))
    }

    /// The end is the one that the group names, or else the one farther along from where its spawner joins the route.
    pub fn destination(&self, group: &Group, id: RouteId) -> (RouteId, End) {
        let id = self.route_for(id, self[group.kind].flies);
        (id, group.toward.unwrap_or_else(|| self.farther_end(id, self[group.from].at)))
    }

    pub fn farther_end(&self, id: RouteId, from: Vec2) -> End {
        if self.join_along(None, id, from) > self[id].route.length / 2.0 { End::Start } else { End::End }
    }

    /// The points at which the group's runners may escape.
    pub fn exit_points(&self, group: &Group) -> impl Iterator<Item = Vec2> {
        let exit = |(id, end): (RouteId, End)| {
            self[id].route.centre(if end == End::Start { 0.0 } else { self[id].route.length })
        };
        self.destinations(group).map(exit)
    }

    /// How far from the route's start a runner gets on to it, having spawned at `at`. `toward` is what its group names.
    pub fn join_along(&self, toward: Option<End>, id: RouteId, at: Vec2) -> f32 {
        const AT_AN_END: f32 = 0.25;
        let route = &self[id].route;
        let ends = if toward == Some(End::Start) { [route.length, 0.0] } else { [0.0, route.length] };
        // A route may pass its own end again later; whoever starts there runs all of it.
        let end = ends.into_iter().find(|&end| route.centre(end).distance(at) < AT_AN_END);
        end.or_else(|| route.join(self.map_under(id), at).map(|join| join.along)).unwrap_or(ends[0])
    }

    /// Where the group's spawner joins a route that it runs toward `end`: of passes that are equally near, the first.
    pub fn spawners_pass(&self, group: &Group, id: RouteId, end: End) -> f32 {
        let at = self[group.from].at;
        let nearest = self.join_along(group.toward, id, at);
        let passes = self[id].route.passes_as_near(self.map_under(id), at, nearest);
        passes.fold(nearest, |first, other| if end.is_later(first, other) { other } else { first })
    }

    /// [`Self::join_along`], but never on a later pass of a loop or a U-turn than [`Self::spawners_pass`].
    pub fn join_by_pass(&self, group: &Group, id: RouteId, end: End, pass: f32, at: Vec2) -> f32 {
        let (route, nearest) = (&self[id].route, self.join_along(group.toward, id, at));
        let skips = |from: f32| end.is_later(nearest, from) && route.doubles_back(from, nearest);
        skips(pass).then(|| route.project(at, pass)).filter(|&on_pass| skips(on_pass)).unwrap_or(nearest)
    }
}
