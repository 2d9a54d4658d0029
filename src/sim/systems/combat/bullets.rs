//! Lands the bullets that have met something. A bullet has no side: it hits whatever comes first.

use super::flight::{Targets, find_contacts, is_memory_full, sweep};
use super::rounds::added_weapons;
use super::{chains, damage};
use crate::cpu::{AHEAD, list_rows, prefetch, prefetch_row};
use crate::sim::context::TickContext;
use crate::sim::events::Event;
use crate::sim::physics::{Physics, RayHit, SpatialQuery, Step};
use crate::sim::state::{Attacker, BulletFlags, Bullets, Contact, Contacts, Hit, Queues, Stats};
use crate::sim::time::DT;

/// Past this many, the rest of the bullets that land wait where they are for the next tick.
const MAX_HITS_IN_A_TICK: usize = 1_000_000;

pub fn fly(
    ctx: TickContext,
    physics: Physics,
    targets: Targets,
    bullets: &mut Bullets,
    stats: &mut Stats,
    queues: &mut Queues,
) {
    let mut contacts = std::mem::take(&mut queues.contacts);
    find_contacts(ctx, physics, targets, bullets, &mut contacts);
    let Contacts { kinds, ray_hits, ending, .. } = &mut contacts;
    list_rows(kinds, ending, |&kind| kind != Contact::Nothing);

    // Backward, so that a swap-remove brings in a bullet that has had its turn.
    let (query, tags) = (physics.query(), targets.tags);
    for (place, &bullet) in ending.iter().enumerate().rev() {
        let ahead = |count: usize| ending.get(place.wrapping_sub(count)).copied();
        if let Some(later) = ahead(2 * AHEAD) {
            bullets.prefetch(later);
            prefetch(ray_hits, later);
        }
        if let Some(next) = ahead(AHEAD).filter(|&next| kinds[next] == Contact::Met) {
            ray_hits[next].row().into_iter().for_each(|victim| prefetch(&tags.faction, victim));
            if let Some(shooter) = tags.row(bullets.payload[next].shooter) {
                prefetch_row!(shooter => tags.kind, tags.components, targets.effects.buff);
            }
        }
        if kinds[bullet] == Contact::Expired || land(ctx, &query, targets, bullets, bullet, ray_hits[bullet], queues) {
            stats.count_bullet_end(bullets.weapon[bullet], bullets.flags[bullet].contains(BulletFlags::SCORED));
            bullets.remove(bullet);
        }
    }
    queues.contacts = contacts;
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
        let by = Attacker { id: bullets.payload[bullet].shooter, faction: bullets.faction[bullet], weapon };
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

        let Some(victim) = met.row().filter(|_| bullets.payload[bullet].pierce_left > 0) else { return true };
        bullets.payload[bullet].pierce_left -= 1;
        let pierced = bullets.pierced_mut(bullet);
        if is_memory_full(ctx, pierced) {
            pierced.remove(0);
        }
        pierced.push(tags.id[victim].generation.get());
        bullets.target[bullet].take_if(|target| *target == tags.id[victim]);
        bullets.at[bullet] = at;
        left -= met.distance;
        let rest = Step { from: at, heading, length: left, bullet: bullet as u32 };
        next = sweep(ctx, query, targets, bullets, rest, bullets.speed[bullet] * DT);
    }
    bullets.at[bullet] += heading * left;
    bullets.expires_at[bullet] <= ctx.clock
}
