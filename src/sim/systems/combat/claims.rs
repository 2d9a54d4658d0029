//! No wasted bullets: what each actor is about to lose to the bullets that are on course for it.

use super::{damage, knacks};
use crate::cpu::{AHEAD, list_rows, prefetch_row};
use crate::sim::context::TickContext;
use crate::sim::state::{Body, BulletFlags, Bullets, Effects, Health, Players, Status, Tags};

/// Summed afresh each tick, so a bullet that is gone needs no one to release its claim.
pub fn sum(
    ctx: TickContext,
    players: &Players,
    tags: &Tags,
    body: &Body,
    effects: &Effects,
    bullets: &mut Bullets,
    health: &mut Health,
    claiming: &mut Vec<usize>,
) {
    health.claimed.fill(0.0);
    list_rows(&bullets.target, claiming, Option::is_some);
    for (place, &bullet) in claiming.iter().enumerate() {
        let target_of = |place: usize| bullets.target[*claiming.get(place)?];
        if let Some(later) = target_of(place + 2 * AHEAD) {
            tags.prefetch_handle(later);
            let Bullets { at, heading, flags, weapon, faction, damage, payload, .. } = &*bullets;
            prefetch_row!(claiming[place + 2 * AHEAD] => at, heading, flags, weapon, faction, damage, payload);
        }
        if let Some(row) = target_of(place + AHEAD).and_then(|next| tags.row(next)) {
            prefetch_row!(row => body.at, body.velocity, body.radius, health.claimed, effects.buff);
            prefetch_row!(row => tags.kind, tags.faction, tags.components, tags.status);
        }
        let target = target_of(place).and_then(|target| tags.row(target));
        match target.filter(|&row| is_on_course(ctx, tags, body, bullets, bullet, row)) {
            Some(row) => add(ctx, players, tags, effects, bullets, bullet, health, row),
            None => bullets.target[bullet] = None,
        }
    }
}

/// Adds a bullet's claim at once, so that the next gun to look in this tick sees it.
pub fn add(
    ctx: TickContext,
    players: &Players,
    tags: &Tags,
    effects: &Effects,
    bullets: &Bullets,
    bullet: usize,
    health: &mut Health,
    row: usize,
) {
    let flags = bullets.flags[bullet];
    if !flags.contains(BulletFlags::SAVING) {
        return;
    }
    let converts = flags.contains(BulletFlags::CONVERTS) && damage::can_convert(ctx.level, tags, row);
    let damage_type = ctx.level[bullets.weapon[bullet]].damage_type;
    let mut damage = bullets.damage[bullet];
    if flags.contains(BulletFlags::BUFFED)
        && let Some(shooter) = tags.row(bullets.payload[bullet].shooter)
        && let Some(buffs) = players.acting_buffs(ctx.level, tags, effects, shooter)
    {
        damage *= knacks::bonus(buffs, knacks::plights(ctx.clock, health, effects, row));
    }
    health.claimed[row] += if converts {
        health.max[row] + health.shield[row]
    } else {
        damage::taken(ctx, players, tags, effects, row, damage, damage_type, false)
    };
}

fn is_on_course(ctx: TickContext, tags: &Tags, body: &Body, bullets: &Bullets, bullet: usize, row: usize) -> bool {
    let swept_from = body.at[row] - body.velocity[row] * ctx.swept_seconds();
    let ahead = (swept_from - bullets.at[bullet]).dot(bullets.heading[bullet]);
    let has_passed = !bullets.flags[bullet].contains(BulletFlags::HOMING) && ahead < -body.radius[row];
    !has_passed
        && ctx.clock < bullets.payload[bullet].overdue_at
        && tags.is_prey(row, ctx.level[bullets.faction[bullet]].attacks)
        && !tags.status[row].contains(Status::DASHING)
}
