//! Draws each pickup to the nearest warden who has a use for it, and hands it over.

use super::gifts;
use crate::sim::context::TickContext;
use crate::sim::events::Event;
use crate::sim::ids::PlayerId;
use crate::sim::setup::Setup;
use crate::sim::state::{Body, Economy, Effects, Health, Pickups, Players, Tags};
use crate::sim::time::DT;
use glam::Vec2;

const FLYING_SPEED: f32 = 11.0;
const ARMS_REACH: f32 = 0.3;

#[derive(Clone, Copy)]
struct Collector {
    player: PlayerId,
    row: usize,
    at: Vec2,
    reach: f32,
    magnet: f32,
}

pub fn collect(
    ctx: TickContext,
    tags: &Tags,
    body: &Body,
    effects: &Effects,
    health: &mut Health,
    players: &mut Players,
    economy: &mut Economy,
    pickups: &mut Pickups,
    events: &mut Vec<Event>,
) {
    let mut collectors = [None; Setup::MAX_PLAYERS as usize];
    for (player, row) in players.living(tags) {
        collectors[player.index()] = ctx.level[tags.kind[row]].control.as_ref().map(|control| {
            let reach = body.radius[row] + ARMS_REACH;
            let magnet = reach.max(control.magnet * players.boost_of(ctx.level, tags, effects, row).magnet);
            Collector { player, row, at: body.at[row], reach, magnet }
        });
    }
    let collectors = &collectors[..players.len()];
    for index in (0..pickups.len()).rev() {
        if pickups.expires_at[index] <= ctx.clock {
            pickups.swap_remove(index);
            continue;
        }
        let (pickup, at) = (pickups.kind[index], pickups.at[index]);
        let takers = collectors.iter().flatten().filter(|it| {
            at.distance_squared(it.at) <= it.magnet * it.magnet
                && !gifts::is_wasted(ctx.level, ctx.level[pickup].gives, health, &players[it.player], it.row)
        });
        let Some(nearest) = takers.min_by(|a, b| at.distance_squared(a.at).total_cmp(&at.distance_squared(b.at)))
        else {
            continue;
        };
        if at.distance(nearest.at) <= nearest.reach {
            gifts::give(ctx, ctx.level[pickup].gives, tags, health, &mut players[nearest.player], economy);
            pickups.swap_remove(index);
            events.push(Event::Take { player: nearest.player, pickup, at });
        } else if !ctx.map.wall_near(at, nearest.at) {
            pickups.at[index] = at.move_towards(nearest.at, FLYING_SPEED * DT);
        }
    }
}
