//! Flies the bullets. A bullet has no side: it hits whatever comes first.

use super::rounds::added_weapons;
use super::{chains, damage};
use crate::sim::context::TickContext;
use crate::sim::events::Event;
use crate::sim::physics::{Disc, Physics, RayHit, SpatialQuery};
use crate::sim::state::{
    Attacker, Body, BulletFlags, Bullets, Contact, Contacts, Effects, Health, Hit, Players, Queues, Stats, Tags,
};
use crate::sim::storage::{BATCH, Columns, column_slices};
use crate::sim::time::DT;
use glam::Vec2;

/// Past this many, the rest of the bullets that land wait where they are for the next tick.
const MAX_HITS_IN_A_TICK: usize = 1_000_000;
/// How many victims a piercing bullet remembers in an edition where it forgets.
const SHORT_MEMORY: usize = 4;

column_slices! {
    struct Steps {
        at: Vec2,
        kind: Contact,
        ray_hit: RayHit,
    }
}

/// All that a bullet needs to know of the actors.
#[derive(Clone, Copy)]
pub struct Targets<'a> {
    pub tags: &'a Tags,
    pub body: &'a Body,
    pub health: &'a Health,
    /// For what its shooter's buffs add.
    pub effects: &'a Effects,
    pub players: &'a Players,
}

pub fn fly(
    ctx: TickContext,
    physics: Physics,
    targets: Targets,
    bullets: &mut Bullets,
    stats: &mut Stats,
    queues: &mut Queues,
) {
    let Contacts { mut kinds, mut ray_hits } = std::mem::take(&mut queues.contacts);
    kinds.resize(bullets.len(), Contact::Nothing);
    ray_hits.resize(bullets.len(), RayHit::default());
    physics.query().warm_broad_phase(bullets.len());
    // The one written column leaves the table for the duration, so that threads can read the rest of it.
    let mut at = std::mem::take(&mut bullets.at);
    ctx.workers.for_each_chunk(1, Steps { at: &mut at, kind: &mut kinds, ray_hit: &mut ray_hits }, |first, chunk| {
        let query = physics.query();
        for (first, batch) in chunk.batches(first) {
            step_batch(ctx, &query, targets, bullets, first, batch);
        }
    });
    bullets.at = at;

    // Backward, so that a swap-remove brings in a bullet that has had its turn.
    let query = physics.query();
    for bullet in (0..kinds.len()).rev() {
        let is_spent = match kinds[bullet] {
            Contact::Nothing => continue,
            Contact::Expired => true,
            Contact::Met => land(ctx, &query, targets, bullets, bullet, ray_hits[bullet], queues),
        };
        if is_spent {
            stats.count_bullet_end(bullets.weapon[bullet], bullets.flags[bullet].contains(BulletFlags::SCORED));
            bullets.remove(bullet);
        }
    }
    queues.contacts = Contacts { kinds, ray_hits };
}

/// Finds what the bullets from row `first` on will meet, and moves those whose way is clear.
fn step_batch(ctx: TickContext, query: &SpatialQuery, targets: Targets, bullets: &Bullets, first: usize, steps: Steps) {
    let count = steps.at.len();
    let (from, discs) = (&mut [Vec2::ZERO; BATCH][..count], &mut [Disc::default(); BATCH][..count]);
    from.copy_from_slice(steps.at);
    let flights = bullets.heading[first..].iter().zip(&bullets.speed[first..]);
    for ((disc, at), (&heading, speed)) in discs.iter_mut().zip(&mut *steps.at).zip(flights) {
        *disc = Disc::around_step(*at, heading, speed * DT);
        *at += heading * (speed * DT);
    }
    for (kind, &expires_at) in steps.kind.iter_mut().zip(&bullets.expires_at[first..]) {
        *kind = if expires_at <= ctx.clock { Contact::Expired } else { Contact::Nothing };
    }
    for i in query.broad_phase(discs).filter(|i| !bullets.flags[first + i].contains(BulletFlags::ALOFT)) {
        if let Some(hit) = sweep(ctx, query, targets, bullets, first + i, from[i], bullets.speed[first + i] * DT) {
            (steps.at[i], steps.kind[i], steps.ray_hit[i]) = (from[i], Contact::Met, hit);
        }
    }
}

fn sweep(
    ctx: TickContext,
    query: &SpatialQuery,
    targets: Targets,
    bullets: &Bullets,
    bullet: usize,
    from: Vec2,
    length: f32,
) -> Option<RayHit> {
    let passes_through = |row: usize, distance: f32| {
        let (id, pierced) = (targets.tags.id[row], bullets.pierced(bullet));
        let may_be_forgotten = distance == 0.0 && is_memory_full(ctx, pierced);
        let is_saved = bullets.flags[bullet].contains(BulletFlags::SAVING)
            && bullets.target[bullet] != Some(id)
            && targets.health.is_doomed(row);
        id == bullets.shooter[bullet] || pierced.contains(&id.generation.get()) || may_be_forgotten || is_saved
    };
    let seconds_a_tile = ctx.swept_seconds() / (bullets.speed[bullet] * DT);
    let drift = |row: usize| targets.body.velocity[row] * seconds_a_tile;
    query.sweep(from, bullets.heading[bullet], length, drift, passes_through)
}

fn is_memory_full(ctx: TickContext, pierced: &[u32]) -> bool {
    !ctx.edition.bullets_remember_every_victim() && pierced.len() == SHORT_MEMORY
}

/// Queues a hit on what a bullet met, and on all that it goes on to pierce in this tick. Returns whether it is spent.
fn land(
    ctx: TickContext,
    query: &SpatialQuery,
    targets: Targets,
    bullets: &mut Bullets,
    bullet: usize,
    first: RayHit,
    queues: &mut Queues,
) -> bool {
    let Targets { tags, body, effects, players, .. } = targets;
    let (weapon, heading) = (bullets.weapon[bullet], bullets.heading[bullet]);
    let (mut next, mut left) = (Some(first), bullets.speed[bullet] * DT);
    while let Some(met) = next {
        if queues.hits.len() >= MAX_HITS_IN_A_TICK {
            return false;
        }
        let at = bullets.at[bullet] + heading * met.distance;
        let converts = bullets.flags[bullet].contains(BulletFlags::CONVERTS);
        let by = Attacker { id: bullets.shooter[bullet], faction: bullets.faction[bullet], weapon };
        let is_echo = bullets.flags[bullet].contains(BulletFlags::ECHO);
        let hit = Hit { converts, is_echo, ..Hit::of_weapon(ctx.level, by, bullets.damage[bullet]) };
        let queued = queues.hits.len();
        match met.row() {
            Some(victim) => queues.hits.push(Hit { victim, heading, ..hit }),
            None => queues.events.push(Event::Ricochet { weapon, at, heading }),
        }
        for weapon in [weapon].into_iter().chain(added_weapons(ctx.level, players, tags, effects, tags.row(by.id))) {
            if ctx.level[weapon].splash > 0.0 {
                // Just short of what it met, or the blast would begin inside a wall.
                damage::splash(ctx, query, tags, body, weapon, hit, at - heading * 0.02, met.row(), queues);
            }
            if let Some(victim) = met.row().filter(|_| ctx.level[weapon].chain.is_some()) {
                chains::jump(ctx, query, tags, body, weapon, Hit { victim, ..hit }, bullets.pierced(bullet), queues);
            }
        }
        let attacked = ctx.level[bullets.faction[bullet]].attacks;
        if queues.hits[queued..].iter().any(|hit| attacked.contains(tags.faction[hit.victim])) {
            bullets.flags[bullet].insert(BulletFlags::SCORED);
        }

        let Some(victim) = met.row().filter(|_| bullets.pierce_left[bullet] > 0) else { return true };
        bullets.pierce_left[bullet] -= 1;
        let pierced = bullets.pierced_mut(bullet);
        if is_memory_full(ctx, pierced) {
            pierced.remove(0);
        }
        pierced.push(tags.id[victim].generation.get());
        bullets.target[bullet].take_if(|target| *target == tags.id[victim]);
        bullets.at[bullet] = at;
        left -= met.distance;
        next = sweep(ctx, query, targets, bullets, bullet, at, left);
    }
    bullets.at[bullet] += heading * left;
    bullets.expires_at[bullet] <= ctx.clock
}
