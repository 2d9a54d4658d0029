//! The one place that writes an actor's row, for a first spawn and for a revival alike.

use super::counts::count_in;
use crate::content::{Boost, Components, Control, Level, Outline};
use crate::sim::context::TickContext;
use crate::sim::events::Event;
use crate::sim::ids::ActorId;
use crate::sim::rng::{Purpose, between};
use crate::sim::state::{
    AbilityTimerRow, ActorRow, BodyRow, CarriedGun, EffectsRow, GunRow, GunStatus, Guns, HealthRow, MindRow, MotionRow,
    Player, Queues, RecordRow, Reload, RouteStart, Spawn, Status, Steer, SteeringRow, TagsRow, Timers, World,
};
use crate::sim::systems::geometry::footing;
use crate::sim::systems::movement::ROUTE_HALF_WIDTH;
use crate::sim::time::ticks;
use glam::Vec2;
use std::num::NonZeroU32;

/// The room that the queue keeps after a horde has come all at once.
const SPAWNS_KEPT: usize = 2048;
const TURN_RADIUS: [f32; 2] = [0.3, 0.8];
/// All that the profiler's extra enemies keep, so that thousands of them do not end the night that is being measured.
const HARMLESS: Components =
    Components::HEALTH.union(Components::BODY).union(Components::MOVE).union(Components::CORPSE);

/// A spawn takes a slot of its kind from the graveyard if there is one. It enters every table, so it is lent the world.
pub fn spawn_queued(ctx: TickContext, world: &mut World, generations_used: &mut u32, queues: &mut Queues) {
    let World { actors, guns, timers, graveyard, players, waves, counts, stats, .. } = world;
    for mut spawn in queues.spawns.drain(..) {
        if ctx.ground.shut_areas().iter().any(|gate| gate.contains(spawn.at)) && !ctx.level[spawn.kind].flies {
            spawn.at = footing(ctx, spawn.at);
        }
        let parked = graveyard.take(spawn.kind);
        let slot = parked.unwrap_or_else(|| actors.tags.new_slot());
        stats.revived += u64::from(parked.is_some());
        stats.created += u64::from(parked.is_none());
        let id = ActorId { slot, generation: NonZeroU32::MIN.saturating_add(*generations_used) };
        *generations_used = generations_used.wrapping_add(1);

        let (row, kind) = (actors.len(), &ctx.level[spawn.kind]);
        actors.push(new_row(ctx, id, &spawn));
        if actors.tags.status[row].contains(Status::HOSTILE) {
            actors.steering.speed[row] *= players.hostile_boost.speed;
        }
        equip(ctx, id, &spawn, guns, timers);
        if let Some(control) = &kind.control {
            if players[spawn.player].fallen.is_some() {
                actors.health.current[row] *= f64::from(ctx.level.rules.coop.raise_health);
            }
            take_control(ctx.level, id, control, &mut players[spawn.player]);
        }
        count_in(ctx.level, actors, row, waves, counts);
        if let Some(wave) = spawn.wave.and_then(|member| stats.wave(member.wave.get())) {
            wave.spawned += 1;
        }
        queues.events.push(Event::Spawn { who: actors.tags.actor_ref(&actors.body, row), revived: parked.is_some() });
    }
    queues.spawns.shrink_to(SPAWNS_KEPT);
}

/// Gives it its rows in the side tables.
pub(super) fn equip(ctx: TickContext, id: ActorId, spawn: &Spawn, guns: &mut Guns, timers: &mut Timers) {
    let kind = &ctx.level[spawn.kind];
    if let Some(gun) = &kind.gun {
        let (strategy, reload) = (spawn.strategy.unwrap_or(gun.strategy), Reload::default());
        guns.push(GunRow { owner: id, strategy, reload, target: None, status: GunStatus::Idle, aim: spawn.facing });
    }
    if let Some(first) = kind.abilities.first() {
        timers.abilities.push(AbilityTimerRow { owner: id, next: 0, due_at: ctx.clock + ticks(first.after) });
    }
}

fn take_control(level: &Level, warden: ActorId, control: &Control, player: &mut Player) {
    player.warden = Some(warden);
    // One who is raised still has what he carried.
    if player.fallen.take().is_none() {
        player.guns = control.weapons.iter().map(|&weapon| CarriedGun::new(level, weapon)).collect();
    }
}

pub(super) fn new_row(ctx: TickContext, id: ActorId, spawn: &Spawn) -> ActorRow {
    let kind = &ctx.level[spawn.kind];
    let faction = spawn.faction.unwrap_or(kind.faction);
    let hostile = ctx.level.is_hostile(kind, faction);
    let health_scale = spawn.scaling.health * if hostile { ctx.difficulty.health } else { 1.0 };
    let health = kind.max_health(health_scale);
    let radius = kind.body.map_or(0.0, |body| match body.outline {
        Outline::Round { radius } => radius,
        Outline::Box { size } => size.length() / 2.0,
    });
    let start = spawn.route.filter(|_| kind.speed.is_some());

    let mut status = Status::empty();
    status.set(Status::HOSTILE, hostile);
    status.set(Status::SUMMONED, spawn.summoned);
    status.set(Status::HUNTING, spawn.hunts);
    status.set(Status::FLYING, kind.flies);
    status.set(Status::BACKWARD, start.is_some_and(|start| start.backward));
    status.set(Status::BOXY, kind.body.is_some_and(|body| matches!(body.outline, Outline::Box { .. })));
    status.set(Status::BLOCKS_SIGHT, kind.body.is_some_and(|body| body.blocks_sight));

    let mut rng = ctx.rng.stream(Purpose::Spawn, id.generation.get());
    let (mut steer, mut offset, mut distance_left, mut facing) = (Steer::Stand, 0.0, f32::MAX, spawn.facing);
    if let Some(RouteStart { route, along, backward }) = start {
        let route = &ctx.level[route].route;
        let astray = spawn.at - route.centre(along);
        let on_route = astray.length() <= ROUTE_HALF_WIDTH;
        let across = if on_route { astray.dot(route.heading(along).perp()) } else { 0.0 };
        steer = if on_route { Steer::Run } else { Steer::Rejoin };
        offset = across + between(&mut rng, [-route.jitter, route.jitter]);
        distance_left =
            if backward { along } else { route.length - along } + if on_route { 0.0 } else { astray.length() };
        facing = route.heading(along) * if backward { -1.0 } else { 1.0 };
    }

    let components = (kind.components - kind.disabled) & if spawn.harmless { HARMLESS } else { Components::all() };
    // A warden's traits are summed with its boons instead.
    let traits = kind.traits.iter().filter(|_| kind.control.is_none());
    let boost = traits.fold(Boost::NONE, |boost, &buff| boost.and(ctx.level[buff].boost));
    let (at, regen) = (spawn.at, kind.health.as_ref().map_or(0.0, |health| boost.regen_from(health.regen)));
    let shield = kind.health.as_ref().map_or(0.0, |it| it.scaled_shield(health));
    ActorRow {
        tags: TagsRow { id, kind: spawn.kind, faction, components, status },
        body: BodyRow { at, velocity: Vec2::ZERO, facing, radius },
        health: HealthRow { current: health.into(), max: health, shield, regen, claimed: 0.0, hurt_at: 0 },
        steering: SteeringRow {
            speed: kind.speed.unwrap_or(0.0) * spawn.scaling.speed * boost.speed,
            throttle: 1.0,
            goal: at,
            stop_distance: 0.0,
            path: None,
            rush: Vec2::ZERO,
            rush_until: 0,
            route: start.map(|start| start.route),
            turn_radius: between(&mut rng, TURN_RADIUS),
        },
        motion: MotionRow {
            steer,
            distance_left,
            knockback: Vec2::ZERO,
            along: start.map_or(0.0, |start| start.along),
            offset,
        },
        mind: MindRow {
            target: None,
            last_seen: at,
            search_until: 0,
            home: at,
            placement: spawn.placement,
            patrol_leg: 0,
            leader: spawn.player,
        },
        effects: EffectsRow { slow_to: 1.0, slow_until: 0, slowed_by: None, buff: None, buff_until: 0, burn: None },
        record: RecordRow {
            wave: spawn.wave,
            scaling: spawn.scaling,
            born_as: spawn.kind,
            phase_passed: f32::MAX,
            paid: spawn.paid,
            dealt: spawn.dealt,
            kills: spawn.kills,
        },
    }
}
