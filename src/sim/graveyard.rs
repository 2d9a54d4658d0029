//! The pool outside the map. Whoever dies, escapes or is saved is parked here, until a spawn of its kind revives it.

use super::corpses::Corpse;
use super::dice::Purpose;
use super::world::{Now, Queues, World};
use super::{Actors, Event, Fall, Status};
use crate::content::{Components, KindId};
use glam::Vec2;

/// The plots spread up and to the left of this corner, far from any camera that follows play.
pub const CORNER: Vec2 = Vec2::splat(-100.0);

#[derive(Clone, Default)]
pub struct Graveyard {
    /// By kind, the slots that are parked.
    free: Vec<Vec<u32>>,
    parked: usize,
}

impl Graveyard {
    pub fn len(&self) -> usize {
        self.parked
    }

    /// Everyone parked, and the plot where each lies.
    pub fn parked(&self) -> impl Iterator<Item = (KindId, Vec2)> {
        let plot = |slot: u32| {
            // Each ring of plots wraps the square before it, so the graveyard stays square at any size.
            let ring = slot.isqrt();
            let round = slot - ring * ring;
            CORNER - Vec2::new(round.min(ring) as f32, (2 * ring - round).min(ring) as f32)
        };
        self.free
            .iter()
            .zip(0..)
            .flat_map(move |(slots, kind)| slots.iter().map(move |&slot| (KindId(kind), plot(slot))))
    }

    pub(super) fn exhume(&mut self, kind: KindId) -> Option<u32> {
        let slot = self.free.get_mut(kind.index())?.pop()?;
        self.parked -= 1;
        Some(slot)
    }

    fn park(&mut self, kind: KindId, slot: u32) {
        if self.free.len() <= kind.index() {
            self.free.resize_with(kind.index() + 1, Vec::new);
        }
        self.free[kind.index()].push(slot);
        self.parked += 1;
    }
}

#[derive(Clone, Copy)]
pub(super) struct Departure {
    row: usize,
    fate: Fate,
}

#[derive(Clone, Copy)]
pub(super) enum Fate {
    /// `heading` is the way the killing blow was going.
    Killed {
        heading: Vec2,
        pays: bool,
    },
    Escaped,
    Saved,
    /// Sold, or replaced by its upgrade.
    Dismantled,
}

/// Books an actor's departure, unless it has one already: that is why nobody dies twice.
pub(super) fn depart(actors: &mut Actors, row: usize, fate: Fate, departures: &mut Vec<Departure>) -> bool {
    let first = !actors.status[row].contains(Status::DEPARTING);
    if first {
        actors.status[row].insert(Status::DEPARTING);
        departures.push(Departure { row, fate });
    }
    first
}

pub(super) fn bury(now: Now, world: &mut World, queues: &mut Queues) {
    for &Departure { row, fate } in &queues.departures {
        settle(now, world, row, fate, &mut queues.events);
    }
    // From the last row down, so that filling one gap never moves a row that is still to go.
    queues.departures.sort_unstable_by_key(|departure| std::cmp::Reverse(departure.row));
    for Departure { row, .. } in queues.departures.drain(..) {
        let id = world.actors.id[row];
        world.graveyard.park(world.actors.kind[row], id.slot);
        world.directory.strike_out(id);
        world.actors.swap_remove(row);
        if let Some(&moved) = world.actors.id.get(row) {
            world.directory.enter(moved, row);
        }
    }
}

/// What a departure costs, pays and leaves behind.
fn settle(now: Now, world: &mut World, row: usize, fate: Fate, events: &mut Vec<Event>) {
    let who = world.actors.who(row);
    let kind = &now.level[who.kind];
    let hostile = world.actors.status[row].contains(Status::HOSTILE);
    let hostage = kind.components.contains(Components::HOSTAGE);
    let wave = world.actors.member[row].and_then(|member| world.tally.wave(member.wave.get()));
    match fate {
        Fate::Killed { heading, pays } => {
            wave.into_iter().for_each(|wave| wave.killed += 1);
            world.tally.hostages_killed += u32::from(hostage);
            if pays && hostile {
                world.purse.earn_bounty(kind.bounty as f32 * now.difficulty.money * world.boosts.bounty(now.level));
            }
            let corpse = leave_corpse(now, world, row, heading);
            events.push(Event::Death { who, heading, corpse });
            leave_drops(now, world, row, events);
        }
        Fate::Escaped if !hostage => {
            wave.into_iter().for_each(|wave| wave.escaped += 1);
            let lives = if hostile { kind.escape_cost } else { 0 };
            world.purse.lives = world.purse.lives.saturating_sub(lives);
            events.push(Event::Escape { who, lives });
        }
        Fate::Escaped | Fate::Saved => {
            wave.into_iter().for_each(|wave| wave.saved += 1);
            world.tally.hostages_saved += 1;
            events.push(Event::Rescue { who });
        }
        Fate::Dismantled => {}
    }
    world.tally.buried += 1;
    leave_the_fight(world, row);
}

/// Takes an actor off the counts of its wave and of the hostiles.
pub(super) fn leave_the_fight(world: &mut World, row: usize) {
    let status = world.actors.status[row];
    if status.contains(Status::HOSTILE) {
        world.census.hostiles -= 1;
        world.leaders.remove(world.actors.id[row]);
    }
    if let Some(member) = world.actors.member[row].take() {
        world.waves.count_out(member, status);
    }
}

fn leave_corpse(now: Now, world: &mut World, row: usize, heading: Vec2) -> Option<Fall> {
    let actors = &world.actors;
    let corpse =
        now.level[actors.kind[row]].corpse.as_ref().filter(|_| actors.has[row].contains(Components::CORPSE))?;
    let fall = if heading.dot(actors.facing[row]) > 0.0 { Fall::FaceDown } else { Fall::FaceUp };
    let (heading, slide) = if heading == Vec2::ZERO { (-actors.facing[row], 0.0) } else { (heading, corpse.slide) };
    let (number, kind, at) = (world.tally.corpses, actors.kind[row], actors.at[row]);
    world.corpses.lay(now.level.rules.corpses, Corpse { number, kind, at, heading, fall, slide, died_at: now.clock });
    world.tally.corpses += 1;
    Some(fall)
}

fn leave_drops(now: Now, world: &mut World, row: usize, events: &mut Vec<Event>) {
    let actors = &world.actors;
    let kind = &now.level[actors.kind[row]];
    let member = actors.member[row].filter(|_| !actors.status[row].contains(Status::SUMMONED));
    let drops = member.and_then(|member| now.level[member.group].drops.as_ref()).unwrap_or(&kind.drops);
    let switched_off = (kind.components - actors.has[row]).contains(Components::DROPS);
    if drops.is_empty() || switched_off {
        return;
    }
    let mut rng = now.dice.roll(Purpose::Drop, actors.id[row].life.get());
    for drop in drops.iter().filter(|drop| rng.f32() < drop.chance) {
        if !world.pickups.drop(now, drop.pickup, actors.at[row]) {
            return;
        }
        events.push(Event::Drop { pickup: drop.pickup, at: actors.at[row] });
    }
}
