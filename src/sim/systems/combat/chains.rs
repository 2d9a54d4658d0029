//! Chains: a hit jumps on to the nearest body in sight that it has not hit, whoever's it is.

use crate::content::limits::JUMPS;
use crate::content::{Chain, Components, Factions, WeaponId};
use crate::sim::context::TickContext;
use crate::sim::events::Event;
use crate::sim::physics::SpatialQuery;
use crate::sim::state::{Body, Hit, Queues, Status, Tags};
use glam::Vec2;

/// The ally check follows a chain through this many bodies, and then takes it to reach as far as it could.
const BODIES_FOLLOWED: usize = 48;
/// Tiles by which the ally check overrates a jump, for those who move while the round flies.
const LEEWAY: f32 = 0.3;

fn conducts(tags: &Tags, row: usize) -> bool {
    tags.can_be_hurt(row) && tags.has(row, Components::BODY) && !tags.status[row].contains(Status::DASHING)
}

/// Queues a hit for each jump of this weapon's chain from the victim of `hit`. It spares the generations `pierced`.
pub fn jump(
    ctx: TickContext,
    query: &SpatialQuery,
    tags: &Tags,
    body: &Body,
    weapon: WeaponId,
    mut hit: Hit,
    pierced: &[u32],
    queues: &mut Queues,
) {
    let Some(Chain { jumps, range, falloff }) = ctx.level[weapon].chain else { return };
    let mut struck = [hit.victim; JUMPS + 1];
    for done in 1..=usize::from(jumps) {
        let from = body.at[hit.victim];
        let is_open = |row: usize| {
            conducts(tags, row)
                && tags.id[row] != hit.by
                && !struck[..done].contains(&row)
                && !pierced.contains(&tags.id[row].generation.get())
                && query.sees(from, body.at[row], [Some(hit.victim), Some(row)])
        };
        let Some(victim) = query.nearest(Factions::ALL, from, range, &body.at, is_open) else { return };
        hit =
            Hit { victim, heading: (body.at[victim] - from).normalize_or_zero(), damage: hit.damage * falloff, ..hit };
        struck[done] = victim;
        queues.hits.push(hit);
        queues.events.push(Event::Chain { weapon, from, at: body.at[victim] });
    }
}

/// One of the protected that a chain could reach by any way, since bodies die and move before the round lands.
/// It starts from the body in row `first`, which will be `at` a place in this many seconds.
pub fn friend_in_reach(
    query: &SpatialQuery,
    tags: &Tags,
    body: &Body,
    chain: Chain,
    (shooter, protects): (usize, Factions),
    (first, at): (usize, Vec2),
    seconds: f32,
) -> Option<usize> {
    let then = |row: usize| if row == first { at } else { body.at[row] + body.velocity[row] * seconds };
    let (hop, mut nearby) = (chain.range + LEEWAY, None);
    // The extra tiles find those who will have walked in by then.
    query.each_in_range(protects, at, f32::from(chain.jumps) * hop + 3.0, |row, _| {
        nearby = nearby.or((row != shooter && conducts(tags, row)).then_some(row));
    });
    nearby?;
    let (mut reached, mut count, mut friend) = ([(first, 0); BODIES_FOLLOWED], 1, None);
    for next in 0.. {
        let &(from, jumps) = reached[..count].get(next).filter(|&&(_, jumps)| jumps < chain.jumps)?;
        query.each_in_range(Factions::ALL, then(from), hop + 3.0, |row, _| {
            let gap = then(row).distance(then(from)).min(body.at[row].distance(then(from)));
            if friend.is_some() || gap > hop || row == shooter || !conducts(tags, row) {
                return;
            }
            if reached[..count].iter().all(|&(known, _)| known != row) && !query.wall_between(then(from), body.at[row])
            {
                match reached.get_mut(count) {
                    _ if protects.contains(tags.faction[row]) => friend = Some(row),
                    Some(free) => (*free, count) = ((row, jumps + 1), count + 1),
                    None => friend = nearby,
                }
            }
        });
        if friend.is_some() {
            break;
        }
    }
    friend
}
