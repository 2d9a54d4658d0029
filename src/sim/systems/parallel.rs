//! Stages that write nothing in common. Some cannot be split by row, so a second thread takes the others meanwhile.

use super::combat::shots::FireContext;
use super::combat::{claims, guns};
use super::index;
use super::lifecycle::{rank_leaders, slide_corpses};
use super::players::control;
use crate::sim::commands::Commands;
use crate::sim::context::{Stages, TickContext};
use crate::sim::physics::{Physics, RigidBodies, SpatialIndex};
use crate::sim::state::{Actors, Queues, World};

pub fn fire_guns_and_separate_crowd(
    t: &mut Stages,
    physics: Physics,
    commands: &[Commands],
    world: &mut World,
    queues: &mut Queues,
) {
    let World { actors, guns, bullets, players, counts, stats, .. } = world;
    let (Queues { events, pushes, .. }, rows) = (queues, actors.len());
    let mut fire = |ctx: TickContext| {
        for (id, commands) in players.ids().zip(commands) {
            control::steer(ctx, id, commands, players, actors, events);
            control::shoot(ctx, id, commands, players, &mut FireContext::new(physics, actors, bullets, stats, events));
        }
        guns::fire(ctx, players, &counts.leaders, guns, &mut FireContext::new(physics, actors, bullets, stats, events));
    };
    let mut separate = |ctx: TickContext| physics.separate_crowd(ctx.workers, ctx.clock, pushes);
    if t.ctx.workers.is_worth_splitting(rows) {
        let ctx = t.stage("guns, crowd");
        let first = || {
            fire(ctx);
            t.probe.end_part("guns alone");
        };
        ctx.workers.join(first, || separate(ctx));
    } else {
        fire(t.stage("guns"));
        separate(t.stage("crowd"));
    }
}

pub fn reindex_sum_claims_and_slide_corpses(
    t: &mut Stages,
    world: &mut World,
    spatial_index: &mut SpatialIndex,
    rigid_bodies: &mut RigidBodies,
    queues: &mut Queues,
) {
    let World { actors, bullets, corpses, players, counts, .. } = world;
    let (ctx, Actors { tags, body, health, motion, effects, .. }) = (t.ctx, actors);
    let Queues { claiming, new_corpses, .. } = queues;
    let mut reindex = || index::rebuild_from(ctx, tags, body, motion, spatial_index);
    let mut claim = |ctx: TickContext| {
        claims::sum(ctx, players, tags, body, effects, bullets, health, claiming);
        rank_leaders(tags, motion, &mut counts.leaders);
    };
    let mut slide = |ctx: TickContext| slide_corpses(ctx, std::mem::take(new_corpses), corpses, rigid_bodies);
    if ctx.workers.is_worth_splitting(tags.len()) {
        // The other two are charged only for as long as they outlast the index.
        let first = || {
            reindex();
            t.stage("claims, corpses");
        };
        ctx.workers.join(first, || ctx.workers.join(|| claim(ctx), || slide(ctx)));
    } else {
        reindex();
        claim(t.stage("claims"));
        slide(t.stage("corpses"));
    }
}
