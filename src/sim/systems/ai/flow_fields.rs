//! Shares out the flow fields and works on them. However many follow them, they cost a fixed effort a tick.

use crate::content::Components;
use crate::map::{FlowField, Map, centre_of, tile_of, tiles_between};
use crate::sim::context::TickContext;
use crate::sim::state::{Body, FieldGoal, FlowFields, SharedField, THINK_PERIOD, Tags};
use crate::sim::systems::geometry::footprint;
use crate::sim::time::Tick;
use glam::Vec2;

const MAX_FIELDS: usize = 24;
/// Only this many may lead to a tile, so that a hunt always finds a field.
const MAX_TILE_FIELDS: usize = 16;
/// A field to a tile covers this many tiles each way from it.
const TILE_FIELD_REACH: i32 = 48;
/// Tiles worked in a tick, unless the map is so large that one field would take over a second.
const EFFORT: u32 = 1500;

/// The field for a goal, begun now if need be; `None` if all are taken.
pub fn request(fields: &mut FlowFields, clock: Tick, goal: FieldGoal) -> Option<u8> {
    let shared = &mut fields.shared;
    let id = shared.iter().position(|it| it.goal == goal).or_else(|| allocate(shared, clock, goal))?;
    shared[id].wanted_at = clock;
    Some(id as u8)
}

fn allocate(shared: &mut Vec<SharedField>, clock: Tick, goal: FieldGoal) -> Option<usize> {
    let to_tiles = shared.iter().filter(|it| it.is_in_use(clock) && matches!(it.goal, FieldGoal::Tile(_)));
    if matches!(goal, FieldGoal::Tile(_)) && to_tiles.count() >= MAX_TILE_FIELDS {
        return None;
    }
    if let Some(id) = shared.iter().position(|it| !it.is_in_use(clock)) {
        shared[id].field.clear();
        (shared[id].goal, shared[id].renew_at) = (goal, clock);
        return Some(id);
    }
    (shared.len() < MAX_FIELDS).then(|| {
        shared.push(SharedField { goal, field: FlowField::new(), wanted_at: clock, renew_at: clock });
        shared.len() - 1
    })
}

/// Whether one can walk straight there without meeting a wall, water or a fixed body on the way.
pub fn is_straight_walk(fields: &FlowFields, map: &Map, from: Vec2, to: Vec2, radius: f32, short_by: f32) -> bool {
    let clear_of_bodies = || {
        let (heading, length) = (to - from).normalize_and_length();
        let steps = (1..).map(|step| step as f32 / 2.0).take_while(|&done| done < length - short_by.max(0.75));
        !steps.filter_map(|done| map.index(tile_of(from + heading * done))).any(|tile| fields.obstacles[tile])
    };
    map.walkable_line(from, to, radius.min(0.25)) && (fields.marked.is_empty() || clear_of_bodies())
}

pub fn update_flow_fields(ctx: TickContext, tags: &Tags, body: &Body, fields: &mut FlowFields) {
    if fields.obstacles.is_empty() || ctx.clock.is_multiple_of(THINK_PERIOD) {
        mark_obstacles(ctx, tags, body, fields);
    }
    let mut effort = EFFORT.max(fields.obstacles.len() as u32 / 60);
    // A different field goes first each tick, so that none starves.
    let count = fields.shared.len();
    for turn in 0..count {
        let shared = &mut fields.shared[(turn + ctx.clock as usize) % count];
        if effort == 0 || !shared.is_in_use(ctx.clock) {
            continue;
        }
        if !shared.field.is_working() && shared.renew_at <= ctx.clock {
            begin(ctx, tags, body, shared);
        }
        if shared.field.is_working() {
            shared.field.advance(ctx.map, &fields.obstacles, &mut effort);
        }
    }
}

fn mark_obstacles(ctx: TickContext, tags: &Tags, body: &Body, fields: &mut FlowFields) {
    let (map, FlowFields { obstacles, marked, .. }) = (ctx.map, fields);
    obstacles.resize(map.size().element_product() as usize, false);
    marked.drain(..).for_each(|tile| obstacles[tile] = false);
    let is_fixed = |&row: &usize| tags.components[row] & (Components::BODY | Components::MOVE) == Components::BODY;
    for row in (0..tags.len()).filter(is_fixed) {
        let (low, high) = footprint(ctx.level, tags.kind[row], body.at[row]);
        for tile in tiles_between(low, high).filter_map(|tile| map.index(tile)) {
            if !std::mem::replace(&mut obstacles[tile], true) {
                marked.push(tile);
            }
        }
    }
}

fn begin(ctx: TickContext, tags: &Tags, body: &Body, shared: &mut SharedField) {
    let (map, rows) = (ctx.map, 0..tags.len());
    shared.renew_at = ctx.clock + THINK_PERIOD;
    match shared.goal {
        FieldGoal::Prey(factions) => {
            shared.field.begin(map, rows.filter(|&row| tags.is_prey(row, factions)).map(|row| body.at[row]), None);
        }
        FieldGoal::Warden => {
            let wardens = rows.filter(|&row| tags.has(row, Components::CONTROL));
            shared.field.begin(map, wardens.map(|row| body.at[row]), None);
        }
        FieldGoal::Leader(id) => shared.field.begin(map, tags.row(id).into_iter().map(|row| body.at[row]), None),
        FieldGoal::Tile(tile) => {
            let window = (tile - TILE_FIELD_REACH, tile + TILE_FIELD_REACH);
            shared.field.begin(map, std::iter::once(centre_of(tile)), Some(window));
            // The tile stays put; only a door or a crate can change the way to it.
            shared.renew_at += 8 * THINK_PERIOD;
        }
    }
}
