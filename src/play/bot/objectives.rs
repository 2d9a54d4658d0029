//! What the level's triggers ask of the warden: what to keep alive, where not to tread, and where to go to get on.

use glam::Vec2;

use super::context::BotContext;
use super::navigation::Navigator;
use super::perception::is_breakable;
use crate::content::{Action, Area, Condition, Level, Trigger, ZoneRole};
use crate::map::{centre_of, tile_of, tiles_between};
use crate::sim::{ActorId, Status};

/// A hostile this near to a ward is a danger to it.
const NEAR_A_WARD: f32 = 7.0;

#[derive(Clone, Copy)]
pub(super) enum Errand {
    Enter(Vec2),
    Destroy(ActorId),
}

fn loses(trigger: &Trigger) -> bool {
    trigger.actions.iter().any(|action| matches!(action, Action::End { wins: false, .. }))
}

fn fatal_conditions(level: &Level) -> impl Iterator<Item = &Condition> {
    level.triggers.iter().filter(|trigger| loses(trigger)).flat_map(|trigger| &trigger.when)
}

/// The rectangles in which a warden loses the night.
pub(super) fn pitfalls(level: &Level) -> impl Iterator<Item = Area> {
    fatal_conditions(level).filter_map(|it| if let Condition::Enter(area, None) = *it { Some(area) } else { None })
}

/// Whether an actor is one whose death loses the night.
pub(super) fn is_ward(ctx: BotContext, row: usize) -> bool {
    let placed = ctx.sim.world().actors.mind.placement[row].filter(|&it| ctx.level.place[it as usize].name.is_some());
    placed.is_some_and(|placed| {
        fatal_conditions(ctx.level).any(|it| matches!(*it, Condition::Dead(dead) if dead == placed))
    })
}

pub(super) fn first_ward(ctx: BotContext) -> Option<usize> {
    let has_wards = fatal_conditions(ctx.level).any(|it| matches!(it, Condition::Dead(_)));
    (0..ctx.sim.world().actors.len()).take_while(|_| has_wards).find(|&row| row != ctx.row && is_ward(ctx, row))
}

/// The hostile that is nearest to a ward, of those that are after one or close by.
pub(super) fn danger_to_wards(ctx: BotContext) -> Option<ActorId> {
    let (actors, first) = (&ctx.sim.world().actors, first_ward(ctx)?);
    let hostiles =
        (0..actors.len()).filter(|&row| actors.tags.status[row].contains(Status::HOSTILE) && !is_ward(ctx, row));
    let dangers = hostiles.filter_map(|row| {
        let prey = actors.mind.target[row].and_then(|id| actors.row(id)).filter(|&prey| is_ward(ctx, prey));
        let distance = actors.body.at[row].distance(actors.body.at[prey.unwrap_or(first)]);
        (prey.is_some() || distance < NEAR_A_WARD && actors.steering.route[row].is_none()).then_some((distance, row))
    });
    dangers.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, row)| actors.tags.id[row])
}

/// From a target that stands against a ward to a place with a clear shot, if the warden is on the ward's side of it.
pub(super) fn flank(ctx: BotContext, target: Vec2) -> Option<Vec2> {
    const OUT: f32 = 3.0;
    let (away, gap) = (target - ctx.sim.world().actors.body.at[first_ward(ctx)?]).normalize_and_length();
    let side = away.perp() * 1f32.copysign(away.perp_dot(ctx.at - target));
    (gap < OUT && (ctx.at - target).dot(away) < 0.0).then(|| (side + 0.3 * away) * OUT)
}

/// The nearest thing to do that wins the night or brings a gift or, if something is out of reach, opens a way.
pub(super) fn errand(ctx: BotContext, navigator: &Navigator) -> Option<Errand> {
    let script = &ctx.sim.world().script;
    let is_prize = |action: &Action| matches!(action, Action::End { wins: true, .. } | Action::Give(_));
    let is_key = |action: &Action| match *action {
        Action::Gate { gate, opens } => opens && !script.gates[gate.index()].is_open,
        Action::Flag { flag, sets } => sets && script.flag(flag).is_none(),
        _ => false,
    };
    // Each condition that has yet to come true, of the triggers that do such a thing.
    let wanted = |does: &dyn Fn(&Action) -> bool, may_repeat: bool| {
        let triggers = ctx.level.triggers.iter().zip(&script.triggers);
        let triggers = triggers.filter(|(it, state)| {
            (state.fired_at.is_none() || it.repeats && may_repeat) && !loses(it) && it.actions.iter().any(does)
        });
        let conditions = triggers.flat_map(|(trigger, state)| {
            let done = if state.fired_at.is_some() { state.is_true } else { state.has_been_true };
            trigger.when.iter().enumerate().filter(move |(place, _)| done >> place & 1 == 0).map(|(_, it)| it)
        });
        conditions.collect::<Vec<_>>()
    };
    let nearest = |conditions: &[&Condition]| {
        let errands = conditions.iter().filter_map(|condition| way_to(ctx, navigator, condition));
        errands.min_by(|a, b| a.0.distance(ctx.at).total_cmp(&b.0.distance(ctx.at))).map(|(_, errand)| errand)
    };
    let prizes = wanted(&is_prize, false);
    let is_locked_out = || {
        prizes.iter().any(|it| matches!(it, Condition::Enter(_, None) | Condition::Flag(_) | Condition::Dead(_)))
            || is_anyone_cut_off(ctx, navigator)
    };
    let keys = wanted(&is_key, true);
    nearest(&prizes).or_else(|| (!keys.is_empty() && is_locked_out()).then(|| nearest(&keys))?)
}

/// A hostile or a hostage that cannot be walked to, and is not on its way.
fn is_anyone_cut_off(ctx: BotContext, navigator: &Navigator) -> bool {
    let (actors, hostages) = (&ctx.sim.world().actors, &ctx.sim.world().counts.hostages);
    let hostiles =
        (0..actors.len()).filter(|&row| actors.tags.status[row].contains(Status::HOSTILE) && !actors.tags.flies(row));
    let mut everyone = hostiles.chain(hostages.iter().filter_map(|&id| actors.row(id)));
    let has_rescue = ctx.level.zone_areas(ZoneRole::Rescue).any(|zone| floor_in(ctx, navigator, zone).is_some());
    !hostages.is_empty() && !has_rescue
        || everyone.any(|row| {
            let is_running = actors.steering.route[row].is_some() && actors.body.velocity[row].length() > 0.2;
            !is_running && !navigator.can_reach(ctx, actors.body.at[row])
        })
}

fn way_to(ctx: BotContext, navigator: &Navigator, condition: &Condition) -> Option<(Vec2, Errand)> {
    let actors = &ctx.sim.world().actors;
    match *condition {
        Condition::Enter(area, faction) if faction.is_none_or(|it| it == actors.tags.faction[ctx.row]) => {
            floor_in(ctx, navigator, area).map(|at| (at, Errand::Enter(at)))
        }
        Condition::Dead(placed) => {
            let row = actors.mind.placement.iter().position(|&it| it == Some(placed))?;
            let at = actors.body.at[row];
            let can_be_shot = || navigator.can_reach(ctx, at) || !ctx.sim.map().wall_near(ctx.at, at);
            (is_breakable(ctx, row) && can_be_shot()).then_some((at, Errand::Destroy(actors.tags.id[row])))
        }
        _ => None,
    }
}

/// The nearest place in an area that it can walk to.
fn floor_in(ctx: BotContext, navigator: &Navigator, area: Area) -> Option<Vec2> {
    const TILES_TRIED: usize = 4096;
    let inset = ((area.max - area.min) / 2.0).min(Vec2::splat(0.4));
    let (low, high) = (tile_of(area.min.max(Vec2::ZERO)), tile_of(area.max).min(ctx.level.map.size()));
    let spots = tiles_between(low, high)
        .take(TILES_TRIED)
        .map(|tile| centre_of(tile).max(area.min + inset).min(area.max - inset));
    spots.filter(|&at| navigator.can_reach(ctx, at)).min_by(|a, b| a.distance(ctx.at).total_cmp(&b.distance(ctx.at)))
}
