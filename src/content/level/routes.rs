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
    /// The group's route and the end that it runs for: the one that it names, or else the one farther along the route
    /// from where its spawner joins it.
    pub fn destination(&self, group: &Group) -> Option<(RouteId, End)> {
        let id = group.route?;
        let farther_end = || {
            let is_past_half = self.join_along(group, id, self[group.from].at) > self[id].route.length / 2.0;
            if is_past_half { End::Start } else { End::End }
        };
        Some((id, group.toward.unwrap_or_else(farther_end)))
    }

    /// The point at which the group's runners escape.
    pub fn exit_point(&self, group: &Group) -> Option<Vec2> {
        let (id, end) = self.destination(group)?;
        let route = &self[id].route;
        Some(route.centre(if end == End::Start { 0.0 } else { route.length }))
    }

    /// How far from the route's start one of the group gets on to it, having spawned at `at`.
    pub fn join_along(&self, group: &Group, id: RouteId, at: Vec2) -> f32 {
        const AT_AN_END: f32 = 0.25;
        let route = &self[id].route;
        let ends = if group.toward == Some(End::Start) { [route.length, 0.0] } else { [0.0, route.length] };
        // A route may pass its own end again later; whoever starts there runs all of it.
        let end = ends.into_iter().find(|&end| route.centre(end).distance(at) < AT_AN_END);
        end.or_else(|| route.join(&self.map, at).map(|join| join.along)).unwrap_or(ends[0])
    }

    /// Where the group's spawner joins a route that it runs toward `end`: of passes that are equally near, the first.
    pub fn spawners_pass(&self, group: &Group, id: RouteId, end: End) -> f32 {
        let at = self[group.from].at;
        let nearest = self.join_along(group, id, at);
        let passes = self[id].route.passes_as_near(&self.map, at, nearest);
        passes.fold(nearest, |first, other| if end.is_later(first, other) { other } else { first })
    }

    /// [`Self::join_along`], but never on a later pass of a loop or a U-turn than [`Self::spawners_pass`].
    pub fn join_by_pass(&self, group: &Group, id: RouteId, end: End, pass: f32, at: Vec2) -> f32 {
        let (route, nearest) = (&self[id].route, self.join_along(group, id, at));
        let skips = |from: f32| end.is_later(nearest, from) && route.doubles_back(from, nearest);
        skips(pass).then(|| route.project(at, pass)).filter(|&on_pass| skips(on_pass)).unwrap_or(nearest)
    }
}
