//! Queues the actions that the holders of buffs take on each occasion.

use crate::content::{Buff, Occasion};
use crate::sim::context::TickContext;
use crate::sim::events::Event;
use crate::sim::rng::Purpose;
use crate::sim::state::{Actors, Cause, Players, Queues};
use crate::sim::storage::mix;
use glam::Vec2;

/// On an occasion that concerns only the holder.
#[inline]
pub fn react(
    ctx: TickContext,
    players: &Players,
    actors: &Actors,
    occasion: Occasion,
    holder: usize,
    queues: &mut Queues,
) {
    if let Some(buffs) = players.acting_buffs(ctx.level, &actors.tags, &actors.effects, holder) {
        react_with(ctx, actors, buffs, occasion, holder, holder, queues);
    }
}

/// With some of its buffs, on an occasion that concerns `other`.
pub fn react_with<'a>(
    ctx: TickContext,
    actors: &Actors,
    buffs: impl Iterator<Item = &'a Buff>,
    occasion: Occasion,
    holder: usize,
    other: usize,
    queues: &mut Queues,
) {
    // The other's health tells one pellet from the next.
    let (id, health) = (actors.tags.id[other].generation.get(), &actors.health);
    let subject = mix([id.into(), health.current[other].to_bits(), health.shield[other].to_bits().into()]);
    queue(ctx, actors, buffs, occasion, holder, (subject, actors.body.at[other]), queues);
}

/// To what has happened in this tick outside the fight: a tower's hold, a wave's start, a rescue or an escape.
pub fn react_to_events(ctx: TickContext, players: &Players, actors: &Actors, queues: &mut Queues) {
    let Actors { tags, body, effects, .. } = actors;
    for index in 0..queues.events.len() {
        let (occasion, at) = match queues.events[index] {
            Event::Hold { who } if let Some(tower) = tags.row(who.id) => {
                react(ctx, players, actors, Occasion::Hold, tower, queues);
                continue;
            }
            Event::WaveStart(_) => (Occasion::Wave, None),
            Event::Rescue { who } => (Occasion::Rescue, Some(who.at)),
            Event::Escape { who, lives: 1.. } => (Occasion::Escape, Some(who.at)),
            _ => continue,
        };
        for (_, warden) in players.living(tags) {
            let buffs = players.acting_buffs(ctx.level, tags, effects, warden).into_iter().flatten();
            queue(ctx, actors, buffs, occasion, warden, (index as u64, at.unwrap_or(body.at[warden])), queues);
        }
    }
}

/// `subject` tells this occasion from the holder's others in this tick, and `at` is where it is.
fn queue<'a>(
    ctx: TickContext,
    actors: &Actors,
    buffs: impl Iterator<Item = &'a Buff>,
    occasion: Occasion,
    holder: usize,
    (subject, at): (u64, Vec2),
    queues: &mut Queues,
) {
    let subject = mix([actors.tags.id[holder].generation.get().into(), occasion as u64, subject]);
    let mut rng = ctx.rng.stream(Purpose::Reaction, subject as u32);
    for buff in buffs.filter(|buff| !buff.reactions[occasion as usize].is_empty() && rng.f32() < buff.chance) {
        queues.push_actions_of(Cause::Buff(at), Some(holder), &buff.reactions[occasion as usize]);
    }
}
