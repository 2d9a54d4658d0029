//! The table of rounds in the air, and their flight. A round has no side: it hits whatever comes first.

use super::checksum::digest_by_hash;
use super::damage::{self, Blow};
use super::physics::Caster;
use super::table::table;
use super::world::{Now, Queues};
use super::{ActorId, Actors, Cast, DT, Event, Physics, Tally, Tick};
use crate::content::{FactionId, WeaponId};
use glam::Vec2;

/// A piercing round remembers this many victims, so as not to hit one again while it is still inside.
const REMEMBERED: usize = 4;

/// Past this many, the rest of the rounds that land wait where they are for the next tick.
const MAX_BLOWS_IN_A_TICK: usize = 1_000_000;

table! {
    Bullets of Bullet {
        at: Vec2,
        /// A unit vector.
        heading: Vec2,
        speed: f32,
        expires_at: Tick,
        round: Round,
        weapon: WeaponId,
        shooter: ActorId,
        /// Its shooter's. It decides what counts as waste and what a missile seeks, never what is hit.
        faction: FactionId,
        damage: f32,
        /// Whom it has claimed, or homes on.
        target: Option<ActorId>,
        /// The clock by which it should long have arrived.
        overdue_at: Tick,
        pierce_left: u16,
        /// The lives that it last went through, newest first.
        pierced: [u32; REMEMBERED],
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Round: u8 {
        /// Claims its target, and passes through whom other rounds have doomed.
        const SAVING = 1;
        const HOMING = 1 << 1;
        /// Circling for want of a target, and hitting nothing.
        const ALOFT = 1 << 2;
        const CONVERTS = 1 << 3;
        /// Has hit someone that its shooter's faction attacks.
        const SCORED = 1 << 4;
    }
}

digest_by_hash!(Round, [u32; REMEMBERED]);

/// What a round met in this tick's step.
#[derive(Clone, Copy, Default)]
pub(super) enum Contact {
    #[default]
    Nothing,
    Met(Cast),
    Expired,
}

impl Bullets {
    fn passes_through(&self, bullet: usize, actors: &Actors, row: usize, distance: f32) -> bool {
        let (id, pierced) = (actors.id[row], &self.pierced[bullet]);
        let may_be_forgotten = distance == 0.0 && pierced[REMEMBERED - 1] != 0;
        let saved =
            self.round[bullet].contains(Round::SAVING) && self.target[bullet] != Some(id) && actors.is_doomed(row);
        id == self.shooter[bullet] || pierced.contains(&id.life.get()) || may_be_forgotten || saved
    }

    #[inline]
    fn sweep(&self, bullet: usize, caster: &Caster, actors: &Actors, from: Vec2, length: f32) -> Option<Cast> {
        caster.sweep(from, self.heading[bullet], length, |row, distance| {
            self.passes_through(bullet, actors, row, distance)
        })
    }
}

pub(super) fn fly(
    now: Now,
    physics: &Physics,
    actors: &Actors,
    bullets: &mut Bullets,
    contacts: &mut Vec<Contact>,
    tally: &mut Tally,
    queues: &mut Queues,
) {
    contacts.resize(bullets.len(), Contact::Nothing);
    let mut places = std::mem::take(&mut bullets.at);
    now.workers.each_run(1, (&mut places[..], &mut contacts[..]), |first, (places, contacts)| {
        let caster = physics.caster(now.level);
        for ((at, contact), bullet) in places.iter_mut().zip(contacts).zip(first..) {
            let step = bullets.speed[bullet] * DT;
            let aloft = bullets.round[bullet].contains(Round::ALOFT);
            if !aloft && let Some(cast) = bullets.sweep(bullet, &caster, actors, *at, step) {
                *contact = Contact::Met(cast);
            } else {
                *at += bullets.heading[bullet] * step;
                *contact = if bullets.expires_at[bullet] <= now.clock { Contact::Expired } else { Contact::Nothing };
            }
        }
    });
    bullets.at = places;

    // Backward, so that a spent round's gap is filled by one that has had its turn.
    let caster = physics.caster(now.level);
    for bullet in (0..bullets.len()).rev() {
        let spent = match contacts[bullet] {
            Contact::Nothing => continue,
            Contact::Expired => true,
            Contact::Met(cast) => land(now, &caster, actors, bullets, bullet, cast, queues),
        };
        if spent {
            tally.count_round_end(bullets.weapon[bullet], bullets.round[bullet].contains(Round::SCORED));
            bullets.swap_remove(bullet);
        }
    }
}

/// Deals with what a round met, and with all that it goes on to pierce in this tick. Returns whether it is spent.
fn land(
    now: Now,
    caster: &Caster,
    actors: &Actors,
    bullets: &mut Bullets,
    bullet: usize,
    first: Cast,
    queues: &mut Queues,
) -> bool {
    let (weapon, heading) = (bullets.weapon[bullet], bullets.heading[bullet]);
    let (mut next, mut left) = (Some(first), bullets.speed[bullet] * DT);
    while let Some(cast) = next {
        if queues.blows.len() >= MAX_BLOWS_IN_A_TICK {
            return false;
        }
        let at = bullets.at[bullet] + heading * cast.distance;
        let converts = bullets.round[bullet].contains(Round::CONVERTS).then_some(bullets.faction[bullet]);
        let blow =
            Blow { converts, ..Blow::of_weapon(now.level, weapon, bullets.shooter[bullet], bullets.damage[bullet]) };
        let queued = queues.blows.len();
        match cast.row() {
            Some(victim) => queues.blows.push(Blow { victim, heading, ..blow }),
            None => queues.events.push(Event::Ricochet { weapon, at, heading }),
        }
        if now.level[weapon].splash > 0.0 {
            // Just short of what it met, or the blast would begin inside a wall.
            damage::blast(now, caster, actors, blow, at - heading * 0.02, cast.row(), queues);
        }
        let attacked = now.level[bullets.faction[bullet]].attacks;
        if queues.blows[queued..].iter().any(|blow| attacked.contains(actors.faction[blow.victim])) {
            bullets.round[bullet].insert(Round::SCORED);
        }

        let Some(victim) = cast.row().filter(|_| bullets.pierce_left[bullet] > 0) else { return true };
        bullets.pierce_left[bullet] -= 1;
        bullets.pierced[bullet].rotate_right(1);
        bullets.pierced[bullet][0] = actors.id[victim].life.get();
        bullets.target[bullet].take_if(|target| *target == actors.id[victim]);
        bullets.at[bullet] = at;
        left -= cast.distance;
        next = bullets.sweep(bullet, caster, actors, at, left);
    }
    bullets.at[bullet] += heading * left;
    bullets.expires_at[bullet] <= now.clock
}
