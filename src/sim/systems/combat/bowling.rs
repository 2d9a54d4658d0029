//! Corpses that bowl the living over. rapier slides them like any other, and this looks for the foes in their way.

use crate::content::{Buff, Level, WeaponId};
use crate::sim::context::TickContext;
use crate::sim::events::Event;
use crate::sim::physics::Physics;
use crate::sim::state::{Attacker, Body, Bowl, Bowls, Corpses, Hit, Queues, Tags};

/// How far from a corpse's centre it touches a body.
const REACH: f32 = 0.3;

/// What the corpse of a kill will hit with: the damage of all its killer's `bowls`, and the rest of the heaviest.
pub fn bowl_of<'a>(level: &Level, buffs: impl Iterator<Item = &'a Buff> + Clone, hit: Hit, boost: f32) -> Option<Bowl> {
    let weapons = buffs.filter_map(|buff| buff.knacks.bowls);
    let damage = |weapon: WeaponId| level[weapon].damage.iter().sum::<f32>() / 2.0;
    let weapon = weapons.clone().max_by(|&a, &b| damage(a).total_cmp(&damage(b)))?;
    Some(Bowl {
        by: Attacker { id: hit.by, faction: hit.faction, weapon },
        damage: weapons.map(damage).sum::<f32>() * boost,
    })
}

pub fn roll(
    ctx: TickContext,
    physics: Physics,
    tags: &Tags,
    body: &Body,
    corpses: &Corpses,
    bowls: &mut Bowls,
    queues: &mut Queues,
) {
    let query = physics.query();
    for bowl in (0..bowls.len()).rev() {
        let row = (bowls.corpse[bowl] % u64::from(ctx.level.rules.corpses)) as usize;
        if ctx.clock >= bowls.until[bowl] || corpses.number[row] != bowls.corpse[bowl] || corpses.is_gone[row] {
            bowls.swap_remove(bowl);
            continue;
        }
        let (by, at, heading) = (bowls.by[bowl], corpses.at[row], corpses.heading[row]);
        let is_met = |foe: usize| {
            body.at[foe].distance(at) <= REACH + body.radius[foe]
                && tags.can_be_hurt(foe)
                && !tags.flies(foe)
                && bowls.last_victim[bowl] != Some(tags.id[foe])
        };
        let Some(victim) = query.nearest(ctx.level[by.faction].attacks, at, REACH + query.widest(), &body.at, is_met)
        else {
            continue;
        };
        queues.hits.push(Hit { victim, heading, is_echo: true, ..Hit::of_weapon(ctx.level, by, bowls.damage[bowl]) });
        queues.events.push(Event::Bowl { weapon: by.weapon, at, heading });
        match bowls.pierce_left[bowl].checked_sub(1) {
            Some(left) => (bowls.pierce_left[bowl], bowls.last_victim[bowl]) = (left, Some(tags.id[victim])),
            None => bowls.swap_remove(bowl),
        }
    }
}
