//! Pairs of stages that write nothing in common. In each, one cannot be split by row, so a second thread takes the other.

use super::combat::shots::FireContext;
use super::combat::{claims, guns};
use super::lifecycle::{rank_leaders, slide_corpses};
use super::players::control;
use crate::sim::commands::Commands;
use crate::sim::context::{Stages, TickContext};
use crate::sim::physics::{Physics, RigidBodies};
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
    let fire = |ctx: TickContext| {
        for (id, commands) in players.ids().zip(commands) {
            control::steer(ctx, id, commands, players, actors, events);
            control::shoot(ctx, id, commands, players, &mut FireContext::new(physics, actors, bullets, stats, events));
        }
        guns::fire(ctx, players, &counts.leaders, guns, &mut FireContext::new(physics, actors, bullets, stats, events));
    };
    let separate = |ctx: TickContext| physics.separate_crowd(ctx.workers, ctx.clock, pushes);
    t.side_by_side(["guns", "crowd", "guns, crowd"], rows, fire, separate);
}

pub fn sum_claims_and_slide_corpses(
    t: &mut Stages,
    world: &mut World,
    rigid_bodies: &mut RigidBodies,
    queues: &mut Queues,
) {
    let World { actors, bullets, corpses, players, counts, .. } = world;
    let (rows, Actors { tags, body, health, motion, effects, .. }) = (actors.len(), actors);
    let Queues { contacts, new_corpses, .. } = queues;
    let claim = |ctx: TickContext| {
        let sum = || claims::sum(ctx, players, tags, body, effects, bullets, health, &mut contacts.rows);
        ctx.workers.join_over(rows, sum, || rank_leaders(tags, motion, &mut counts.leaders));
    };
    let slide = |ctx: TickContext| slide_corpses(ctx, std::mem::take(new_corpses), corpses, rigid_bodies);
    t.side_by_side(["claims", "corpses", "claims, corpses"], rows, claim, slide);
}
