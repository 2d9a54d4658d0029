//! Whom the camera follows.

use super::camera::FollowTarget;
use super::marks::Marks;
use crate::sim::{PlayerId, World};
use glam::Vec2;

/// The wardens of this window's players or, while none of those stands, everyone's. `None` once all have fallen.
pub fn follow_target(world: &World, marks: &Marks, lag: f32) -> Option<FollowTarget> {
    let (body, living) = (&world.actors.body, world.players.living(&world.actors.tags));
    let is_own = |player: PlayerId| marks.cursors[player.index()].is_some();
    let has_own = living.clone().any(|(player, _)| is_own(player));
    let mut places = living.filter(|&(player, _)| is_own(player) || !has_own).map(|(player, row)| {
        let predicted = marks.predicted.filter(|it| it.warden == world.actors.tags.id[row]);
        (player, predicted.map_or(body.at[row] - body.velocity[row] * lag, |it| it.at))
    });
    let (first, at) = places.next()?;
    let (min, max) = places.fold((at, at), |(min, max), (_, at)| (min.min(at), max.max(at)));
    // Several aims would pull it to and fro.
    let aim = marks.cursors[first.index()].and_then(|cursor| cursor.aim).filter(|_| min == max);
    Some(FollowTarget { at: min.midpoint(max), spread: max - min, aim, clear: marks.clear })
}

/// A target that holds the camera where it was.
pub fn resting_at(at: Vec2, marks: &Marks) -> FollowTarget {
    FollowTarget { at, spread: Vec2::ZERO, aim: None, clear: marks.clear }
}
