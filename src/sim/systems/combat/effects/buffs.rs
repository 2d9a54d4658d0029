//! Buffs that come and go: power-ups for a while, and auras while near; and the actions that their holders take.

use crate::content::{Components, Factions, Level, Occasion};
use crate::sim::context::TickContext;
use crate::sim::physics::Physics;
use crate::sim::rng::Purpose;
use crate::sim::state::{Actors, Body, Cause, Effects, Health, Players, Queues, THINK_PERIOD, Tags};

use crate::sim::storage::mix;

/// Ends what has run out, and renews each aura's buff when its owner is among those `due`.
pub fn refresh(
    ctx: TickContext,
    physics: Physics,
    due: &[usize],
    tags: &Tags,
    body: &Body,
    players: &mut Players,
    effects: &mut Effects,
    health: &mut Health,
) {
    players.iter_mut().for_each(|player| player.power_ups.retain(|&(_, until)| ctx.clock < until));
    let query = physics.query();
    for &row in due {
        if effects.buff[row].is_some() || players.tower_boost.regen != 0.0 {
            effects.buff[row] = effects.buff_at(row, ctx.clock);
            update_regen(ctx.level, players, tags, effects, health, row);
        }
        if tags.has(row, Components::AURA)
            && let Some(aura) = ctx.level[tags.kind[row]].aura
        {
            query.each_in_area(Factions::only(tags.faction[row]), body.at[row], aura.radius, |other| {
                // Of two auras the one defined later wins, which for a tower's upgrades is the stronger.
                // What an action gave lasts longer than any aura's, and is left to run out.
                let until = ctx.clock + THINK_PERIOD + 1;
                if other != row
                    && effects.buff[other].is_none_or(|held| held <= aura.buff && effects.buff_until[other] <= until)
                {
                    (effects.buff[other], effects.buff_until[other]) = (Some(aura.buff), until);
                }
            });
        }
    }
    for (_, row) in players.living(tags) {
        update_regen(ctx.level, players, tags, effects, health, row);
    }
}

/// Queues what a holder's buffs do on an occasion that concerns `other`, who may be itself.
#[inline]
pub fn react(
    ctx: TickContext,
    players: &Players,
    actors: &Actors,
    occasion: Occasion,
    holder: usize,
    other: usize,
    queues: &mut Queues,
) {
    let Some(buffs) = players.acting_buffs(ctx.level, &actors.tags, &actors.effects, holder) else { return };
    let [holder_id, other_id] = [holder, other].map(|row| actors.tags.id[row].generation.get().into());
    // The other's health tells one pellet from the next.
    let subject = mix([
        holder_id,
        other_id,
        occasion as u64,
        actors.health.current[other].to_bits(),
        actors.health.shield[other].to_bits().into(),
    ]);
    let mut rng = ctx.rng.stream(Purpose::Reaction, subject as u32);
    for buff in buffs.filter(|buff| rng.f32() < buff.chance) {
        queues.push_actions_of(Cause::Buff(actors.body.at[other]), Some(holder), &buff.reactions[occasion as usize]);
    }
}

pub fn update_regen(level: &Level, players: &Players, tags: &Tags, effects: &Effects, health: &mut Health, row: usize) {
    if let Some(own) = &level[tags.kind[row]].health {
        health.regen[row] = (own.regen + players.boost_of(level, tags, effects, row).regen).max(0.0);
    }
}
