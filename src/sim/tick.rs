//! One sixtieth of a second, in order. `t.stage` names a step for the profiler, and hands it the level, the clock and
//! the tick's random numbers. What a step does to other rows goes into `queues`, for a later step to apply.

use super::commands::Commands;
use super::context::Stages;
use super::physics::Physics;
use super::scratch::Scratch;
use super::state::State;
use super::systems::{actions, ai, combat, index, lifecycle, movement, outcome, parallel, players, triggers, waves};

pub fn tick(t: &mut Stages, commands: &[Commands], state: &mut State, scratch: &mut Scratch) {
    let State { world: w, generations_used, flow_fields: fields, rigid_bodies, pending_swaps, .. } = state;
    let Scratch { spatial_index, queues, thoughts, path_finder, sorter } = scratch;
    let physics = Physics::new(t.ctx.map, t.ctx.ground.shut_areas(), rigid_bodies, spatial_index);

    // Decide.
    players::obey_orders(t.stage("orders"), commands, w, queues);
    ai::think(t.stage("minds"), physics, &w.waves, &w.players, &mut w.actors, &mut w.paths, fields, thoughts, queues);
    ai::update_flow_fields(t.stage("fields"), &w.actors.tags, &w.actors.body, fields);
    ai::update_paths(t.ctx, physics, fields, &mut w.actors, &mut w.paths, path_finder);

    // Fight, with everyone still where the spatial index says.
    combat::update_effects(
        t.stage("effects"),
        physics,
        &mut w.players,
        &mut w.actors,
        &mut w.ailments,
        &mut w.timers,
        queues,
    );
    parallel::fire_guns_and_separate_crowd(t, physics, commands, w, queues);
    combat::strike(t.stage("melee"), physics, &w.players, &mut w.actors, &mut w.timers, queues);
    combat::fly_bullets(t.stage("bullets"), physics, &w.players, &mut w.actors, &mut w.bullets, &mut w.stats, queues);
    combat::bowling::roll(t.ctx, physics, &w.actors.tags, &w.actors.body, &w.corpses, &mut w.bowls, queues);
    actions::apply_damage(t.stage("damage"), physics, w, queues);

    // Move.
    movement::move_actors(t.stage("movement"), physics, fields, &w.paths, &mut w.actors, queues);
    players::rescue_and_collect(t.ctx, physics, w, queues);

    // Only from here on do rows come, go and change places.
    lifecycle::despawn_and_spawn(t.stage("graveyard"), w, generations_used, queues);
    waves::advance(t.stage("waves"), w, generations_used, queues);
    index::sort_rows(t.stage("index"), spatial_index, &mut w.actors, &mut w.guns, pending_swaps, sorter);
    parallel::reindex_sum_claims_and_slide_corpses(t, w, spatial_index, rigid_bodies, queues);
    triggers::fire(t, rigid_bodies, w, generations_used, spatial_index, queues);
    outcome::judge(t.stage("outcome"), w, queues);
}
