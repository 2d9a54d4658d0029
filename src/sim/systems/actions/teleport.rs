//! The `teleport` action: a jump toward the actor's goal, through whatever is between.

use crate::content::Components;
use crate::sim::context::TickContext;
use crate::sim::events::Event;
use crate::sim::physics::SpatialQuery;
use crate::sim::state::{Actors, Status, Steer};
use crate::sim::systems::ai::nearest_prey;
use crate::sim::systems::geometry::gap_between;
use crate::sim::systems::movement::{route_left, stop_at_gates};
use glam::Vec2;

/// Landing places are tried this far apart, from the farthest back.
const STEP: f32 = 0.25;

pub fn teleport(ctx: TickContext, query: &SpatialQuery, actors: &mut Actors, row: usize, tiles: f32) -> Option<Event> {
    let (from, radius) = (actors.body.at[row], actors.body.radius[row]);
    let ground = ctx.for_mover(actors.tags.flies(row)).map;
    actors.body.at[row] = match actors.steering.route[row].filter(|_| actors.motion.steer[row] == Steer::Run) {
        Some(id) => {
            let (Actors { tags, steering, motion, .. }, named) = (&mut *actors, &ctx.level[id]);
            let forward = if tags.status[row].contains(Status::BACKWARD) { -1.0 } else { 1.0 };
            let to = (motion.along[row] + forward * tiles).clamp(0.0, named.route.length);
            motion.along[row] = stop_at_gates(ctx, named, radius, to, to);
            motion.distance_left[row] = route_left(&named.route, tags.status[row], motion.along[row]);
            named.route.place(ground, motion.along[row], motion.offset[row], steering.turn_radius[row], radius)
        }
        None => {
            let (goal, room) = goal_of(ctx, query, actors, row)?;
            let is_dashing = actors.tags.status[row].contains(Status::DASHING);
            let ahead =
                if is_dashing { actors.steering.rush[row].normalize_or_zero() } else { actors.body.facing[row] };
            let (heading, far) = ((goal.unwrap_or(from) - from).normalize_or(ahead), tiles.min(room));
            let mut spots = (0..=(far / STEP) as u32).map(|step| from + heading * (far - step as f32 * STEP));
            // Never into a pocket that leads nowhere.
            let leads_on =
                |&spot: &Vec2| ground.connected(spot, from) || goal.is_some_and(|goal| ground.connected(spot, goal));
            ground.push_out(spots.find(leads_on)?, radius)
        }
    };
    (actors.body.at[row] != from).then(|| Event::Teleport { who: actors.tags.actor_ref(&actors.body, row), from })
}

/// Where it is bound, or `None` for the way that it faces or dashes, and how far it may go before it gets there.
fn goal_of(ctx: TickContext, query: &SpatialQuery, actors: &Actors, row: usize) -> Option<(Option<Vec2>, f32)> {
    let Actors { tags, body, steering, motion, mind, .. } = actors;
    let place = |goal: Vec2| (Some(goal), goal.distance(body.at[row]));
    let hunted = || tags.status[row].contains(Status::HUNTING).then(|| nearest_prey(ctx, query, tags, body, row))?;
    let prey = mind.target[row].and_then(|id| tags.row(id)).or_else(hunted);
    Some(match (motion.steer[row], steering.route[row], prey) {
        _ if tags.has(row, Components::CONTROL) => (None, f32::MAX),
        (Steer::Rejoin, Some(route), _) => place(ctx.level[route].route.centre(motion.along[row])),
        (_, _, Some(prey)) => (Some(body.at[prey]), gap_between(ctx.level, tags, body, row, prey).max(0.0)),
        (Steer::Straight | Steer::Flow(_), ..) => place(steering.goal[row]),
        (Steer::Wander, ..) => (None, f32::MAX),
        _ => return None,
    })
}
