//! Buffs that come and go: power-ups for a while, and auras while near.

use crate::content::{Bans, Boost, Components, Factions, Level};
use crate::sim::context::TickContext;
use crate::sim::physics::Physics;

use crate::sim::state::{Body, Effects, Health, Players, THINK_PERIOD, Tags};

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
    let changes_regen = |boost: Boost| boost.regen != 0.0 || boost.forbids.contains(Bans::REGEN);
    let has_shared_regen = changes_regen(players.tower_boost) || changes_regen(players.hostile_boost);
    let query = physics.query();
    for &row in due {
        if effects.buff[row].is_some() || has_shared_regen {
            effects.buff[row] = effects.buff_at(row, ctx.clock);
            update_regen(ctx.level, players, tags, effects, health, row);
        }
        if tags.has(row, Components::AURA)
            && effects.buff[row].is_none_or(|buff| !ctx.level[buff].boost.forbids.contains(Bans::FIRING))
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

pub fn update_regen(level: &Level, players: &Players, tags: &Tags, effects: &Effects, health: &mut Health, row: usize) {
    if let Some(own) = &level[tags.kind[row]].health {
        let boost = players.boost_of(level, tags, effects, row);
        health.regen[row] = boost.regen_from(own.regen);
    }
}
