//! The controlled actor: turns a tick's commands into walking, dashing and firing.

use super::checksum::{Checksum, Digest};
use super::dice::Purpose;
use super::guns::{Range, Reload};
use super::shots::{self, Shot};
use super::time::ticks;
use super::world::{Now, World};
use super::{ActorId, Commands, Event, Status, Steer, Tick};
use crate::content::{Boost, Components, Control, Dash, Level, WeaponId, ZoneRole};
use glam::Vec2;
use std::hash::Hash;

#[derive(Clone)]
pub struct Warden {
    pub id: ActorId,
    pub guns: Vec<Carried>,
    /// The place in `guns` of the one in hand.
    pub drawn: usize,
    /// The clock at which the last dash began, and at which the next may.
    pub dashed_at: Tick,
    pub dash_ready_at: Tick,
    reload: Reload,
    in_restart_zone: bool,
}

#[derive(Clone, Copy, Debug, Hash)]
pub struct Carried {
    pub weapon: WeaponId,
    /// `None` is endless.
    pub ammo: Option<u32>,
}

impl Digest for Warden {
    fn digest(&self, sum: &mut Checksum) {
        (self.id, &self.guns, self.drawn, self.dash_ready_at, self.in_restart_zone).hash(sum);
        self.reload.digest(sum);
    }
}

impl Warden {
    pub(super) fn new(level: &Level, id: ActorId, control: &Control) -> Self {
        let guns = control.weapons.iter().map(|&weapon| Carried::new(level, weapon)).collect();
        Self { id, guns, drawn: 0, dashed_at: 0, dash_ready_at: 0, reload: Reload::default(), in_restart_zone: false }
    }

    pub fn gun_in_hand(&self) -> Option<Carried> {
        self.guns.get(self.drawn).copied()
    }

    pub(super) fn draw(&mut self, place: usize) {
        if place < self.guns.len() {
            self.drawn = place;
        }
    }

    /// A new gun goes straight into the hand; a second of the same brings its ammunition.
    pub(super) fn acquire(&mut self, level: &Level, weapon: WeaponId) {
        if let Some(gun) = self.guns.iter_mut().find(|gun| gun.weapon == weapon) {
            gun.refill(level, 2.0);
        } else {
            self.drawn = self.guns.len();
            self.guns.push(Carried::new(level, weapon));
        }
    }

    pub(super) fn refill(&mut self, level: &Level, pickups: f32) {
        self.guns.iter_mut().for_each(|gun| gun.refill(level, pickups));
    }

    pub(super) fn has_room_for_ammo(&self, level: &Level) -> bool {
        self.guns.iter().any(|gun| gun.ammo.zip(level[gun.weapon].ammo).is_some_and(|(left, ammo)| left < ammo.max))
    }
}

impl Carried {
    fn new(level: &Level, weapon: WeaponId) -> Self {
        Self { weapon, ammo: level[weapon].ammo.map(|ammo| ammo.start) }
    }

    fn refill(&mut self, level: &Level, pickups: f32) {
        if let Some((left, ammo)) = self.ammo.as_mut().zip(level[self.weapon].ammo) {
            *left = left.saturating_add((ammo.pickup as f32 * pickups).ceil() as u32).min(ammo.max);
        }
    }
}

pub(super) fn act(now: Now, commands: &Commands, warden: Option<&mut Warden>, range: &mut Range) {
    let Some((row, warden)) = warden.and_then(|warden| Some((range.directory.row(warden.id)?, warden))) else { return };
    let actors = &mut *range.actors;
    if actors.rush_until[row] <= now.clock {
        actors.status[row].remove(Status::DASHING);
    }
    let control = now.level[actors.kind[row]].control.as_ref();
    let Some(control) = control.filter(|_| actors.has[row].contains(Components::CONTROL)) else { return };
    let (walk, boost) = (commands.walk_vector(), range.boosts.of(now.level, actors, row));

    actors.facing[row] = commands.aim_vector();
    actors.status[row].insert(Status::AIMING);
    actors.steer[row] = Steer::Straight;
    // Far enough that no speed arrives within a tick.
    actors.goal[row] = actors.at[row] + walk * 100.0;
    // Movement applies an aura's share of the boost, as it does for everyone.
    let aura = actors.buff[row].map_or(1.0, |buff| now.level[buff].boost.speed).max(0.01);
    actors.throttle[row] = walk.length() * boost.speed / aura;

    if let Some(dash) = control.dash.filter(|_| commands.dash && warden.dash_ready_at <= now.clock) {
        begin_dash(now, warden, row, walk, dash, &boost, range);
    }
    warden.reload.tick();
    while commands.fire && warden.reload.is_ready() && pull_trigger(now, warden, row, control, &boost, range) {}
    warden.reload.rest();
}

fn begin_dash(now: Now, warden: &mut Warden, row: usize, walk: Vec2, dash: Dash, boost: &Boost, range: &mut Range) {
    let actors = &mut *range.actors;
    actors.rush[row] = walk.normalize_or(actors.facing[row]) * dash.speed;
    actors.rush_until[row] = now.clock + ticks(dash.seconds).max(1);
    actors.status[row].insert(Status::DASHING);
    warden.dashed_at = now.clock;
    warden.dash_ready_at = actors.rush_until[row].max(now.clock + ticks(dash.reload / boost.dash_rate));
    range.events.push(Event::Dash { who: actors.who(row) });
}

/// Returns whether it fired.
fn pull_trigger(
    now: Now,
    warden: &mut Warden,
    row: usize,
    control: &Control,
    boost: &Boost,
    range: &mut Range,
) -> bool {
    let Some(gun) = warden.gun_in_hand() else { return false };
    if gun.ammo == Some(0) {
        warden.drawn = warden.guns.iter().position(|gun| gun.ammo != Some(0)).unwrap_or(warden.drawn);
        warden.reload.spend(0.2);
        range.events.push(Event::OutOfAmmo);
        return false;
    }
    let (at, heading) = (range.actors.at[row], range.actors.facing[row]);
    if range.physics.caster(now.level).wall_between(at, at + heading * control.muzzle) {
        return false;
    }
    let shot = Shot { shooter: row, weapon: gun.weapon, heading, muzzle: control.muzzle, mark: None, even: false };
    shots::loose(now, shot, &mut now.dice.roll(Purpose::Shot, range.bullets.len() as u32), range);
    warden.guns[warden.drawn].ammo = gun.ammo.map(|left| left - 1);
    warden.reload.spend(now.level[gun.weapon].reload / boost.rate);
    true
}

/// Only stepping in counts, so a restart that puts the warden back inside a zone does not cause the next.
pub(super) fn steps_into_restart_zone(level: &Level, world: &mut World) -> bool {
    let Some((row, warden)) = world.warden_row().zip(world.warden.as_mut()) else { return false };
    let at = world.actors.at[row];
    let inside = level.zones.iter().any(|zone| zone.does == ZoneRole::RestartWave && zone.area.contains(at));
    !std::mem::replace(&mut warden.in_restart_zone, inside) && inside
}
