//! Computer-aimed guns: a side table, since few actors have one. They fire in turn, so each sees the last one's claim.

use super::actors::Directory;
use super::boosts::Boosts;
use super::checksum::{Checksum, Digest, digest_by_hash};
use super::dice::Purpose;
use super::gunnery::Shooter;
use super::leaders::Leaders;
use super::physics::Caster;
use super::shots::{self, Shot};
use super::table::table;
use super::time::ticks;
use super::world::Now;
use super::{ActorId, Actors, Bullets, DT, Event, Physics, Status, TICKS_PER_SECOND, Tally, Tick};
use crate::content::{Components, Gun, Strategy};
use crate::map::tile_of;
use glam::Vec2;

/// A gun with nothing to shoot looks again after this many ticks.
const LOOK_PERIOD: Tick = 6;
const SIDESTEP_SECONDS: f32 = 0.3;

table! {
    Guns of GunRow {
        /// A row outlives its owner by up to a tick.
        owner: ActorId,
        strategy: Strategy,
        reload: Reload,
        target: Option<ActorId>,
        trigger: Trigger,
        /// The way the barrel points.
        aim: Vec2,
    }
}

/// Why a gun is not firing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Trigger {
    /// Nothing to shoot.
    Idle,
    /// Reloading or turning.
    Busy,
    /// All that it could shoot are doomed.
    Saving,
    /// This friend is in the way.
    Held(ActorId),
}

digest_by_hash!(Trigger);

/// Ticks until the next shot. The fraction carries over, so a gun keeps its rate; it is dropped while the gun rests,
/// so nothing is banked.
#[derive(Clone, Copy, Default)]
pub struct Reload(f32);

impl Reload {
    pub(super) fn tick(&mut self) {
        if self.0 > 0.0 {
            self.0 -= 1.0;
        }
    }

    pub fn is_ready(self) -> bool {
        // A reload of a whole number of ticks is not quite whole in floating point.
        self.0 <= 1e-3
    }

    pub(super) fn spend(&mut self, seconds: f32) {
        self.0 += (seconds * TICKS_PER_SECOND as f32).max(0.05);
    }

    pub(super) fn rest(&mut self) {
        if self.is_ready() {
            self.0 = 0.0;
        }
    }
}

impl Digest for Reload {
    fn digest(&self, sum: &mut Checksum) {
        self.0.digest(sum);
    }
}

impl Guns {
    /// A scan, for the player's orders and panels.
    pub fn row_of(&self, owner: ActorId) -> Option<usize> {
        self.owner.iter().position(|&id| id == owner)
    }

    pub(super) fn issue(&mut self, owner: ActorId, strategy: Strategy, aim: Vec2) {
        self.push(GunRow { owner, strategy, reload: Reload::default(), target: None, trigger: Trigger::Idle, aim });
    }
}

/// All that firing a shot reads and writes.
pub(super) struct Range<'a> {
    pub physics: &'a Physics,
    pub directory: &'a Directory,
    pub boosts: &'a Boosts,
    pub actors: &'a mut Actors,
    pub bullets: &'a mut Bullets,
    pub tally: &'a mut Tally,
    pub events: &'a mut Vec<Event>,
}

pub(super) fn fire(now: Now, guns: &mut Guns, leaders: &Leaders, range: &mut Range) {
    let caster = range.physics.caster(now.level);
    for index in (0..guns.len()).rev() {
        let Some(row) = range.directory.row(guns.owner[index]) else {
            guns.swap_remove(index);
            continue;
        };
        let was_loading = !guns.reload[index].is_ready();
        guns.reload[index].tick();
        let has_turn = (now.clock + guns.owner[index].slot).is_multiple_of(LOOK_PERIOD);
        let is_eager = was_loading || matches!(guns.trigger[index], Trigger::Busy | Trigger::Saving);
        if has_turn || (is_eager && guns.reload[index].is_ready()) {
            work(now, &caster, guns, index, row, leaders, range);
            guns.reload[index].rest();
        }
    }
}

/// One gun's turn: look, swing, and fire as often as its reload allows.
fn work(now: Now, caster: &Caster, guns: &mut Guns, index: usize, row: usize, leaders: &Leaders, range: &mut Range) {
    let actors = &mut *range.actors;
    let asleep = actors.has[row].contains(Components::MIND) && !actors.status[row].contains(Status::ALERT);
    let gun = now.level[actors.kind[row]].gun.as_ref();
    let Some(gun) = gun.filter(|_| actors.is_in_action(row, Components::GUN) && !asleep) else {
        return stand_down(guns, index, actors, row, Trigger::Idle);
    };
    let shooter = Shooter::new(now, actors, row, gun, guns.strategy[index], range.boosts.of(now.level, actors, row));
    if !guns.reload[index].is_ready() {
        return track(caster, guns, index, &shooter, range.directory, actors);
    }
    let mut rng = now.dice.roll(Purpose::Shot, guns.owner[index].life.get());
    while guns.reload[index].is_ready() {
        let actors = &mut *range.actors;
        let leader = leaders.peek().and_then(|id| range.directory.row(id));
        let mark = match shooter.choose(now, caster, actors, leader) {
            Ok(mark) => mark,
            Err(reason) => {
                if let Trigger::Held(friend) = reason {
                    range.directory.row(friend).into_iter().for_each(|friend| step_aside(now, actors, row, friend));
                }
                return stand_down(guns, index, actors, row, reason);
            }
        };
        let heading =
            (mark.lead.map_or(actors.at[mark.row], |lead| lead.at) - actors.at[row]).normalize_or(guns.aim[index]);
        let surprised = std::mem::replace(&mut guns.trigger[index], Trigger::Busy) == Trigger::Idle;
        guns.target[index] = Some(actors.id[mark.row]);
        let is_lined_up = swing(guns, index, gun, heading, DT, actors, row);
        if surprised && gun.windup > 0.0 {
            guns.reload[index].spend(gun.windup);
            return range.events.push(Event::WindUp { who: actors.who(row), seconds: gun.windup });
        }
        if !is_lined_up {
            return;
        }
        let shot =
            Shot { shooter: row, weapon: gun.weapon, heading, muzzle: gun.muzzle, mark: Some(mark), even: false };
        shots::loose(now, shot, &mut rng, range);
        guns.reload[index].spend(now.level[gun.weapon].reload / shooter.boost.rate);
    }
}

fn stand_down(guns: &mut Guns, index: usize, actors: &mut Actors, row: usize, reason: Trigger) {
    guns.trigger[index] = reason;
    guns.target[index] = None;
    actors.status[row].remove(Status::AIMING);
}

/// While it reloads, a gun follows its target, and swings to the next once that one is gone or doomed.
fn track(
    caster: &Caster,
    guns: &mut Guns,
    index: usize,
    shooter: &Shooter,
    directory: &Directory,
    actors: &mut Actors,
) {
    let kept = guns.target[index].and_then(|id| directory.row(id)).filter(|&row| shooter.wants(actors, row));
    let target = kept.or_else(|| shooter.next_in_line(caster, actors));
    guns.target[index] = target.map(|row| actors.id[row]);
    if let Some(heading) = target.and_then(|row| (actors.at[row] - actors.at[shooter.row]).try_normalize()) {
        swing(guns, index, shooter.gun, heading, LOOK_PERIOD as f32 * DT, actors, shooter.row);
    }
}

/// Turns for this many seconds, and returns whether the gun now points along `heading`.
fn swing(
    guns: &mut Guns,
    index: usize,
    gun: &Gun,
    heading: Vec2,
    seconds: f32,
    actors: &mut Actors,
    row: usize,
) -> bool {
    let most = gun.turn.map(|turn| turn.to_radians() * seconds);
    let short = most.filter(|&most| guns.aim[index].angle_to(heading).abs() > most);
    guns.aim[index] = short.map_or(heading, |most| guns.aim[index].rotate_towards(heading, most).normalize());
    if !actors.status[row].contains(Status::ABILITY_WINDUP) {
        actors.facing[row] = guns.aim[index];
    }
    actors.status[row].insert(Status::AIMING);
    short.is_none()
}

/// Steps to the side that the friend is not on, or to the other if that is a wall.
fn step_aside(now: Now, actors: &mut Actors, row: usize, friend: usize) {
    let free_to = actors.can_move(row) && actors.steer[row] != super::Steer::Run && actors.rush_until[row] <= now.clock;
    if !free_to {
        return;
    }
    let at = actors.at[row];
    // One side for a few seconds on end, or it would only dither behind the friend.
    let spell = now.clock / ticks(3.0) + actors.id[row].life.get();
    let side = (actors.at[friend] - at).normalize_or(Vec2::X).perp() * if spell.is_multiple_of(2) { 1.0 } else { -1.0 };
    let side = if now.level.map.is_floor(tile_of(at + side * 0.7)) { side } else { -side };
    actors.rush[row] = side * actors.speed[row];
    actors.rush_until[row] = now.clock + ticks(SIDESTEP_SECONDS);
}
