//! Flies the bullets one step, on any number of threads, and notes what each meets.
//!
//! The table is in no order, so the steps are first sorted into bands across the map. A band's walls and bodies fit
//! in the cache, where a large map's do not.

use crate::cpu::{BATCH, nearest_whole, prefetch, prefetch_row, prefetch_rows};
use crate::sim::context::TickContext;
use crate::sim::physics::{Physics, RayHit, SpatialQuery, Step};
use crate::sim::state::{Body, BulletFlags, Bullets, Contact, Contacts, Effects, Health, Players, Tags};
use crate::sim::storage::column_slices;
use crate::sim::time::DT;
use glam::Vec2;

/// How many victims a piercing bullet remembers in an edition where it forgets.
const SHORT_MEMORY: usize = 4;
const BANDS: usize = 32;
/// A band holds about this many actors. Fewer would only make more bands.
const ACTORS_IN_A_BAND: usize = 4000;

column_slices! {
    struct Flights {
        at: Vec2,
        kind: Contact,
        ray_hit: RayHit,
        step: Step,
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

/// Moves the bullets whose way is clear.
pub fn find_contacts(
    ctx: TickContext,
    physics: Physics,
    targets: Targets,
    bullets: &mut Bullets,
    found: &mut Contacts,
) {
    let Contacts { kinds, ray_hits, steps, .. } = found;
    kinds.resize(bullets.len(), Contact::Nothing);
    ray_hits.resize(bullets.len(), RayHit::default());
    steps.resize(bullets.len(), Step::default());
    // The one written column leaves the table for the duration, so that threads can read the rest of it.
    let mut at = std::mem::take(&mut bullets.at);
    let flights = Flights { at: &mut at, kind: kinds, ray_hit: ray_hits, step: steps };
    // Each chunk reads the whole map, so there are no more of them than threads.
    ctx.workers.for_each_share(flights, |first, chunk| fly(ctx, &physics.query(), targets, bullets, first, chunk));
    bullets.at = at;
}

/// The bullets from row `first` on.
fn fly(ctx: TickContext, query: &SpatialQuery, targets: Targets, bullets: &Bullets, first: usize, mut chunk: Flights) {
    for (kind, &expires_at) in chunk.kind.iter_mut().zip(&bullets.expires_at[first..]) {
        *kind = if expires_at <= ctx.clock { Contact::Expired } else { Contact::Nothing };
    }
    let bands = targets.tags.len().div_ceil(ACTORS_IN_A_BAND).clamp(1, BANDS);
    let height = ctx.map.size().y as f32 / bands as f32;
    let ends = move_and_sort(bullets, first, height, &mut chunk);

    let mut start = 0;
    for (end, band) in ends.into_iter().zip(0..) {
        let steps = &chunk.step[std::mem::replace(&mut start, end)..end];
        if bands > 1 {
            let crowd = query.warm_band(band as f32 * height, (band + 1) as f32 * height, steps.len());
            if steps.len() * 8 > crowd.len() {
                for &row in crowd.iter().step_by(3) {
                    prefetch_row!(row as usize => targets.body.velocity, targets.tags.id);
                }
            }
        }
        for batch in steps.chunks(BATCH) {
            prefetch_rows(batch, BATCH..2 * BATCH);
            let near = query.broad_phase(batch).map(|i| batch[i]);
            for Step { bullet, .. } in near.clone() {
                prefetch_row!(bullet as usize => bullets.flags, bullets.payload);
            }
            for step in near {
                let (bullet, i) = (step.bullet as usize, step.bullet as usize - first);
                if let Some(hit) = sweep(ctx, query, targets, bullets, step, step.length)
                    && !bullets.flags[bullet].contains(BulletFlags::ALOFT)
                {
                    (chunk.at[i], chunk.kind[i], chunk.ray_hit[i]) = (step.from, Contact::Met, hit);
                }
            }
        }
    }
}

/// Moves every bullet, and files its step by counting sort. Returns where each band's steps end.
#[inline]
fn move_and_sort(bullets: &Bullets, first: usize, height: f32, chunk: &mut Flights) -> [usize; BANDS] {
    let (mut next, per_tile) = ([0; BANDS], 1.0 / height);
    let band_of = |at: Vec2| nearest_whole(at.y * per_tile - 0.5) as usize % BANDS;
    chunk.at.iter().for_each(|&at| next[band_of(at)] += 1);
    let mut total = 0;
    next.iter_mut().for_each(|next| total += std::mem::replace(next, total));
    let (steps, flights) = (&mut *chunk.step, bullets.heading[first..].iter().zip(&bullets.speed[first..]));
    for ((at, (&heading, speed)), bullet) in chunk.at.iter_mut().zip(flights).zip(first as u32..) {
        let (next, length) = (&mut next[band_of(*at)], speed * DT);
        steps[*next] = Step { from: *at, heading, length, bullet };
        prefetch(steps, *next + 8);
        *next += 1;
        *at += heading * length;
    }
    next
}

/// What a bullet meets along a step, or along what is left of one that was `whole` long.
#[inline]
pub fn sweep(
    ctx: TickContext,
    query: &SpatialQuery,
    targets: Targets,
    bullets: &Bullets,
    step: Step,
    whole: f32,
) -> Option<RayHit> {
    let bullet = step.bullet as usize;
    let passes_through = |row: usize, distance: f32| {
        let (id, pierced) = (targets.tags.id[row], bullets.pierced(bullet));
        let may_be_forgotten = distance == 0.0 && is_memory_full(ctx, pierced);
        let is_saved = bullets.flags[bullet].contains(BulletFlags::SAVING)
            && bullets.target[bullet] != Some(id)
            && targets.health.is_doomed(row);
        id == bullets.payload[bullet].shooter || pierced.contains(&id.generation.get()) || may_be_forgotten || is_saved
    };
    let seconds_a_tile = ctx.swept_seconds() / whole;
    let drift = |row: usize| targets.body.velocity[row] * seconds_a_tile;
    query.sweep(step.from, step.heading, step.length, drift, passes_through)
}

pub fn is_memory_full(ctx: TickContext, pierced: &[u32]) -> bool {
    !ctx.edition.bullets_remember_every_victim() && pierced.len() == SHORT_MEMORY
}
