//! Turns each player's commands into their warden's walking, dashing and firing.

use crate::content::{Boost, Components, Control, Dash, Level, ZoneRole};
use crate::sim::commands::Commands;
use crate::sim::context::TickContext;
use crate::sim::events::Event;
use crate::sim::ids::PlayerId;
use crate::sim::rng::Purpose;
use crate::sim::state::{Actors, Body, Players, Status, Steer, Tags};
use crate::sim::systems::combat::knacks;
use crate::sim::systems::combat::shots::{self, FireContext, Shot};
use crate::sim::time::{DT, Tick, ticks};
use glam::Vec2;

/// Taking up another gun when one runs dry.
const SWAP_SECONDS: f32 = 0.2;

/// Walking and dashing only set the steering: movement then treats a warden like anyone else.
pub fn steer(
    ctx: TickContext,
    id: PlayerId,
    commands: &Commands,
    players: &mut Players,
    actors: &mut Actors,
    events: &mut Vec<Event>,
) {
    let Actors { tags, body, steering, motion, effects, .. } = actors;
    let Some(row) = players[id].row(tags) else { return };
    if steering.rush_until[row] <= ctx.clock {
        tags.status[row].remove(Status::DASHING);
    }
    let Some(control) = control_of(ctx.level, tags, row) else { return };
    let (walk, boost, player) =
        (commands.walk_vector(), players.boost_of(ctx.level, tags, effects, row), &mut players[id]);

    if walk != Vec2::ZERO {
        player.walked_at = ctx.clock;
    }
    body.facing[row] = commands.aim_vector();
    tags.status[row].insert(Status::AIMING);
    motion.steer[row] = Steer::Straight;
    // Far enough that no speed arrives within a tick.
    steering.goal[row] = body.at[row] + walk * 100.0;
    // Movement applies an aura's share of the boost, as it does for everyone.
    let aura = effects.buff[row].map_or(1.0, |buff| ctx.level[buff].boost.speed).max(0.01);
    steering.throttle[row] = walk.length() * boost.speed / aura;

    if let Some(dash) = control.dash.filter(|_| commands.dash && player.dash_ready_at <= ctx.clock) {
        steering.rush[row] = walk.normalize_or(body.facing[row]) * dash.speed;
        steering.rush_until[row] = ctx.clock + ticks(dash.seconds).max(1);
        tags.status[row].insert(Status::DASHING);
        player.dashed_at = ctx.clock;
        player.dash_ready_at = steering.rush_until[row].max(ctx.clock + ticks(dash_reload(dash, &boost)));
        events.push(Event::Dash { who: tags.actor_ref(body, row) });
    }
}

pub fn shoot(ctx: TickContext, id: PlayerId, commands: &Commands, players: &mut Players, firing: &mut FireContext) {
    let Some(row) = players[id].row(firing.tags) else { return };
    let Some(control) = control_of(ctx.level, firing.tags, row) else { return };
    if !commands.fire && players[id].reload.is_ready() {
        let most = knacks::bank(players.acting_buffs(ctx.level, firing.tags, firing.effects, row));
        players[id].reload.save_up(DT, most);
    }
    players[id].reload.count_down();
    while commands.fire && players[id].reload.is_ready() && pull_trigger(ctx, id, row, control, players, firing) {}
    players[id].reload.rest();
}

/// Returns whether it fired.
fn pull_trigger(
    ctx: TickContext,
    id: PlayerId,
    row: usize,
    control: &Control,
    players: &mut Players,
    firing: &mut FireContext,
) -> bool {
    let player = &mut players[id];
    let Some(gun) = player.gun_in_hand() else { return false };
    if gun.ammo == Some(0) {
        player.selected_gun = player.guns.iter().position(|gun| gun.ammo != Some(0)).unwrap_or(player.selected_gun);
        player.reload.add(SWAP_SECONDS);
        firing.events.push(Event::OutOfAmmo { player: id });
        return false;
    }
    let (at, heading) = (firing.body.at[row], firing.body.facing[row]);
    if firing.physics.query().wall_between(at, at + heading * control.muzzle) {
        return false;
    }
    let shot = Shot {
        shooter: row,
        weapon: gun.weapon,
        heading,
        muzzle: control.muzzle,
        target: None,
        even: false,
        is_echo: false,
    };
    shots::fire(ctx, players, shot, &mut ctx.rng.stream(Purpose::Shot, firing.bullets.len() as u32), firing);
    let (boost, player) = (players.boost_of(ctx.level, firing.tags, firing.effects, row), &mut players[id]);
    player.guns[player.selected_gun].ammo = gun.ammo.map(|left| left - 1);
    player.reload.spend(shots::reload_seconds(&ctx.level[gun.weapon], &boost));
    true
}

pub(super) fn dash_reload(dash: Dash, boost: &Boost) -> f32 {
    dash.reload / boost.dash_rate
}

/// From 0 just after a dash to 1 when the next is ready; `None` for a warden who is dead or cannot dash.
pub fn dash_readiness(level: &Level, clock: Tick, players: &Players, actors: &Actors, id: PlayerId) -> Option<f32> {
    let (tags, row) = (&actors.tags, players[id].row(&actors.tags)?);
    let dash = level[tags.kind[row]].control.as_ref()?.dash?;
    let reload = dash_reload(dash, &players.boost_of(level, tags, &actors.effects, row));
    let wait = players[id].dash_ready_at.saturating_sub(clock) as f32 * DT;
    Some(1.0 - (wait / reload.max(DT)).min(1.0))
}

fn control_of<'a>(level: &'a Level, tags: &Tags, row: usize) -> Option<&'a Control> {
    level[tags.kind[row]].control.as_ref().filter(|_| tags.has(row, Components::CONTROL))
}

/// Only stepping in counts, so a restart that puts a warden back inside a zone does not cause the next.
pub fn steps_into_restart_zone(level: &Level, tags: &Tags, body: &Body, players: &mut Players) -> bool {
    let mut anyone = false;
    for player in players.iter_mut() {
        let Some(at) = player.row(tags).map(|row| body.at[row]) else { continue };
        let is_inside = level.zone_areas(ZoneRole::RestartWave).any(|area| area.contains(at));
        anyone |= !std::mem::replace(&mut player.in_restart_zone, is_inside) && is_inside;
    }
    anyone
}
