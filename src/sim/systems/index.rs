//! Readies the tables for the next tick: keeps a large horde in the order of the map, and rebuilds the spatial index.

use crate::content::{Components, Level, Outline};
use crate::cpu::{BATCH, bits};
use crate::sim::context::TickContext;
use crate::sim::physics::{Bodies, FactionGrids, Hitboxes, SpatialIndex};
use crate::sim::state::{Actors, Body, Guns, Motion, PendingSwaps, Status, StatusBatch, Tags};
use crate::sim::storage::RowSorter;
use crate::sim::time::Tick;
use glam::Vec2;

/// With fewer rows, what they read fits in the cache in any order.
const ROWS_WORTH_SORTING: usize = 25_000;
/// A sort begins once in this many ticks, and takes the first few of them.
const SORT_PERIOD: Tick = 48;
const SORT_TICKS: Tick = 16;

/// Neighbours in a sorted table read the same part of the grid. Left in the order of their spawning, a hundred
/// thousand rows miss the cache at nearly every step. Bullets come and go too fast for a sort to pay.
///
/// A sort is planned in one tick and carried out over many, so that no frame pays for all of it. Rows come and go
/// meanwhile, which leaves a few out of place until the next sort and does no other harm. A table that has
/// doubled in this tick is in no order at all, and the tick is slow anyway, so that one is sorted at once.
pub fn sort_rows(
    ctx: TickContext,
    index: &SpatialIndex,
    actors: &mut Actors,
    guns: &mut Guns,
    pending: &mut PendingSwaps,
    sorter: &mut RowSorter,
) {
    let (map, turn) = (ctx.level.map.size(), (ctx.clock - 1) % SORT_PERIOD);
    let is_large = actors.len() >= ROWS_WORTH_SORTING;
    let at_once = is_large && ctx.edition.floods_are_sorted_at_once() && actors.len() > 2 * index.rows();
    if at_once || is_large && turn == 0 {
        sorter.plan(map, actors.body.at.iter().copied(), &mut pending.actors);
        let place = |&owner| actors.row(owner).map_or(Vec2::ZERO, |row| actors.body.at[row]);
        sorter.plan(map, guns.owner.iter().map(place), &mut pending.guns);
    }
    let ticks_left @ 1.. = (if at_once { 1 } else { SORT_TICKS.saturating_sub(turn) }) else { return };
    actors.swap_rows(ctx.workers, sorter.take_share(&mut pending.actors, ticks_left, actors.len()));
    guns.swap_rows(sorter.take_share(&mut pending.guns, ticks_left, guns.len()));
}

/// Files everyone where they now stand.
pub fn rebuild(ctx: TickContext, actors: &Actors, index: &mut SpatialIndex) {
    rebuild_from(ctx, &actors.tags, &actors.body, &actors.motion, index);
}

pub fn rebuild_from(ctx: TickContext, tags: &Tags, body: &Body, motion: &Motion, index: &mut SpatialIndex) {
    let hitboxes = || index_hitboxes(ctx, tags, body, motion, &mut index.hitboxes);
    ctx.workers.join_over(tags.len(), hitboxes, || list_factions(ctx.level, tags, &mut index.factions));
    index.rebuild_factions(&body.at, &body.radius, ctx.edition.hordes_are_filed_once());
}

fn index_hitboxes(ctx: TickContext, tags: &Tags, body: &Body, motion: &Motion, hitboxes: &mut Hitboxes) {
    hitboxes.set_motion(&body.velocity, ctx.swept_seconds());
    let batches = tags.components.chunks(BATCH).zip(tags.status.chunks(BATCH)).zip(body.radius.chunks(BATCH));
    for (((components, status), radius), first) in batches.zip((0..).step_by(BATCH)) {
        let status = StatusBatch::of(status);
        let with = |wanted| status.with(wanted);
        let solid = bits(components, |it| it.contains(Components::BODY)) & !with(Status::DASHING);
        let (flying, boxes) = (solid & with(Status::FLYING), with(Status::BOXY));
        let bodies = Bodies { standing: solid & !flying, flying, boxes, sight_blockers: with(Status::BLOCKS_SIGHT) };
        hitboxes.add(first, radius, bodies);
    }
    let outline =
        |row: usize| ctx.level[tags.kind[row]].body.map_or(Outline::Round { radius: 0.0 }, |body| body.outline);
    let (components, distance_left) = (&tags.components[..body.len()], &motion.distance_left[..body.len()]);
    let way = |row: usize| components[row].contains(Components::MOVE).then_some(distance_left[row]);
    hitboxes.rebuild(ctx.workers, ctx.map.size().as_vec2(), &body.at, &body.radius, outline, way);
}

fn list_factions(level: &Level, tags: &Tags, factions: &mut FactionGrids) {
    factions.clear(level.factions.len(), tags.len());
    let batches = tags.faction.chunks(BATCH).zip(tags.components.chunks(BATCH));
    for ((sides, components), first) in batches.zip((0..).step_by(BATCH)) {
        let with = |wanted: Components| bits(components, |it| it.intersects(wanted));
        factions.add(first, sides, with(Components::HEALTH), with(Components::HEALTH | Components::BODY));
    }
}
