//! Where the warden must stay, when his towers sleep without him.

use glam::Vec2;

use super::context::BotContext;
use crate::content::Holder;

/// The middle of the towers, by what each cost, and how near the warden a tower must be to stay awake.
pub(super) fn tether(ctx: BotContext) -> Option<(Vec2, f32)> {
    let reach = ctx.held_by(Holder::Towers).iter().filter_map(|buff| buff.knacks.tether).reduce(f32::min)?;
    let actors = &ctx.sim.world().actors;
    let towers = (0..actors.len()).filter(|&row| ctx.sim.is_tower(row));
    let weighed = towers.map(|row| (actors.body.at[row], actors.record.paid[row].max(1) as f32));
    let (sum, paid) = weighed.fold((Vec2::ZERO, 0.0), |(sum, paid), (at, cost)| (sum + at * cost, paid + cost));
    Some((ctx.sim.map().nearest_floor(sum / paid.max(1.0)).filter(|_| paid > 0.0)?, reach))
}
