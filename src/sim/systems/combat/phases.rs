//! Phases: what an actor does, and what it becomes, as its health falls.

use crate::content::Phase;
use crate::sim::context::TickContext;
use crate::sim::events::Event;
use crate::sim::state::{Actors, Queues, World};
use crate::sim::systems::lifecycle::transform;

/// For one that has just lived through a hit. It goes on through the phases of the kind that it was born as, and takes
/// up the lower ones of what it has become. Each pass lowers the mark, so none comes twice, even if a form inherits it.
#[inline]
pub fn pass(ctx: TickContext, world: &mut World, row: usize, queues: &mut Queues) {
    loop {
        let Actors { tags, health, record, .. } = &world.actors;
        let lists = [record.born_as[row], tags.kind[row]].map(|kind| &ctx.level[kind].phases);
        let share = || (health.current[row] / f64::from(health.max[row])) as f32;
        let [own, taken_up] = lists.map(|phases| {
            let mut marks = phases.chunk_by(|a, b| a.below == b.below);
            marks.find(|mark| mark[0].below < record.phase_passed[row]).filter(|mark| share() < mark[0].below)
        });
        let higher = |own: &[Phase], other: &[Phase]| other[0].below > own[0].below;
        let Some(mark) = taken_up.filter(|other| own.is_none_or(|own| higher(own, other))).or(own) else { return };
        world.actors.record.phase_passed[row] = mark[0].below;
        for phase in mark {
            phase.becomes.into_iter().for_each(|form| transform(ctx, world, row, form, queues));
            queues.events.push(Event::Phase { who: world.actors.tags.actor_ref(&world.actors.body, row) });
            queues.push_actions(row, &phase.actions);
        }
    }
}
