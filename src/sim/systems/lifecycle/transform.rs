//! Turns an actor into another kind, in its own row, so that it keeps its id and all who are after it.

use super::counts::{count_in, count_out};
use super::spawn::{equip, new_row};
use crate::content::KindId;
use crate::sim::context::TickContext;
use crate::sim::ids::ActorId;
use crate::sim::state::{Actors, Queues, RouteStart, Spawn, Status, Steer, World};
use crate::sim::systems::geometry::footing;
use crate::sim::systems::movement::{route_left, switch_route};

/// The marks that follow from an actor's kind, and those of what the old kind was in the middle of.
const OF_THE_KIND: Status = Status::HOSTILE
    .union(Status::BOXY)
    .union(Status::BLOCKS_SIGHT)
    .union(Status::FLYING)
    .union(Status::AIMING)
    .union(Status::ABILITY_WINDUP);

/// It keeps its place, share of health, scaling and wave, and its side if it has changed sides.
pub fn transform(ctx: TickContext, world: &mut World, row: usize, form: KindId, queues: &mut Queues) {
    let World { actors, waves, counts, stats, .. } = world;
    let Actors { tags, body, health, steering, record, .. } = &mut *actors;
    let (id, mut member, flew) = (tags.id[row], record.wave[row], tags.flies(row));
    let faction = Some(tags.faction[row]).filter(|&faction| faction != ctx.level[tags.kind[row]].faction);
    let spawn = Spawn { faction, scaling: record.scaling[row], ..Spawn::new(form, body.at[row]) };
    let new = new_row(ctx, id, &spawn);

    count_out(tags, record, waves, counts, row);
    // One that is hostile no more leaves its wave, as a convert does.
    let gives_up = (tags.status[row] - new.tags.status).contains(Status::HOSTILE);
    if let Some(wave) = member.take_if(|_| gives_up).and_then(|member| stats.wave(member.wave.get())) {
        wave.converted += 1;
    }
    counts.hostages.retain(|&hostage| hostage != id);
    (tags.kind[row], tags.faction[row], tags.components[row]) = (form, new.tags.faction, new.tags.components);
    tags.status[row] = (tags.status[row] - OF_THE_KIND) | (new.tags.status & OF_THE_KIND);
    let share = if health.max[row] > 0.0 { health.current[row] / f64::from(health.max[row]) } else { 1.0 };
    (health.current[row], health.max[row]) = (share * new.health.current, new.health.max);
    (health.shield[row], health.regen[row]) = (new.health.shield, new.health.regen);
    (body.radius[row], steering.speed[row], record.wave[row]) = (new.body.radius, new.steering.speed, member);
    if flew != tags.flies(row) || !ctx.level[form].walks() {
        find_feet(ctx, actors, row, flew);
    }
    count_in(ctx.level, actors, row, waves, counts);
    queues.transformed.push(id);
}

/// For one that now gets about in another way, or not at all.
fn find_feet(ctx: TickContext, actors: &mut Actors, row: usize, flew: bool) {
    let Actors { tags, body, steering, motion, .. } = actors;
    let (flies, backward) = (tags.flies(row), tags.status[row].contains(Status::BACKWARD));
    motion.steer[row] = Steer::Stand;
    if let Some(route) = steering.route[row].take().filter(|_| ctx.level[tags.kind[row]].walks())
        && let (Some(start), at) =
            switch_route(ctx, RouteStart { route, along: motion.along[row], backward }, flies, body.at[row])
    {
        (steering.route[row], motion.along[row], motion.steer[row]) = (Some(start.route), start.along, Steer::Rejoin);
        motion.distance_left[row] = route_left(&ctx.level[start.route].route, tags.status[row], start.along);
        body.at[row] = at;
    }
    if flew && !flies {
        body.at[row] = footing(ctx, body.at[row]);
    }
}

/// Swaps the guns and ability timers of all who have been transformed, in one pass over each table.
pub fn refit(ctx: TickContext, world: &mut World, queues: &mut Queues) {
    let (World { actors, guns, timers, .. }, ids) = (world, &mut queues.transformed);
    if ids.is_empty() {
        return;
    }
    ids.sort_unstable_by_key(|id| id.generation);
    ids.dedup();
    let is_stale = |owner: ActorId| ids.binary_search_by_key(&owner.generation, |id| id.generation).is_ok();
    for gun in (0..guns.len()).rev() {
        if is_stale(guns.owner[gun]) {
            guns.swap_remove(gun);
        }
    }
    for timer in (0..timers.abilities.len()).rev() {
        if is_stale(timers.abilities.owner[timer]) {
            timers.abilities.swap_remove(timer);
        }
    }
    for (id, row) in ids.drain(..).filter_map(|id| Some((id, actors.row(id)?))) {
        let spawn = Spawn { facing: actors.body.facing[row], ..Spawn::new(actors.tags.kind[row], actors.body.at[row]) };
        equip(ctx, id, &spawn, guns, timers);
    }
}
