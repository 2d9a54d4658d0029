//! When to leave a foe alone: some answer each hit with hexes, a blast or a silence.

use super::context::BotContext;
use super::perception::{Perception, is_precious};
use super::weapon_value::{Firing, TargetProfile, harm_of};
use crate::content::{Action, Occasion};

/// The foes' health that it would forgo to keep one point of a whole warden's.
const SELF_REGARD: f32 = 6.0;
/// A runner this many seconds from the gate is shot, whatever it throws back.
const LAST_CHANCE: f32 = 8.0;

/// The price of firing at a foe for a second, in the foes' health.
pub(super) fn backlash(
    ctx: BotContext,
    perception: &Perception,
    row: usize,
    gun: &Firing,
    target: TargetProfile,
) -> f32 {
    let (level, actors) = (ctx.level, &ctx.sim.world().actors);
    let traits = level[actors.tags.kind[row]].traits.iter().map(|&buff| &level[buff]);
    let answers = traits.flat_map(|buff| buff.reactions[Occasion::Hurt as usize].iter().map(|it| (it, buff.chance)));
    let each_hit = answers.map(|(action, chance)| {
        let (Action::Volley(weapon) | Action::Blast(weapon)) = *action else { return 0.0 };
        let weapon = &level[weapon];
        let precious = perception.friends.iter().map(|it| it.row).filter(|&it| is_precious(ctx, it));
        let risks = precious.chain([ctx.row]).map(|friend| {
            let gap = actors.body.at[friend].distance(actors.body.at[row]).max(0.5);
            // Rounds thin out as they spread, and the warden may step between them.
            let hits = match action {
                Action::Blast(_) => f32::from(gap < weapon.splash + 0.5),
                _ if gap > weapon.overflight * weapon.range => 0.0,
                _ => (weapon.pellets as f32 * 0.8 / (weapon.spread.to_radians() * gap).max(0.8)).min(1.0),
            };
            let care = if friend == ctx.row { 1.0 - ctx.limits.dodge * (gap / 6.0).min(0.8) } else { 4.0 };
            let frailty = actors.health.max[friend] / actors.health.left(friend).max(1.0);
            let harm = level[actors.tags.kind[friend]].health.as_ref().map_or(0.0, |health| harm_of(weapon, health));
            hits * care * harm * frailty * frailty
        });
        chance * risks.sum::<f32>()
    });
    let each_hit: f32 = each_hit.sum();
    if each_hit == 0.0 || actors.route_left(row).is_some_and(|way| way < LAST_CHANCE * actors.steering.speed[row]) {
        return 0.0;
    }
    let alone = TargetProfile { company: 0.0, ..target };
    ctx.limits.judgement * SELF_REGARD * each_hit * gun.hits_a_second(alone)
}
