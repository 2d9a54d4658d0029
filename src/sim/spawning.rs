//! The one place that writes an actor's row, for a first spawn and for a revival alike.

use super::actors::{Actor, Member};
use super::dice::{Purpose, between};
use super::warden::Warden;
use super::world::{Now, Queues, World};
use super::{ActorId, Event, Status, Steer};
use crate::content::{Components, FactionId, KindId, Outline, RouteId, Strategy};
use glam::Vec2;
use std::num::NonZeroU32;

/// Waves wait, and `spawn` actions bring nothing, while this many are alive.
const MAX_ALIVE: usize = 250_000;
const TURN_RADIUS: [f32; 2] = [0.3, 0.8];

#[derive(Clone, Copy)]
pub(super) struct Birth {
    pub kind: KindId,
    pub at: Vec2,
    pub facing: Vec2,
    pub faction: Option<FactionId>,
    pub strategy: Option<Strategy>,
    pub course: Option<Course>,
    pub member: Option<Member>,
    pub placement: Option<u32>,
    pub health_scale: f32,
    pub speed_scale: f32,
    pub summoned: bool,
    /// Hunts, with nothing to hurt with.
    pub extra: bool,
    pub paid: u32,
    /// The damage dealt and the kills that an upgrade inherits.
    pub record: (f32, u32),
}

/// Where a new runner joins its route, and which way it goes.
#[derive(Clone, Copy)]
pub(super) struct Course {
    pub route: RouteId,
    pub along: f32,
    pub backward: bool,
}

impl Birth {
    pub fn new(kind: KindId, at: Vec2) -> Self {
        Self {
            kind,
            at,
            facing: Vec2::X,
            faction: None,
            strategy: None,
            course: None,
            member: None,
            placement: None,
            health_scale: 1.0,
            speed_scale: 1.0,
            summoned: false,
            extra: false,
            paid: 0,
            record: (0.0, 0),
        }
    }
}

/// How many more births may be queued.
pub(super) fn room(alive: usize, births: &[Birth]) -> u32 {
    MAX_ALIVE.saturating_sub(alive + births.len()) as u32
}

pub(super) fn spawn_queued(now: Now, world: &mut World, lives_begun: &mut u32, queues: &mut Queues) {
    for birth in queues.births.drain(..) {
        let parked = world.graveyard.exhume(birth.kind);
        let slot = parked.unwrap_or_else(|| world.directory.new_slot());
        world.tally.revived += u64::from(parked.is_some());
        world.tally.created += u64::from(parked.is_none());
        let id = ActorId { slot, life: NonZeroU32::MIN.saturating_add(*lives_begun) };
        *lives_begun = lives_begun.wrapping_add(1);

        let row = world.actors.len();
        world.actors.push(new_row(now, id, &birth));
        world.directory.enter(id, row);
        enrol(now, world, row, &birth);
        queues.events.push(Event::Spawn { who: world.actors.who(row), revived: parked.is_some() });
    }
}

/// Tells the side tables and the counters of a new actor.
fn enrol(now: Now, world: &mut World, row: usize, birth: &Birth) {
    let (id, kind) = (world.actors.id[row], &now.level[birth.kind]);
    if let Some(gun) = &kind.gun {
        world.guns.issue(id, birth.strategy.unwrap_or(gun.strategy), birth.facing);
    }
    if let Some(first) = kind.abilities.first() {
        world.casts.schedule(id, now.clock, first);
    }
    if let Some(control) = &kind.control {
        world.warden = Some(Warden::new(now.level, id, control));
    }
    if kind.components.contains(Components::HOSTAGE) {
        world.census.hostages.push(id);
    }
    let hostile = world.actors.status[row].contains(Status::HOSTILE);
    world.census.hostiles += u32::from(hostile);
    if let Some(way) = world.actors.way_left(row).filter(|_| hostile) {
        world.leaders.set(id, way);
    }
    if let Some(member) = birth.member {
        world.waves.count_in(member, world.actors.status[row]);
        if let Some(wave) = world.tally.wave(member.wave.get()) {
            wave.spawned += 1;
        }
    }
}

fn new_row(now: Now, id: ActorId, birth: &Birth) -> Actor {
    let kind = &now.level[birth.kind];
    let faction = birth.faction.unwrap_or(kind.faction);
    let hostile = now.level.is_hostile(kind, faction);
    let health_scale = birth.health_scale * if hostile { now.difficulty.health } else { 1.0 };
    let health = kind.health.as_ref().map_or(0.0, |health| health.max * health_scale);
    let radius = kind.body.map_or(0.0, |body| match body.outline {
        Outline::Round { radius } => radius,
        Outline::Box { size } => size.length() / 2.0,
    });
    let course = birth.course.filter(|_| kind.speed.is_some());

    let mut status = Status::empty();
    status.set(Status::HOSTILE, hostile);
    status.set(Status::SUMMONED, birth.summoned);
    status.set(Status::HUNTING, birth.extra);
    status.set(Status::BACKWARD, course.is_some_and(|course| course.backward));
    status.set(Status::BOXY, kind.body.is_some_and(|body| matches!(body.outline, Outline::Box { .. })));
    status.set(Status::BLOCKS_SIGHT, kind.body.is_some_and(|body| body.blocks_sight));

    let mut rng = now.dice.roll(Purpose::Birth, id.life.get());
    let (mut steer, mut offset, mut way, mut facing) = (Steer::Stand, 0.0, f32::MAX, birth.facing);
    if let Some(Course { route, along, backward }) = course {
        let route = &now.level[route].route;
        let astray = birth.at - route.centre(along);
        let on_route = astray.length() <= super::running::ROUTE_HALF_WIDTH;
        let across = if on_route { astray.dot(route.heading(along).perp()) } else { 0.0 };
        steer = if on_route { Steer::Run } else { Steer::Rejoin };
        offset = across + between(&mut rng, [-route.jitter, route.jitter]);
        way = if backward { along } else { route.length - along } + if on_route { 0.0 } else { astray.length() };
        facing = route.heading(along) * if backward { -1.0 } else { 1.0 };
    }

    Actor {
        id,
        kind: birth.kind,
        faction,
        has: (kind.components - kind.disabled) & if birth.extra { super::stress::HARMLESS } else { Components::all() },
        status,
        at: birth.at,
        velocity: Vec2::ZERO,
        facing,
        radius,
        health,
        max_health: health,
        regen: kind.health.as_ref().map_or(0.0, |health| health.regen),
        claimed: 0.0,
        hurt_at: 0,
        speed: kind.speed.unwrap_or(0.0) * birth.speed_scale,
        steer,
        throttle: 1.0,
        goal: birth.at,
        stop: 0.0,
        way,
        shove: Vec2::ZERO,
        rush: Vec2::ZERO,
        rush_until: 0,
        route: course.map(|course| course.route),
        along: course.map_or(0.0, |course| course.along),
        offset,
        turn_radius: between(&mut rng, TURN_RADIUS),
        target: None,
        last_seen: birth.at,
        search_until: 0,
        home: birth.at,
        placement: birth.placement,
        leg: 0,
        slow_to: 1.0,
        slow_until: 0,
        buff: None,
        buff_until: 0,
        burn: None,
        member: birth.member,
        paid: birth.paid,
        dealt: birth.record.0,
        kills: birth.record.1,
    }
}
