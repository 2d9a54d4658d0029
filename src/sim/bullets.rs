//! The table of rounds in the air, and their flight. A round has no side: it hits whatever comes first.

use super::batch::BATCH;
use super::checksum::digest_by_hash;
use super::damage::{self, Blow};
use super::physics::{Caster, Disc};
use super::table::table;
use super::workers::Columns;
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

/// What the rounds met in this tick's step.
#[derive(Default)]
pub(super) struct Contacts {
    /// By round.
    kinds: Vec<Contact>,
    /// By round, and written only for those that met something.
    casts: Vec<Cast>,
}

#[derive(Clone, Copy)]
enum Contact {
    Nothing,
    Met,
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

    fn sweep(&self, bullet: usize, caster: &Caster, actors: &Actors, from: Vec2, length: f32) -> Option<Cast> {
        caster.sweep(from, self.heading[bullet], length, |row, distance| {
            self.passes_through(bullet, actors, row, distance)
        })
    }

    /// Finds what the rounds from row `first` on will meet, and moves those whose way is clear.
    fn fly_batch(
        &self,
        clock: Tick,
        caster: &Caster,
        actors: &Actors,
        first: usize,
        (places, kinds, casts): (&mut [Vec2], &mut [Contact], &mut [Cast]),
    ) {
        let (from, discs) = (&mut [Vec2::ZERO; BATCH][..places.len()], &mut [Disc::default(); BATCH][..places.len()]);
        from.copy_from_slice(places);
        let flights = self.heading[first..].iter().zip(&self.speed[first..]);
        for ((disc, at), (&heading, speed)) in discs.iter_mut().zip(&mut *places).zip(flights) {
            *disc = Disc::round_step(*at, heading, speed * DT);
            *at += heading * (speed * DT);
        }
        for (kind, &expires_at) in kinds.iter_mut().zip(&self.expires_at[first..]) {
            *kind = if expires_at <= clock { Contact::Expired } else { Contact::Nothing };
        }
        for i in caster.screen(discs).filter(|i| !self.round[first + i].contains(Round::ALOFT)) {
            if let Some(cast) = self.sweep(first + i, caster, actors, from[i], self.speed[first + i] * DT) {
                (places[i], kinds[i], casts[i]) = (from[i], Contact::Met, cast);
            }
        }
    }
}

pub(super) fn fly(
    now: Now,
    physics: &Physics,
    actors: &Actors,
    bullets: &mut Bullets,
    contacts: &mut Contacts,
    tally: &mut Tally,
    queues: &mut Queues,
) {
    let Contacts { kinds, casts } = contacts;
    kinds.resize(bullets.len(), Contact::Nothing);
    casts.resize(bullets.len(), Cast::default());
    physics.caster(now.level).warm_for_screening(bullets.len());
    let mut places = std::mem::take(&mut bullets.at);
    now.workers.each_run(1, (&mut places[..], &mut kinds[..], &mut casts[..]), |first, columns| {
        let caster = physics.caster(now.level);
        for (first, batch) in columns.batches(first) {
            bullets.fly_batch(now.clock, &caster, actors, first, batch);
        }
    });
    bullets.at = places;

    // Backward, so that a spent round's gap is filled by one that has had its turn.
    let caster = physics.caster(now.level);
    for bullet in (0..kinds.len()).rev() {
        let spent = match kinds[bullet] {
            Contact::Nothing => continue,
            Contact::Expired => true,
            Contact::Met => land(now, &caster, actors, bullets, bullet, casts[bullet], queues),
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
