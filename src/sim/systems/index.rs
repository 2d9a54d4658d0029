//! Readies the tables for the next tick: keeps a large horde in the order of the map, and rebuilds the spatial index.

use crate::content::{Components, Level, Outline};
use crate::sim::context::TickContext;
use crate::sim::physics::{FactionGrids, Hitboxes, SpatialIndex};
use crate::sim::state::{Actors, Body, Guns, Motion, PendingSwaps, Status, Tags};
use crate::sim::storage::RowSorter;
use crate::sim::time::Tick;
use glam::Vec2;

/// With fewer rows, what they read fits in the cache in any order.
const ROWS_WORTH_SORTING: usize = 25_000;
/// A sort begins once in this many ticks, and takes the first few of them.
const SORT_PERIOD: Tick = 48;
const SORT_TICKS: Tick = 16;

pub fn update(
    ctx: TickContext,
    actors: &mut Actors,
    guns: &mut Guns,
    pending: &mut PendingSwaps,
    sorter: &mut RowSorter,
    index: &mut SpatialIndex,
) {
    sort_rows(ctx, actors, guns, pending, sorter);
    rebuild(ctx, actors, index);
}

/// Neighbours in a sorted table read the same part of the grid. Left in the order of their spawning, a hundred
/// thousand rows miss the cache at nearly every step. Bullets come and go too fast for a sort to pay.
///
/// A sort is planned in one tick and carried out over many, so that no frame pays for all of it. Rows come and go
/// meanwhile, which leaves a few out of place until the next sort and does no other harm.
fn sort_rows(
    ctx: TickContext,
    actors: &mut Actors,
    guns: &mut Guns,
    pending: &mut PendingSwaps,
    sorter: &mut RowSorter,
) {
    let (map, turn) = (ctx.level.map.size(), (ctx.clock - 1) % SORT_PERIOD);
    if turn == 0 && actors.len() >= ROWS_WORTH_SORTING {
        sorter.plan(map, actors.body.at.iter().copied(), &mut pending.actors);
        let place = |&owner| actors.row(owner).map_or(Vec2::ZERO, |row| actors.body.at[row]);
        sorter.plan(map, guns.owner.iter().map(place), &mut pending.guns);
    }
    let Some(ticks_left @ 1..) = SORT_TICKS.checked_sub(turn) else { return };
    actors.swap_rows(sorter.take_share(&mut pending.actors, ticks_left, actors.len()));
    guns.swap_rows(sorter.take_share(&mut pending.guns, ticks_left, guns.len()));
}

/// Files everyone where they now stand.
pub fn rebuild(ctx: TickContext, actors: &Actors, index: &mut SpatialIndex) {
    let Actors { tags, body, motion, .. } = actors;
    let mut hitboxes = || index_hitboxes(ctx, tags, body, motion, &mut index.hitboxes);
    let mut factions = || index_factions(ctx.level, tags, body, &mut index.factions);
    if ctx.workers.is_worth_splitting(actors.len()) {
        ctx.workers.join(hitboxes, factions);
    } else {
        hitboxes();
        factions();
    }
}

fn index_hitboxes(ctx: TickContext, tags: &Tags, body: &Body, motion: &Motion, hitboxes: &mut Hitboxes) {
    hitboxes.set_motion(&body.velocity, ctx.swept_seconds());
    for (row, ((components, status), &radius)) in tags.components.iter().zip(&tags.status).zip(&body.radius).enumerate()
    {
        if components.contains(Components::BODY) && !status.contains(Status::DASHING) {
            if status.contains(Status::FLYING) {
                hitboxes.add_flyer(row);
            } else {
                hitboxes.add(row, radius, status.contains(Status::BOXY), status.contains(Status::BLOCKS_SIGHT));
            }
        }
    }
    let outline =
        |row: usize| ctx.level[tags.kind[row]].body.map_or(Outline::Round { radius: 0.0 }, |body| body.outline);
    hitboxes.rebuild(&body.at, &body.radius, outline, |row| tags.can_move(row).then(|| motion.distance_left[row]));
}

fn index_factions(level: &Level, tags: &Tags, body: &Body, factions: &mut FactionGrids) {
    factions.clear(level.factions.len());
    for row in 0..tags.len() {
        factions.add(row, tags.faction[row], tags.has(row, Components::HEALTH), tags.is_exposed(row));
    }
    factions.rebuild(&body.at, &body.radius);
}
