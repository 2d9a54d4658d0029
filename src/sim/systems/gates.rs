//! Moves out whoever stands in a gate that has just shut.

use super::geometry::footing;
use super::lifecycle::rank_leaders;
use super::{index, movement};
use crate::map::Tile;
use crate::sim::context::TickContext;
use crate::sim::physics::SpatialIndex;
use crate::sim::state::{Actors, Steer, World};

/// It comes between ticks, once the ground has changed.
pub fn clear_gateways(ctx: TickContext, world: &mut World, spatial_index: &mut SpatialIndex) {
    let Actors { tags, body, steering, motion, .. } = &mut world.actors;
    for row in 0..tags.len() {
        if ctx.map.tile_at(body.at[row]) != Tile::Wall || tags.flies(row) {
            continue;
        }
        if let Some(id) = steering.route[row].filter(|_| motion.steer[row] == Steer::Run) {
            let named = &ctx.level[id];
            let along = movement::stop_at_gates(ctx, named, body.radius[row], motion.along[row], motion.along[row]);
            (motion.along[row], body.at[row]) = (along, named.route.centre(along));
            motion.distance_left[row] = movement::route_left(&named.route, tags.status[row], along);
        }
        body.at[row] = footing(ctx, body.at[row]);
    }
    for at in world.pickups.at.iter_mut().filter(|at| ctx.map.tile_at(**at) == Tile::Wall) {
        *at = footing(ctx, *at);
    }
    rank_leaders(tags, motion, &mut world.counts.leaders);
    index::rebuild(ctx, &world.actors, spatial_index);
}
