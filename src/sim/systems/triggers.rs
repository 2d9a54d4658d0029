//! Fires the level's triggers, and the buffs that wait for an event. They come last, so that each sees all that has happened in its tick.

use super::combat::{claims, reactions};
use super::{actions, index, lifecycle};
use crate::content::{Condition, Factions, GroupId, Trigger};
use crate::sim::context::{Stages, TickContext};
use crate::sim::physics::{Physics, RigidBodies, SpatialIndex};
use crate::sim::state::{Actors, Cause, Queues, TriggerState, World};
use crate::sim::time::ticks;

/// A flag may be set for a trigger that is listed earlier, so the list is gone through again, up to this many times.
/// Each fires at most once in a tick, and what is left waits for the next.
const PASSES: usize = 32;

pub fn fire(
    t: &mut Stages,
    rigid_bodies: &RigidBodies,
    world: &mut World,
    generations_used: &mut u32,
    spatial_index: &mut SpatialIndex,
    queues: &mut Queues,
) {
    reactions::react_to_events(t.ctx, &world.players, &world.actors, queues);
    let has_reactions = !queues.actions.is_empty();
    if t.ctx.level.triggers.is_empty() && !has_reactions {
        return;
    }
    let ctx = t.stage("triggers");
    let physics = Physics::new(ctx.map, ctx.ground.shut_areas(), rigid_bodies, spatial_index);
    actions::perform_queued(ctx, physics, world, queues);
    let passes = (0..PASSES).take_while(|_| fire_due(ctx, physics, world, queues)).count();
    queues.cleared_groups.clear();
    if passes > 0 || has_reactions {
        // Actions spawn, kill and move, so the end of the tick is done again. Corpses have had their step.
        lifecycle::despawn_and_spawn(ctx, world, generations_used, queues);
        queues.new_corpses = 0..0;
        let Actors { tags, body, health, motion, effects, .. } = &mut world.actors;
        claims::sum(ctx, &world.players, tags, body, effects, &mut world.bullets, health, &mut queues.claiming);
        lifecycle::rank_leaders(tags, motion, &mut world.counts.leaders);
        index::rebuild(ctx, &world.actors, spatial_index);
    }
}

/// Returns whether any fired.
fn fire_due(ctx: TickContext, physics: Physics, world: &mut World, queues: &mut Queues) -> bool {
    let mut any_fired = false;
    for (index, trigger) in ctx.level.triggers.iter().enumerate() {
        let mut state = world.script.triggers[index];
        if state.fired_at.is_some_and(|at| at == ctx.clock || !trigger.repeats) {
            continue;
        }
        let (has_news, entered) = look(ctx, physics, world, &queues.cleared_groups, trigger, &mut state);
        let is_due = has_news && state.has_been_true.trailing_ones() as usize >= trigger.when.len();
        world.script.triggers[index] =
            TriggerState { fired_at: is_due.then_some(ctx.clock).or(state.fired_at), ..state };
        if is_due {
            let warden = world.players.living(&world.actors.tags).next().map(|(_, row)| row);
            queues.push_actions_of(Cause::Trigger, entered.or(warden), &trigger.actions);
            actions::perform_queued(ctx, physics, world, queues);
            any_fired = true;
        }
    }
    any_fired
}

/// Returns whether a condition has just become true, and the row of someone who is in a rectangle that it watches.
fn look(
    ctx: TickContext,
    physics: Physics,
    world: &World,
    cleared: &[GroupId],
    trigger: &Trigger,
    state: &mut TriggerState,
) -> (bool, Option<usize>) {
    let World { actors, players, waves, script, .. } = world;
    let (mut was_true, mut entered) = (std::mem::take(&mut state.is_true), None);
    for (place, condition) in trigger.when.iter().enumerate() {
        let is_true = match *condition {
            Condition::Time(seconds) => ctx.clock >= ticks(seconds),
            Condition::WaveStart(wave) => waves.has_started(wave),
            Condition::WaveEnd(wave) => waves.has_ended(wave),
            Condition::Enter(area, faction) => {
                let mut wardens = players.living(&actors.tags).map(|(_, row)| row);
                let inside = match faction {
                    Some(faction) => physics.query().anyone_in(Factions::only(faction), area),
                    None => wardens.find(|&row| area.contains(actors.body.at[row])),
                };
                entered = entered.or(inside);
                inside.is_some()
            }
            Condition::Dead(placement) => script.fallen[placement as usize],
            Condition::Cleared(ref groups) => cleared.iter().any(|group| groups.binary_search(group).is_ok()),
            Condition::Flag(flag) => {
                // A flag is its own memory, which `unset` wipes.
                state.has_been_true &= !(1 << place);
                was_true &= !(u16::from(script.flag(flag) > Some(state.flags_seen)) << place);
                script.flag(flag).is_some()
            }
        };
        state.is_true |= u16::from(is_true) << place;
    }
    state.has_been_true |= state.is_true;
    state.flags_seen = script.flags_set;
    (state.is_true & !was_true != 0, entered)
}
